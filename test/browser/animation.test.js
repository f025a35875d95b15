import { spy } from './support/gl-spy.js';
import { fileUrl } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import { add, expect, expectNear, record, show, until } from './support/page.js';
import { named, panelOf, WIDE } from './support/panel.js';
import { difference, expectSamePicture, imageUrl, pixelsOf } from './support/pixels.js';
import { armFile, clip, combFile, data, morphFile, squaresFile } from './support/rigs.js';

const [RED, BLUE, NOTHING] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const RISE = [['translation', [0, 2], [1, 0, 0, 1, 2, 0]]];

const scene = (file, attributes, time = 0, inside = '') =>
  show(`<scene-viewer ${FLAT} paused time="${time}">
    <scene-mesh src="${fileUrl(file)}" ${attributes}>${inside}</scene-mesh></scene-viewer>`);
const change = (viewer, element, values) => (Object.assign(element, values), viewer.rendered());
const colorAt = (viewer, ...point) => pixelsOf(viewer).at(...flatPixel(point));

function expectBox(viewer, [left, bottom, right, top]) {
  const ink = pixelsOf(viewer).ink();
  expectNear([ink.left, ink.top, ink.right, ink.bottom], [...flatPixel([left, top]), ...flatPixel([right, bottom])], 1);
}

