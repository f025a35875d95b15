import { sendMouse } from '@web/test-runner-commands';
import {
  add,
  expect,
  expectNear,
  meshlight,
  pointIn,
  record,
  rejectionOf,
  show,
  until,
  warnings,
} from './support/page.js';
import { fileUrl, gltfUrl, SQUARE as SQUARE_MESH } from './support/gltf.js';
import { named, WIDE } from './support/panel.js';
import { difference, expectSamePicture, pixelsOf } from './support/pixels.js';

/** The square from −2 to 2 fills the picture, at 50 pixels to a unit. */
const FROM_ABOVE = `projection="orthographic" fov="90" camera-position="0 0 2" camera-target="0 0 0"`;
const at = (x, y) => [100 + 50 * x, 100 - 50 * y];
const SQUARE = 'range="x: -2..2; y: -2..2"';
const K = '<scene-var name="k" value="1" min="0" max="2"></scene-var>';
const surface = (attributes) => `<scene-surface ${attributes}></scene-surface>`;
const scene = (tags, attributes = FROM_ABOVE) => `<scene-viewer ${attributes}>${tags}</scene-viewer>`;
const parts = (viewer, name) =>
  [...viewer.shadowRoot.querySelectorAll(`[part="${name}"]`)].filter(
    (part) => getComputedStyle(part).visibility === 'visible',
  );
const textsOf = (viewer, name) => parts(viewer, name).map(({ textContent }) => textContent);

async function set(viewer, element, properties) {
  Object.assign(element, properties);
  await viewer.rendered();
}

describe('a surface', () => {
  it('follows a variable outside its viewer, in its formula and its range, and takes it along in toHTML()', async () => {
    const figure = add(
      `<figure style="margin: 0">${K}${scene(surface('of="0 sqrt(k^2 - x^2 - y^2)" range="x: -k..k; y: -2..2"'))}</figure>`,
    );
    const [variable, viewer] = figure.children;
    for (const k of [1, 1.5, 1]) {
      await set(viewer, variable, { value: k });
      expectNear(pixelsOf(viewer).ink().area / (50 * k) ** 2, Math.PI, 0.03);
      expectNear(viewer.children[0].measure().area / k ** 2, Math.PI, 0.01);
    }
    const [markup, before] = [viewer.toHTML(), pixelsOf(viewer)];
    figure.remove();
    expectSamePicture(pixelsOf(await show(markup)), before);
    expect(warnings).to.eql([]);
  });

  it('follows the clock at full detail, and is picked where it is', async () => {
    const viewer = await show(scene(surface(`of="x y sin(time) / 4" ${SQUARE}`), `${FROM_ABOVE} paused time="10"`));
    for (const time of [10, 1]) {
      await set(viewer, viewer, { time });
      const { element, position } = await viewer.pick(...at(1, 1.5));
      expect([element, viewer.stats.triangles]).to.eql([viewer.children[0], 64 * 64 * 2]);
      expectNear(position, [1, 1.5, (1.5 * Math.sin(time)) / 4], 0.005);
    }
  });

  it('draws its parameter lines as edges, and no diagonals', async () => {
    const viewer = await show(scene(surface(`of="0" ${SQUARE} segments="2 4" wireframe line-width="3"`)));
    const alphaAt = (x, y) => pixelsOf(viewer).at(...at(x, y))[3];
    expect([alphaAt(0, 0.5), alphaAt(1, 1), alphaAt(1, 0.5), viewer.stats.lines]).to.eql([255, 255, 0, 3 * 4 + 5 * 2]);
  });

  it('is implicit for an equation, and refused past the limit until that is mended', async () => {
    const viewer = await show(scene(surface('of="x^2 + y^2 + z^2 = 1"')));
    const [plot] = viewer.children;
    expectNear(pixelsOf(viewer).ink().area / 2500, Math.PI, 0.03);
    expect(plot.measure().watertight).to.equal(true);
    plot.segments = 5000;
    expect((await rejectionOf(viewer.rendered())).message).to.contain('the limit is 2,200,000');
    await set(viewer, plot, { segments: 8 });
    expect(viewer.stats.triangles).to.be.above(0);
  });

  it('says what is wrong', async () => {
    for (const [attributes, message] of [
      ['of="sin(x) + q"', 'column 10: q is an unknown name'],
      ['of="u v" range="u: 0..1; v: 0..1"', 'it must be a point'],
      ['of="x" range="x: 0 1"', 'write each name with its ends'],
      ['of="x" range="x: 1..1; y: 0..1"', 'the ends of x must differ'],
      ['of="x" color-by="heat"', 'Its own names are x, y, z.'],
      ['of="x" color-by="z" colormap="viridiss"', 'give one of viridis'],
    ]) {
      const viewer = add(scene(surface(attributes)));
      const heard = record(viewer, 'warning');
      await viewer.rendered();
      expect(heard.map((detail) => detail.message).join('|'), attributes)
        .to.contain(message)
        .and.not.contain('|');
    }
  });
});

