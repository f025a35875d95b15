import { counted, spy } from './support/gl-spy.js';
import { CUBE, fileUrl, gltfUrl, unlit } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import {
  add,
  cameraAtRest,
  click,
  drag,
  expect,
  expectNear,
  holdKey,
  nextFrame,
  openPage,
  pointIn,
  record,
  show,
  sleep,
  typeKeys,
  until,
  warnings,
} from './support/page.js';
import { difference, expectSamePicture, pixelsOf } from './support/pixels.js';
import { armFile } from './support/rigs.js';

const [WHITE, RED, BLUE, NOTHING] = [
  [255, 255, 255, 255],
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const FACES = ['8 6 5 7', '4 3 1 2', '8 7 3 4', '6 2 1 5', '8 4 2 6', '7 5 1 3'];

/** An OBJ group that is a box, with that many of its faces. The last is the one at +z. */
function box(name, centre, half = 0.25, faces = 6) {
  const corners = Array.from({ length: 8 }, (_, i) =>
    centre.map((at, axis) => at + ([half].flat()[axis] ?? half) * ((i >> axis) & 1 ? -1 : 1)),
  );
  const order = [1, 2, 3, 4, 5, 0].slice(0, faces).map((face) =>
    FACES[face]
      .split(' ')
      .map((corner) => -corner)
      .reverse(),
  );
  return `o ${name}\n${corners.map((corner) => `v ${corner.join(' ')}\n`).join('')}${order.map((face) => `f ${face.join(' ')}\n`).join('')}`;
}

const ROW = [
  ['Left', -0.75],
  ['Middle', 0],
  ['Right', 0.75],
];
/** The same three cubes of side 0.5: as ranges of one mesh, and as copies of one. */
const FILES = {
  ranges: () => fileUrl(ROW.map(([name, x]) => box(name, [x, 0, 0])).join('')),
  copies: () =>
    gltfUrl({
      meshes: [{ ...CUBE, material: 0 }],
      materials: [unlit([1, 1, 1, 1])],
      nodes: ROW.map(([name, x]) => ({ name, mesh: 0, translation: [x, 0, 0], scale: [0.25, 0.25, 0.25] })),
    }),
};

async function scene(src, attributes = '', inside = '', own = FLAT) {
  const viewer = await show(
    `<scene-viewer ${own}><scene-mesh src="${src}" color="white" shading="unlit" ${attributes}>${inside}</scene-mesh></scene-viewer>`,
  );
  return [viewer, viewer.firstElementChild];
}
const colorAt = (viewer, ...point) => pixelsOf(viewer).at(...flatPixel(point));
const pickAt = (viewer, ...point) => viewer.pick(...flatPixel(point));
const partOf = (viewer, name) => viewer.shadowRoot.querySelector(`[part='${name}']`);
const part = (name, attributes, inside = '') => `<scene-part name="${name}" ${attributes}>${inside}</scene-part>`;

function middleIn(viewer, element) {
  const [outer, inner] = [viewer, element].map((each) => each.getBoundingClientRect());
  return [inner.x + inner.width / 2 - outer.x, inner.y + inner.height / 2 - outer.y];
}

for (const [kind, file] of Object.entries(FILES)) {
  describe(`parts that are ${kind}`, () => {
    it('are hidden, coloured and moved, and later tags win', async () => {
      const tags =
        part('*', 'color="red" hidden') +
        part('*t', 'hidden="false"') +
        part('R*', 'color="blue" position="0 1 0" rotation="0 0 45"');
      const [viewer, mesh] = await scene(file(), '', tags);
      const look = () => [
        colorAt(viewer, -0.75, 0),
        colorAt(viewer, 0, 0),
        colorAt(viewer, 0.75, 1.3),
        colorAt(viewer, 0.97, 1.22),
      ];
      expect(look()).to.eql([RED, NOTHING, BLUE, NOTHING]);
      const hit = await pickAt(viewer, 0.75, 1);
      expect(hit.part).to.equal('Right');
      expectNear(hit.modelPosition, [0.75, 0, 0.25], 1e-3);
      expectSamePicture(pixelsOf(await show(viewer.toHTML())), pixelsOf(viewer));

      mesh.append(mesh.firstElementChild);
      await viewer.rendered();
      expect(pixelsOf(viewer).ink().area).to.equal(0);
      mesh.replaceChildren();
      await viewer.rendered();
      expect(look()).to.eql([WHITE, WHITE, NOTHING, NOTHING]);
    });

    it('explode with their edges, labels and dimensions, and upload no geometry', async () => {
      const inside =
        part('Right', '', '<scene-label>R</scene-label>') +
        '<scene-label position="-1 0 0">L</scene-label><scene-dimension from="-1 0.25 0" to="1 0.25 0"></scene-dimension>';
      const [viewer, mesh] = await scene(
        file(),
        'edges edge-angle="30" line-color="red" line-width="3" units="cm"',
        inside,
      );
      const before = spy.bytes;
      mesh.explode = 1;
      mesh.firstElementChild.color = 'blue';
      await viewer.rendered();
      // Three copies' places and colours, for the faces and the lines.
      expect(spy.bytes - before).to.be.below(900);
      expect([-1.5, -0.75, 0, 1.5, 1.75].map((x) => colorAt(viewer, x, 0))).to.eql([WHITE, NOTHING, WHITE, BLUE, RED]);
      expectNear((await pickAt(viewer, -1.4, 0.1)).modelPosition, [-0.65, 0.1, 0.25], 1e-3);
      const labels = [...mesh.querySelectorAll('scene-label')].flatMap((label) => middleIn(viewer, label));
      expectNear(labels, [...flatPixel([1.5, 0]), ...flatPixel([-1.75, 0])], 1);
      expect(partOf(viewer, 'dimension').textContent).to.equal('2 cm');
      expectNear(partOf(viewer, 'dimension-line').getBBox().width, 3.5 * 50, 1);
    });

    it('take their labels, dimensions and ruler with them when they are hidden or cut away', async () => {
      const inside =
        part('Right', '', '<scene-label>Centre</scene-label>') +
        '<scene-label position="1 0 0">Face</scene-label><scene-label position="-1 0 0">Left</scene-label>' +
        '<scene-label position="1 1.5 0">Title</scene-label><scene-dimension from="-1 0.25 0" to="1 0.25 0"></scene-dimension>';
      const [viewer, mesh] = await scene(file(), 'ruler units=""', inside);
      for (const x of [-0.75, 0.75]) await click(viewer, ...flatPixel([x, 0]).map(Math.round));
      async function shown() {
        await viewer.rendered();
        const texts = [
          ...mesh.querySelectorAll('scene-label'),
          partOf(viewer, 'dimension'),
          partOf(viewer, 'ruler-reading'),
        ];
        return texts
          .filter((each) => each.checkVisibility({ visibilityProperty: true }))
          .map((each) => each.textContent.split('\n')[0]);
      }
      const whole = await shown();
      expect(whole.slice(0, 5)).to.eql(['Centre', 'Face', 'Left', 'Title', '2']);
      expectNear(Number(whole[5].replace('≈', '')), 1.5, 0.03);
      mesh.firstElementChild.hidden = true;
      expect(await shown()).to.eql(['Left', 'Title']);
      mesh.firstElementChild.hidden = false;
      mesh.section = [1, 0, 0, 0.4];
      expect(await shown()).to.eql(['Left', 'Title']);
      // What lies on the cut face stays.
      mesh.section = [0, 0, 1, 0.25];
      expect(await shown()).to.eql(whole);
    });

    it('do not fade their own labels in a mesh-viewer', async () => {
      const label = '<scene-label style="transition: none">M</scene-label>';
      const viewer = await show(`<mesh-viewer src="${file()}">${part('Middle', '', label)}${label}</mesh-viewer>`);
      const opacities = [...viewer.querySelectorAll('scene-label')].map((each) => getComputedStyle(each).opacity);
      expect(opacities).to.eql(['1', '0.15']);
    });

    it('are capped each in its own colour, hatched, with an outline', async () => {
      const [viewer, mesh] = await scene(
        file(),
        'section="0 0 1 0.1" explode="0.5" line-color="lime" line-width="2"',
        part('Left', 'color="red"') + part('Middle', 'hidden'),
      );
      const across = Array.from({ length: 17 }, (_, x) => pixelsOf(viewer).at(35 + x, 100));
      expect(across.every(([red, green, blue]) => red >= 255 * 0.54 && !green && !blue)).to.equal(true);
      expect([Math.max(...across.map(([red]) => red)), Math.min(...across.map(([red]) => red)) < 200]).to.eql([
        255,
        true,
      ]);
      expect([colorAt(viewer, 0, 0), pixelsOf(viewer).at(31, 100)]).to.eql([NOTHING, [0, 255, 0, 255]]);
      const hit = await pickAt(viewer, 1.125, 0);
      expectNear(hit.modelPosition, [0.75, 0, 0.1], 1e-3);
      expect(hit.part).to.equal('Right');
      mesh.sectionColor = 'blue';
      await viewer.rendered();
      expect([-1.2, -1.15, -1.1, -1.05, 1.125].map((x) => colorAt(viewer, x, 0))).to.eql(Array(5).fill(BLUE));
    });
  });
}

describe('an assembly', () => {
  it('explodes 900 parts of one mesh in one draw', async () => {
    const cells = Array.from({ length: 900 }, (_, i) =>
      box(`Cell${i}`, [((i % 30) - 14.5) / 15, (Math.floor(i / 30) - 14.5) / 15, 0], 0.03),
    );
    const [viewer, mesh] = await scene(fileUrl(cells.join('')), 'explode="0.5"');
    const { uploads } = await counted(() => Object.assign(mesh, { explode: 1 }).parentElement.rendered());
    expect([uploads, viewer.stats.drawCalls]).to.eql([0, 1]);
    expectNear(pixelsOf(viewer).ink().right, 100 + 50 * ((2 * 14.5) / 15 + 0.03), 1);
    const hit = await pickAt(viewer, (2 * 14.5) / 15, (2 * -13.5) / 15);
    expect(hit.part).to.equal('Cell59');
    expectNear(hit.modelPosition, [14.5 / 15, -13.5 / 15, 0.03], 1e-3);
  });

  it('caps parts that overlap, and darkens the inside of an open one', async () => {
    const src = fileUrl(
      box('Plate', [0, 0, 0], 0.5) + box('Pin', [0, 0, 0], [0.2, 0.2, 0.8]) + box('Tray', [1.2, 0, 0], 0.4, 5),
    );
    const [viewer] = await scene(src, 'section="0 0 1 0"', part('Pin', 'color="red"'));
    expect(await Promise.all([0, 0.35].map(async (x) => (await pickAt(viewer, x, 0)).part))).to.eql(['Pin', 'Plate']);
    expect(colorAt(viewer, 0, 0)[1]).to.equal(0);
    expectNear((await pickAt(viewer, 0.35, 0)).position[2], 0, 1e-3);
    expectNear(colorAt(viewer, 1.2, 0), [153, 153, 153, 255], 1);
  });

  it('caps a solid whose faces are each a group', async () => {
    let face = 0;
    const [viewer] = await scene(
      fileUrl(box('Box', [0, 0, 0], 1).replace(/^f /gm, () => `g side${face++}\nf `)),
      'section="0 0 1 0.5"',
    );
    expectNear((await pickAt(viewer, 0, 0)).position[2], 0.5, 1e-3);
  });

  it('draws the same with nothing arranged, in a clip too', async () => {
    const [src, own] = [fileUrl(armFile()), `${FLAT} time="0.5" paused`];
    const [[plain], [arranged]] = [
      await scene(src, 'animation edges', '', own),
      await scene(src, 'animation edges', part('*', 'opacity="1"'), own),
    ];
    expect(pixelsOf(plain).ink().area).to.be.above(100);
    expect(difference(pixelsOf(plain), pixelsOf(arranged), 60)).to.be.below(0.005);
  });

  it('comes from a 3MF file under a strict content policy', async () => {
    const markup = `<script type="module" src="/raw/dist/meshlight.js"></script>
      <mesh-viewer src="/file/demo/models/pulley.3mf" explode="1" section="0 0 1 0" edges edge-angle="30" grid ruler panel>
        <scene-dimension from="0 0 0" to="72 0 0"></scene-dimension></mesh-viewer>`;
    const page = await openPage(markup, "default-src 'self'");

    const viewer = page.document.querySelector('mesh-viewer');
    await viewer.rendered();
    await until(() => viewer.shadowRoot.querySelectorAll('[role=treeitem]').length === 9);
    expect(partOf(viewer, 'dimension').textContent).to.equal('72 mm');
    expect(page.getComputedStyle(viewer.shadowRoot.querySelector('[role=treeitem]')).position).to.equal('absolute');
  });

  it('suggests the nearest name', async () => {
    await scene(FILES.ranges(), '', part('Midle', 'hidden'));
    await until(() => warnings.length);
    expect(warnings.splice(0).join()).to.include('Did you mean "Middle"?');
  });

  it('draws only sharp edges and silhouettes under edge-angle', async () => {
    const [viewer] = await scene(
      fileUrl(box('Box', [0, 0, 0], 1)),
      'edges edge-angle="30" line-color="red" line-width="4"',
    );
    expect([viewer.stats.lines, colorAt(viewer, 0, 0), colorAt(viewer, 1, 0)]).to.eql([12, WHITE, RED]);
    const ball = await show(
      `<sphere-viewer ${FLAT} wireframe edge-angle="60" line-width="4" line-color="red"></sphere-viewer>`,
    );
    expect([0, 0.5, 0.9, 1].map((radius) => colorAt(ball, radius * 0.6, radius * 0.8))).to.eql([
      NOTHING,
      NOTHING,
      NOTHING,
      RED,
    ]);
  });

  it('rules the ground in round cells, which no pick finds', async () => {
    const above = 'camera-position="0 2 0.0001" camera-target="0 0 0" fov="90" projection="orthographic"';
    const [viewer] = await scene(fileUrl(box('Box', [0, 0, 0], [1.25, 0.1, 0.1])), 'grid units="m"', '', above);
    expect(partOf(viewer, 'grid-size').textContent).to.equal('0.2 m');
    const alphaAt = (x) => pixelsOf(viewer).at(x, 114)[3] + pixelsOf(viewer).at(x - 1, 114)[3];
    expect([110, 115, 120, 125].map((x) => alphaAt(x) > 20)).to.eql([true, false, true, false]);
    expect(await viewer.pick(110, 114)).to.equal(null);
  });
});

describe('the ruler', () => {
  it('snaps to corners exactly, far from the origin and from outside the outline', async () => {
    const centre = [5_400_000.125, 0, 0];
    const far = 'camera-position="5400000.125 0 2" camera-target="5400000.125 0 0" fov="90" projection="orthographic"';
    const [viewer] = await scene(fileUrl(box('Box', centre, [1.5, 1, 0.5])), 'ruler units="mm"', '', far);
    const heard = record(viewer, 'measure');
    for (let twice = 0; twice < 2; twice++) {
      await click(viewer, 29, 53);
      await click(viewer, 179, 153);
    }
    const measured = {
      from: [5_399_998.625, 1, 0.5],
      to: [5_400_001.625, -1, 0.5],
      distance: Math.sqrt(13),
      kind: 'distance',
      approximate: false,
    };
    expect(heard).to.eql([measured, measured]);
    expect(partOf(viewer, 'ruler-reading').textContent).to.equal('3.6056 mm\nΔx 3  Δy 2  Δz 0');

    await click(viewer, ...middleIn(viewer, partOf(viewer, 'ruler')));
    await click(viewer, 29, 53);
    await click(viewer, 100, 100);
    expect([heard.length, partOf(viewer, 'ruler-reading').hidden]).to.eql([2, true]);
  });

  it('works by keyboard, and measures the model as it was before it exploded', async () => {
    const [viewer] = await scene(FILES.ranges(), 'ruler explode="1"');
    const heard = record(viewer, 'measure');
    partOf(viewer, 'crosshair').focus();
    const press = async (...keys) => {
      for (const key of keys) for (const isDown of [true, false]) await holdKey(key, isDown);
    };
    await press('ArrowUp', 'ArrowRight', 'Enter', ...Array(10).fill('ArrowRight'), 'Enter');
    expect(heard).to.eql([
      { from: [0.25, 0.25, 0.25], to: [1, 0.25, 0.25], distance: 0.75, kind: 'distance', approximate: false },
    ]);
  });

  it('takes Escape from a dialog only while it has something to clear', async () => {
    const dialog = add(`<dialog><mesh-viewer src="${FILES.ranges()}" ruler></mesh-viewer></dialog>`);
    const viewer = dialog.firstChild;
    dialog.showModal();
    await viewer.rendered();
    await click(viewer);
    for (const isDown of [true, false]) await holdKey('Escape', isDown);
    await nextFrame();
    expect([dialog.open, partOf(viewer, 'ruler-line').getBBox().width]).to.eql([true, 0]);
    for (const isDown of [true, false]) await holdKey('Escape', isDown);
    await until(() => !dialog.open);
  });
});

describe('the panel of an assembly', () => {
  const WIDE = `${FLAT} style="width:700px;height:420px"`;

  it('lists 5,000 parts, and writes what a reader hides as tags', async () => {
    const cells = Array.from(
      { length: 5000 },
      (_, i) => `o ${i === 7 ? '<b>x</b>' : `Cell${i}`}\nv ${i} 0 0\nv ${i + 1} 0 0\nv ${i} 1 0\nf -3 -2 -1\n`,
    );
    const [viewer, mesh] = await scene(fileUrl(cells.join('')), '', '', `${WIDE} panel="parts"`);
    const find = (selector) => [...viewer.shadowRoot.querySelectorAll(selector)];
    await until(() => find('[role=treeitem]').length);
    expect(find('[role=treeitem]').length).to.be.below(20);
    expect(find('[role=treeitem]')[7].textContent).to.equal('<b>x</b>');
    find('.parts input')[0].focus();
    // WebKit's driver may return before the page has had the keys.
    await typeKeys('l4321');
    await until(() => find('[role=treeitem]').length === 1);
    for (const isDown of [true, false]) await holdKey('ArrowDown', isDown);
    await until(() => viewer.shadowRoot.activeElement?.closest('[role=tree]'));
    const tags = () => viewer.toHTML().match(/<scene-part[^>]*/g);
    async function after(keys) {
      const before = String(tags());
      await typeKeys(keys);
      await until(() => String(tags()) !== before);
      await viewer.rendered();
      return [viewer.stats.triangles, tags()];
    }
    expect(await after(' ')).to.eql([4999, ['<scene-part name="Cell4321" hidden']]);
    expect(await after(' ')).to.eql([5000, null]);
    expect(await after('i')).to.eql([1, ['<scene-part name="*" hidden', '<scene-part name="Cell4321" hidden="false"']]);
    for (const isDown of [true, false]) await holdKey('Enter', isDown);
    await cameraAtRest(viewer);
    expectNear(viewer.cameraTarget, [4321.5, 0.5, 0], 0.01);
    find('button')
      .find(({ textContent }) => textContent === 'Reset')
      .click();
    await viewer.rendered();
    expect([viewer.stats.triangles, mesh.children.length]).to.eql([5000, 0]);
  });

  it('finds the row of a part that is clicked, and highlights that of a row', async () => {
    const viewer = await show(`<mesh-viewer src="${FILES.copies()}" ${WIDE} panel="parts"></mesh-viewer>`);
    const rows = () => [...viewer.shadowRoot.querySelectorAll('[role=treeitem]')];
    await until(() => rows().length);
    await viewer.rendered();
    const { left, right, top, bottom } = pixelsOf(viewer).ink();
    const [first, last, y] = [left + 9, right - 9, (top + bottom) / 2].map(Math.round);
    await click(viewer, last, y);
    await until(() => rows()[2].ariaSelected === 'true');
    await click(viewer, ...middleIn(viewer, rows()[0]));
    await viewer.rendered();
    expectNear([...pixelsOf(viewer).at(first, y), ...pixelsOf(viewer).at(last, y)], [255, 158, 26, 255, ...WHITE], 1);
  });

  it('sets a section by its axis, and moves it by its handle', async () => {
    const [viewer, mesh] = await scene(FILES.ranges(), '', '', `${WIDE} panel="section"`);
    const axis = viewer.shadowRoot.querySelector('select');
    axis.selectedIndex = 1;
    axis.dispatchEvent(new Event('change'));
    await viewer.rendered();
    expect(mesh.section).to.eql([1, 0, 0, 0]);
    await until(() => partOf(viewer, 'section-handle')?.ariaValueNow);
    const handle = partOf(viewer, 'section-handle');
    await drag(pointIn(viewer, ...middleIn(viewer, handle)), [42, 10]);
    // 105 pixels to the unit.
    expectNear(mesh.section, [1, 0, 0, 0.4], 0.011);
    const [, , , offset] = mesh.section;
    viewer.shadowRoot.querySelector('input[aria-label=flip]').click();
    expect(mesh.section).to.eql([-1, 0, 0, -offset]);
  });

  it('keeps the handle off the cut face, and R puts it back', async () => {
    const [viewer, mesh] = await scene(
      fileUrl(box('Box', [0, 0, 0], 0.5)),
      'section="0 0 1 0"',
      '',
      `${WIDE} panel="section"`,
    );
    const handle = partOf(viewer, 'section-handle');
    expect(await viewer.pick(...middleIn(viewer, handle))).to.equal(null);
    await drag(pointIn(handle), [0, 20]);
    expectNear(mesh.section, [0, 0, 1, 0.25], 0.02);
    viewer.focus();
    await typeKeys('r');
    await until(() => mesh.getAttribute('section') === '0 0 1 0');
  });

  it('names the axes of a section as the ruler does: those of the model', async () => {
    const tower = fileUrl(box('Tower', [0, 0, 0], [0.25, 0.25, 1]));
    const [viewer, mesh] = await scene(tower, 'up="z"', '', `${WIDE} panel="section"`);
    const axis = viewer.shadowRoot.querySelector('select');
    axis.selectedIndex = 3;
    axis.dispatchEvent(new Event('change'));
    await viewer.rendered();
    expect([axis.selectedOptions[0].textContent, mesh.section]).to.eql(['z', [0, 1, 0, 0]]);
    // Half of the tower's height is left, at 105 pixels to the unit.
    const { top, bottom } = pixelsOf(viewer).ink();
    expectNear(bottom - top, 105, 3);
  });

  it('isolates a part whatever the others are called, and shows all of the next model', async () => {
    const names = ['*', 'Bolt', 'Bolt[2]', 'Bolt'];
    const meshes = [{ ...CUBE, material: 0 }];
    const nodes = names.map((name, x) => ({ name, mesh: 0, translation: [x - 1.5, 0, 0], scale: [0.25, 0.25, 0.25] }));
    const [viewer, mesh] = await scene(
      gltfUrl({ meshes, materials: [unlit([1, 1, 1, 1])], nodes }),
      '',
      '',
      `${WIDE} panel="parts"`,
    );
    const rows = () => viewer.shadowRoot.querySelectorAll('[role=treeitem]');
    await until(() => rows().length);
    const { left } = pixelsOf(viewer).ink();
    for (const index of names.keys()) {
      await click(viewer, ...middleIn(viewer, rows()[index]));
      const before = mesh.innerHTML;
      await typeKeys('i');
      await until(() => mesh.innerHTML !== before);
      await viewer.rendered();
      expectNear([viewer.stats.triangles, pixelsOf(viewer).ink().left], [12, left + 105 * index], 1);
    }
    mesh.src = fileUrl(box('Other', [0, 0, 0]));
    await viewer.rendered();
    expect([viewer.stats.triangles, mesh.children.length]).to.eql([12, 0]);
  });
});

describe('the walking camera', () => {
  it('slides along a wall, and keeps its height', async () => {
    const room = fileUrl(box('Room', [0, 1.5, 0], [3, 1.5, 3]));
    const [viewer] = await scene(
      room,
      '',
      '',
      'camera="walk" fly-speed="30" camera-position="0 1.5 0" camera-target="-1 0 -4"',
    );
    viewer.focus();
    await holdKey('s', true);
    await until(() => viewer.cameraPosition[0] > 2.7);
    await sleep(100);
    await holdKey('s', false);
    // In the corner, its own radius from each wall.
    expectNear(viewer.cameraPosition, [3 - 0.27, 1.5, 3 - 0.27], 0.01);
    await typeKeys('r');
    expectNear(viewer.cameraPosition, [0, 1.5, 0], 1e-6);
  });
});