describe('a clip', () => {
  it('moves nodes by the clock, repeats, and leaves the rest pose when it is unset', async () => {
    const viewer = await scene(squaresFile(RISE), 'animation', 1);
    const mesh = viewer.firstElementChild;
    expect(mesh.animations).to.eql([{ name: 'Move', duration: 2 }]);
    expectBox(viewer, [-1.5, -0.5, 1.5, 1.5]);
    expect((await viewer.pick(...flatPixel([1, 1.25]))).part).to.equal('Mover');
    expect((await viewer.pick(...flatPixel([-1, 0]))).part).to.equal('Still');
    const before = pixelsOf(viewer);
    for (const time of [0.3, 5]) await change(viewer, viewer, { time });
    expectSamePicture(pixelsOf(viewer), before);
    await change(viewer, mesh, { animation: null });
    expectBox(viewer, [-1.5, -0.5, 1.5, 0.5]);
  });

  it('bends a skin, and picking, edges, labels and measure() follow', async () => {
    const label = '<scene-label position="1.4 0.1 0">a</scene-label><scene-label position="1.4 1.5 0">b</scene-label>';
    const viewer = await scene(armFile(), 'animation="Bend" edges line-width="4" line-color="blue"', 2, label);
    const mesh = viewer.firstElementChild;
    expect([colorAt(viewer, 0.62, 0.7), colorAt(viewer, 0.5, 1), colorAt(viewer, 1.2, 0)]).to.eql([RED, BLUE, NOTHING]);
    const hit = await viewer.pick(...flatPixel([0.62, 0.25]));
    expect(hit.part).to.equal('Arm');
    expectNear(hit.position, [0.62, 0.25, 0], 0.03);
    expectNear(mesh.measure().max, [0.75, 1, 0], 1e-5);
    const middleOf = (element) => {
      const [box, frame] = [element, viewer].map((each) => each.getBoundingClientRect());
      return [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y];
    };
    expectNear([...mesh.children].flatMap(middleOf), [...flatPixel([0.4, 0.9]), ...flatPixel([1.4, 1.5])], 1);
    viewer.time = 0;
    expectNear(mesh.measure().max, [1.5, 0.25, 0], 1e-5);
  });

  it('skins 400 joints on the GPU', async () => {
    const viewer = await scene(combFile(400), 'animation', 0.25);
    const { bytes } = spy;
    await change(viewer, viewer, { time: 1 });
    expect(spy.bytes).to.equal(bytes);
    const { area, centre } = pixelsOf(viewer).ink();
    expectNear([centre[1], area / 100], [100, 100], 1);
    expectBox(viewer, [-2, -1, 2, 1]);
  });

  it('turns normals with the skin and the morph targets, as the same pose under a hook has them', async () => {
    const tilt = [Math.sin(0.3), 0, 0, Math.cos(0.3)];
    const file = armFile((json) => {
      const added = (vector) => data('VEC3', Array(8).fill(vector));
      json.meshes[0].primitives[0].targets = [{ POSITION: added([0, 0.5, 0]), NORMAL: added([1, 0, 0]) }];
      json.animations = [
        clip('', [2, 'rotation', [1], tilt], [2, 'scale', [1], [0.5, 1, 1]], [0, 'weights', [1], [1]]),
      ];
    });
    const viewer = await scene(file, 'animation shading="normals"');
    // Morphed, the normal is (1, 0, 1). Half the width makes it (2, 0, 1), and then it turns about x.
    const normal = [2, -Math.sin(0.6), Math.cos(0.6)].map((part) => (part / Math.sqrt(5) + 1) * 127.5);
    expectNear(colorAt(viewer, 0.75, 0.4), normal, 2);
    const onGpu = pixelsOf(viewer);
    await change(viewer, viewer.firstElementChild, {
      vertexShader: 'vec3 displace(vec3 p, vec3 n, vec2 uv) { return p; }',
    });
    expectNear(pixelsOf(viewer).ink().centre, onGpu.ink().centre, 0.2);
  });

  it('turns the file’s tangents with the skin', async () => {
    const leansAlongU = imageUrl(
      2,
      2,
      (context) => ((context.fillStyle = 'rgb(218 128 218)'), context.fillRect(0, 0, 2, 2)),
    );
    const file = armFile((json) => {
      json.materials = [{ normalTexture: { index: 0 }, pbrMetallicRoughness: { metallicFactor: 0 } }];
      Object.assign(json, { textures: [{ source: 0 }], images: [{ uri: leansAlongU }] });
      Object.assign(json.meshes[0].primitives[0].attributes, {
        TEXCOORD_0: data('VEC2', Array(16).fill(0.5)),
        TANGENT: data('VEC4', Array(8).fill([1, 0, 0, 1])),
      });
    });
    const viewer = await show(`<scene-viewer ${FLAT} ambient="0" paused time="2">
      <scene-light kind="sun" direction="1 -1 -1"></scene-light>
      <scene-mesh src="${fileUrl(file)}" animation></scene-mesh></scene-viewer>`);
    // The still part leans along x, edge on to the sun. The turned one leans along y, towards it.
    expect(colorAt(viewer, -0.5, 0)[0]).to.be.below(20);
    expect(colorAt(viewer, 0.5, 0.5)[0]).to.be.above(200);
  });

  it('gives each tag that shares a file its own pose', async () => {
    const src = fileUrl(morphFile());
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-mesh src="${src}" position="0 -1 0" morph="wide: 1"></scene-mesh>
      <scene-mesh src="${src}" position="0 1 0" morph="wide: 0.5"></scene-mesh></scene-viewer>`);
    expect([colorAt(viewer, 1.3, -1), colorAt(viewer, 1.3, 1), colorAt(viewer, 0.8, 1)]).to.eql([RED, NOTHING, RED]);
  });

  it('takes its shadow along', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} ambient="0" paused time="0">
      <scene-light kind="sun" direction="0 -1 -1" shadows></scene-light>
      <scene-plane width="6" depth="6" rotation="90 0 0" position="0 0 -1" color="white"></scene-plane>
      <scene-mesh src="${fileUrl(armFile(({ meshes }) => delete meshes[0].primitives[0].material))}" animation></scene-mesh>
    </scene-viewer>`);
    // The wall is 1 behind, so each shadow falls 1 lower.
    const areLit = () => [colorAt(viewer, 1.2, -1), colorAt(viewer, 0.5, -0.5)].map(([red]) => red > 100);
    expect(areLit()).to.eql([false, true]);
    await change(viewer, viewer, { time: 2 });
    expect(areLit()).to.eql([true, false]);
  });

  it('is framed whole, by a camera that stands still', async () => {
    const far = squaresFile([['translation', [0, 1, 2], [1, 0, 0, 1, 12, 0, 1, 0, 0]]]);
    const viewer = await show(`<mesh-viewer src="${fileUrl(far)}" paused></mesh-viewer>`);
    await change(viewer, viewer, { animation: 'Move' });
    const [{ cameraPosition }, { area }] = [viewer, pixelsOf(viewer).ink()];
    await change(viewer, viewer, { time: 1 });
    const ink = pixelsOf(viewer).ink();
    expect(viewer.cameraPosition).to.eql(cameraPosition);
    expect(ink.top).to.be.within(1, 50);
    expect(ink.area / area).to.be.above(0.8);
  });

  it('runs by itself, and comes back after a lost context', async () => {
    const viewer = await show(`<mesh-viewer src="${fileUrl(armFile())}" animation></mesh-viewer>`);
    const first = pixelsOf(viewer);
    await until(() => difference(pixelsOf(viewer), first) > 0.01);
    await change(viewer, viewer, { paused: true, time: 1 });
    const before = pixelsOf(viewer);
    spy.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext();
    for (const time of [0, 1]) await change(viewer, viewer, { time });
    expectSamePicture(pixelsOf(viewer), before);
  });
});