describe('colour by value', () => {
  const GRADIENT = 'color-by="x" colormap="#f00, rgb(0, 0, 255)"';
  const expectGradient = (viewer, y = 0) => {
    for (const x of [10, 77, 150])
      expectNear(pixelsOf(viewer).at(x, at(0, y)[1]), [255 * (1 - (x + 0.5) / 200), 0, (255 * (x + 0.5)) / 200], 2);
  };

  it('is looked up for each pixel, and is the legend’s', async () => {
    const viewer = await show(
      scene(surface(`of="0" ${SQUARE} segments="1" shading="unlit" color-by="x" legend="heat"`)),
    );
    const [plot] = viewer.children;
    // The middle of each published table.
    for (const [colormap, middle] of Object.entries({
      viridis: [33, 145, 140],
      inferno: [188, 55, 84],
      turbo: [164, 252, 60],
      coolwarm: [221, 221, 221],
      gray: [128, 128, 128],
    })) {
      await set(viewer, plot, { colormap });
      const stops = getComputedStyle(parts(viewer, 'legend-bar')[0])
        .backgroundImage.match(/(?<=rgb\()[^)]+/g)
        .map((text) => text.split(',').map(Number));
      const pixels = pixelsOf(viewer);
      expectNear(pixels.at(100, 100), middle, 2);
      for (let x = 0; x < 200; x += 9) {
        const place = ((x + 0.5) / 200) * (stops.length - 1);
        const [low, high] = stops.slice(Math.floor(place));
        expectNear(
          pixels.at(x, 100),
          low.map((channel, index) => channel + (high[index] - channel) * (place % 1)),
          2,
        );
      }
    }
    expect([...textsOf(viewer, 'legend-title'), ...textsOf(viewer, 'legend-tick')]).to.eql([
      'heat',
      '-2',
      '-1',
      '0',
      '1',
      '2',
    ]);
    // The same ticks move with the range: 1 then stands at 3.2 of 4.8.
    await set(viewer, plot, { colorRange: [-2.2, 2.6] });
    const [bar, tick] = [parts(viewer, 'legend-bar')[0], parts(viewer, 'legend-tick')[3]].map((part) =>
      part.getBoundingClientRect(),
    );
    const level =
      bar.width > bar.height
        ? (tick.x + tick.width / 2 - bar.x) / bar.width
        : (bar.bottom - tick.y - tick.height / 2) / bar.height;
    expectNear(level, 3.2 / 4.8, 0.015);
    await set(viewer, plot, { legend: null, colorRange: [1, 0] });
    expect([
      parts(viewer, 'legend').length,
      pixelsOf(viewer).at(...at(-1, 0))[0],
      pixelsOf(viewer).at(...at(1.5, 0))[0],
    ]).to.eql([0, 255, 0]);
  });

  it('stays close under the default light, and has a colour for no value', async () => {
    const viewer = await show(
      scene(surface(`of="x^2 + y^2 + z^2 = 3" color-by="0 sqrt(x + 1)" colormap="#c86432 #c86432"`)),
    );
    const pixels = pixelsOf(viewer);
    for (const place of [at(0, 0), at(1.15, -1.15), at(-0.8, 1)]) expectNear(pixels.at(...place), [200, 100, 50], 42);
    const [r, g, b] = pixels.at(...at(-1.4, 0));
    expect([g, b]).to.eql([r, r]);
  });

  it('draws level lines at round values, also on a plain colour', async () => {
    const viewer = await show(
      scene(surface(`of="x / 2 - 0.005" ${SQUARE} shading="unlit" color="white" contours="4"`)),
    );
    const pixels = pixelsOf(viewer);
    expect([...Array(200).keys()].filter((x) => pixels.at(x, 100)[0] < 200)).to.eql([0, 50, 100, 150]);
  });

  it('runs along a curve and a wireframe', async () => {
    expectGradient(
      await show(
        scene(`<scene-curve of="(t, 0, 0)" range="t: -2..2" segments="1" line-width="6" ${GRADIENT}></scene-curve>`),
      ),
    );
    expectGradient(
      await show(
        scene(surface(`of="0" ${SQUARE} segments="4 2" wireframe line-width="3" color-range="-2 2" ${GRADIENT}`)),
      ),
    );
  });

  it('colours a mesh, each tag in its own way', async () => {
    const mesh = meshlight.Mesh.from({
      positions: [-2, -1, 0, 2, -1, 0, 2, 1, 0, -2, 1, 0],
      indices: [0, 1, 2, 0, 2, 3],
    });
    const viewer = add(
      scene(
        `<scene-mesh shading="unlit" position="0 1 0" ${GRADIENT}></scene-mesh><scene-mesh shading="unlit" position="0 -1 0" color="lime"></scene-mesh>`,
      ),
    );
    for (const tag of viewer.children) tag.mesh = mesh;
    await viewer.rendered();
    expectGradient(viewer, 1);
    expectNear(pixelsOf(viewer).at(...at(0, -1)), [0, 255, 0], 0);
    await set(viewer, viewer.children[0], { colorBy: null, color: 'lime' });
    expectNear(pixelsOf(viewer).at(...at(0, 1)), [0, 255, 0], 0);
  });

  it('takes x, y and z from where a model’s nodes place its meshes', async () => {
    const nodes = [-1, 1].map((x) => ({ mesh: 0, translation: [x, 0, 0] }));
    const src = gltfUrl({ meshes: [SQUARE_MESH], nodes });
    expectGradient(await show(scene(`<scene-mesh src="${src}" shading="unlit" ${GRADIENT}></scene-mesh>`)));
  });

  it('reads a table’s columns by name or in a formula, and lists them for a wrong name', async () => {
    const src = fileUrl('x,y,z,Heat (K),mass\n-1,0,0,10,1\n0,0,0,,2\n1,0,0,30,3\n');
    const viewer = await show(
      scene(`<scene-mesh src="${src}" point-size="9" color-by="Heat (K)" colormap="red blue"></scene-mesh>`),
    );
    const colors = () =>
      [-1, 0, 1].flatMap((x) =>
        pixelsOf(viewer)
          .at(...at(x, 0))
          .slice(0, 3),
      );
    expectNear(colors(), [255, 0, 0, 153, 153, 153, 0, 0, 255], 1);
    await set(viewer, viewer.children[0], { colorBy: 'x - 2 mass' });
    expectNear(colors(), [0, 0, 255, 128, 0, 128, 255, 0, 0], 1);
    await set(viewer, viewer.children[0], { colorBy: 'weight' });
    expect(warnings.join()).to.match(/Its own names are [^.]*Heat \(K\), mass/);
  });

  it('gives each arrow of a field its value', async () => {
    const viewer = await show(
      scene(
        `<scene-field of="(0, x + 2)" range="x: -1..1; y: -1..1" segments="2" line-width="4" color-by="magnitude" colormap="red blue"></scene-field>`,
      ),
    );
    const pixels = pixelsOf(viewer);
    expectNear([...pixels.at(...at(-1, 0.05)), ...pixels.at(...at(1, 0.5))], [255, 0, 0, 255, 0, 0, 255, 255], 1);
    expectNear(pixels.ink().top, at(0, 1.9)[1], 1);
  });

  it('is offered in the panel, with the variables of the formula', async () => {
    const figure = add(
      `<figure>${K}${scene(surface('of="(u, v, k u v)" range="u: 0..1; v: 0..1" segments="4"'), `panel ${WIDE}`)}</figure>`,
    );
    const viewer = figure.children[1];
    await viewer.rendered();
    const select = named(viewer, 'color-by');
    expect([...select.options].map(({ textContent }) => textContent).slice(1)).to.eql(['u', 'v', 'x', 'y', 'z']);
    expect([named(viewer, 'k').value, named(viewer, 'segments').value].map(Number)).to.eql([1, 4]);
    select.selectedIndex = 2;
    select.dispatchEvent(new Event('change'));
    expect(viewer.children[0].getAttribute('color-by')).to.equal('v');
  });
});