describe('morph', () => {
  it('takes names, numbers and formulas, over a clip’s weights, and is a live object', async () => {
    const viewer = await scene(morphFile(), 'animation morph="Key 2: =time / 2"', 0.5);
    const mesh = viewer.firstElementChild;
    expectBox(viewer, [-0.5, -0.5, 1, 0.75]);
    expect({ ...mesh.morph }).to.eql({ wide: 0, 'Key 2': 0.25 });
    await change(viewer, mesh.morph, { wide: 1 });
    expect(mesh.getAttribute('morph')).to.equal('Key 2: =time / 2; wide: 1');
    expectBox(viewer, [-0.5, -0.5, 1.5, 0.75]);
    await change(viewer, mesh, { animation: null, morph: { 1: 1 } });
    expectBox(viewer, [-0.5, -0.5, 0.5, 1.5]);
  });
});

describe('variant', () => {
  it('changes the materials that the file maps, also in a clip, and warns once of one that does not exist', async () => {
    const viewer = await scene(squaresFile(RISE), 'variant="Sea" animation', 1);
    const mesh = viewer.firstElementChild;
    const colors = () => [colorAt(viewer, -1, 0), colorAt(viewer, 1, 1)];
    expect(mesh.variants).to.eql(['Fire', 'Sea']);
    expect(colors()).to.eql([RED, BLUE]);
    const warnings = record(viewer, 'warning');
    await change(viewer, mesh, { variant: 'Sky' });
    await change(viewer, mesh, { lineWidth: 2 });
    expect(colors()).to.eql([RED, RED]);
    expect(warnings).to.eql([
      { message: 'The model has no variant "Sky". It has "Fire", "Sea".', attribute: 'variant' },
    ]);
  });
});

describe('the controls of a model that moves', () => {
  it('list its clips, variants and morph targets in the panel, and write them to toHTML()', async () => {
    const file = morphFile((json) => (json.extensions = { KHR_materials_variants: { variants: [{ name: 'Sea' }] } }));
    const viewer = add(
      `<mesh-viewer src="${fileUrl(file)}" ${WIDE} animation paused panel="animation variant morph"></mesh-viewer>`,
    );
    const input = (name) => panelOf(viewer) && named(viewer, name);
    const variant = await until(() => input('variant')?.options.length === 2 && input('variant'));
    expect(input('animation').value).to.equal('Grow');
    for (const [field, value] of [
      [variant, 'Sea'],
      [input('Key 2'), '0.5'],
    ]) {
      field.value = value;
      field.dispatchEvent(new Event('change', { bubbles: true }));
    }
    await until(() => viewer.hasAttribute('morph'));
    expect(viewer.toHTML())
      .to.include('variant="Sea"')
      .and.include('morph="Key 2: 0.5"')
      .and.match(/ animation[ =>\n]/);
  });

  it('stand in the page, and fill in when the file comes', async () => {
    const file = morphFile((json) => (json.meshes[0].extras.targetNames[0] = 'side.R'));
    const viewer = await show(`<mesh-viewer id="square" paused></mesh-viewer>
      <scene-control for="square" name="animation"></scene-control><scene-control for="square" name="side.R"></scene-control>`);
    const [, clips, side] = [...viewer.parentElement.children].map(({ shadowRoot }) => shadowRoot);
    await until(() => clips.querySelector('select'));
    viewer.src = fileUrl(file);
    const slider = await until(() => clips.querySelector('select').options.length === 2 && side.querySelector('input'));
    slider.value = 1;
    slider.dispatchEvent(new Event('input'));
    expect(viewer.measure().max).to.eql([1.5, 0.5, 0]);
  });

  it('span the clip on the timeline, where there is no duration', async () => {
    const viewer = await show(
      `<mesh-viewer src="${fileUrl(armFile())}" animation timeline paused time="4.5"></mesh-viewer>`,
    );
    const scrubber = await until(() => viewer.shadowRoot.querySelector('[part=timeline] input'));
    expect([scrubber.max, scrubber.value]).to.eql(['2', '0.5']);
    await change(viewer, viewer, { duration: 6 });
    expect([scrubber.max, scrubber.value]).to.eql(['6', '4.5']);
  });
});