describe('axes', () => {
  const FAR = surface(
    'of="1e-9 (x - 5400000) y / 2000" range="x: 5400000..5400020; y: 0..100" segments="8" color-by="x - 5400000 + y" legend="sum"',
  );

  it('stretch their children to a box, and tell what is under the pointer in their own units', async () => {
    const viewer = await show(scene(`<scene-axes box aspect="2 1 1" labels="east, north, gap">${FAR}</scene-axes>`));
    expectNear((await viewer.pick(...at(0.5, 0.2))).position, [0.5, 0.2, 0.75 * 0.7 - 0.5], 0.01);
    await sendMouse({ type: 'move', position: pointIn(viewer, ...at(0.5, 0.2)) });
    const readout = await until(() => viewer.shadowRoot.querySelector('[part="readout"]'));
    const words = (await until(() => readout.textContent)).trim().split(' ');
    expect(words.filter((_, index) => index % 2 === 0)).to.eql(['east', 'north', 'gap', 'sum']);
    const [east, north, gap, sum] = words.filter((_, index) => index % 2).map(Number);
    expectNear([east, north, gap * 1e10, sum], [5400015, 70, 5.25, 85], 0.3);
    await sendMouse({ type: 'move', position: pointIn(viewer, 3, 197) });
    await until(() => readout.hidden);
  });

  it('keep their text apart and in the picture from every side', async () => {
    const viewer = await show(
      scene(`<scene-axes box aspect="1">${FAR}</scene-axes>`, 'up="z" style="width: 320px; height: 320px"'),
    );
    expect(textsOf(viewer, 'tick')).to.include.members(['5400000', '1e-9']);
    const frame = viewer.getBoundingClientRect();
    for (const cameraPosition of [
      [3, -4, 2],
      [-5, -1, 3],
      [0.2, 5, 0.3],
      [1, 1, 6],
      [4, 4, -2],
    ]) {
      await set(viewer, viewer, { cameraPosition });
      const boxes = ['tick', 'axis-title', 'legend']
        .flatMap((name) => parts(viewer, name))
        .map((part) => part.getBoundingClientRect());
      expect(boxes.length).to.be.above(6);
      boxes.forEach((a, index) => {
        expect(a.left > frame.left - 1 && a.right < frame.right + 1).to.equal(true);
        expect(
          boxes
            .slice(0, index)
            .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
        ).to.eql([]);
      });
    }
  });

  it('keep their planes behind the content', async () => {
    const viewer = await show(
      scene('<scene-axes box color="red"><scene-sphere color="blue" shading="unlit"></scene-sphere></scene-axes>', ''),
    );
    for (const cameraPosition of [
      [3, 2, 4],
      [-3, -2, -4],
      [3, 2, 4],
    ]) {
      await set(viewer, viewer, { cameraPosition });
      const pixels = pixelsOf(viewer);
      expect(pixels.ink(([red]) => red > 200).area).to.be.above(100);
      for (let x = 70; x < 130; x++) expect(pixels.at(x, 95)).to.eql([0, 0, 255, 255]);
    }
  });

  it('distort no arrow', async () => {
    const stretched =
      '<scene-axes color="transparent" aspect="1" range="x: 0..1000; y: 0..1e-6; z: -1..1"><scene-arrow to="1000 1e-6 0"></scene-arrow></scene-axes>';
    const plain = '<scene-arrow from="-1 -1 0" to="1 1 0"></scene-arrow>';
    const [a, b] = [pixelsOf(await show(scene(stretched))), pixelsOf(await show(scene(plain)))];
    expect(a.ink().area).to.be.above(300);
    expect(difference(a, b, 2)).to.equal(0);
  });

  it('follow the tags beside them when bare, are not picked, and take their text along when they go', async () => {
    const viewer = await show(
      scene('<scene-axes></scene-axes><scene-arrow to="40 30 0"></scene-arrow>', 'view="front"'),
    );
    expect(textsOf(viewer, 'tick')).to.include('40');
    expect(textsOf(viewer, 'axis-title')).to.include.members(['x', 'y']);
    await set(viewer, viewer.children[0], { hidden: true });
    expect(parts(viewer, 'tick')).to.eql([]);
  });
});

describe('a grid', () => {
  it('rules the ground, whichever axis is up, and is not picked', async () => {
    const viewer = await show(scene('<scene-grid size="3" step="0.5" color="black" position="0.01 0 0"></scene-grid>'));
    expect(pixelsOf(viewer).ink().bottom - pixelsOf(viewer).ink().top).to.be.below(4);
    await set(viewer, viewer, { up: 'z', view: null, cameraPosition: [0, -1e-4, 2] });
    const pixels = pixelsOf(viewer);
    expect([...Array(200).keys()].filter((x) => pixels.at(x, 110)[3] > 60)).to.eql([25, 50, 75, 100, 125, 150, 175]);
    expect(await viewer.pick(100, 110)).to.equal(null);
    viewer.children[0].step = 1e-6;
    expect((await rejectionOf(viewer.rendered())).message).to.contain('limit of 1000 cells');
  });
});

describe('a point cloud of one colour', () => {
  it('is darker where it slopes away, unless it is unlit', async () => {
    // Level on the right, and falling to the right on the left.
    const positions = Array.from({ length: 200 * 40 }, (_, i) => [
      (i % 200) / 50 - 1.99,
      Math.floor(i / 200) / 50 - 0.39,
    ]).flatMap(([x, y]) => [x, y, Math.max(0, -x / 2)]);
    const viewer = add(scene('<scene-mesh color="#c8c8c8" point-size="2"></scene-mesh>'));
    viewer.children[0].mesh = meshlight.Mesh.from({ positions, mode: 'points' });
    await viewer.rendered();
    const shade = 0.42 + 0.58 * Math.exp(-1.6 * 0.35 * 0.5);
    expectNear([pixelsOf(viewer).at(150, 100)[0], pixelsOf(viewer).at(50, 100)[0]], [200, 200 * shade], 2);
    await set(viewer, viewer.children[0], { shading: 'unlit' });
    expect(pixelsOf(viewer).at(50, 100)[0]).to.equal(200);
  });
});
