import { counted } from './support/gl-spy.js';
import { sendKeys } from '@web/test-runner-commands';
import { CUBE, fileUrl, gltfUrl, SQUARE, unlit } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import {
  cameraAtRest,
  SIZE,
  click,
  expect,
  expectNear,
  meshlight,
  record,
  show,
  until,
  warnings,
} from './support/page.js';
import { expectSamePicture, pixelsOf } from './support/pixels.js';

const [WHITE, RED, GREEN, BLUE, NOTHING] = [
  [255, 255, 255, 255],
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

/** That shape with sides of 0.5, about a point of the x axis. */
const at = (x, material, shape = CUBE) => ({
  ...shape,
  material,
  POSITION: shape.POSITION.map((value, i) => value / 4 + (i % 3 ? 0 : x)),
});
const materials = ['Sole', 'Laces'].map((name) => unlit([1, 1, 1, 1], { name }));
const shoe = (nodes, shape) => gltfUrl({ meshes: [[at(-0.5, 0, shape), at(0.5, 1, shape)]], materials, nodes });
const ONE = [{ name: 'Left', mesh: 0 }];
const TWO = [...ONE, { name: 'Right', mesh: 0, translation: [0, 1, 0] }];
const objSquare = (x, y) =>
  `v ${x - 0.25} ${y - 0.25} 0\nv ${x + 0.25} ${y - 0.25} 0\nv ${x + 0.25} ${y + 0.25} 0\nv ${x - 0.25} ${y + 0.25} 0\nf -4 -3 -2 -1\n`;
const objShoe = (name, y) => `o ${name}\nusemtl Sole\n${objSquare(-0.5, y)}usemtl Laces\n${objSquare(0.5, y)}`;

/** Cubes at x = 0, 0.75 and 1.5, as siblings or each below the last. */
const arm = (isChain) =>
  gltfUrl({
    meshes: [0, 0.75, 1.5].map((x) => at(x, 0)),
    materials,
    nodes: ['A', 'B', 'C'].map((name, mesh) => ({
      name,
      mesh,
      children: isChain && mesh < 2 ? [mesh + 1] : undefined,
    })),
  });

async function scene(src, inside, attributes = '', after = '') {
  const viewer = await show(
    `<scene-viewer ${FLAT}><scene-mesh id="mesh" src="${src}" color="white" shading="unlit" ${attributes}>${inside}</scene-mesh></scene-viewer>${after}`,
  );
  return [viewer, viewer.firstElementChild, ...viewer.querySelectorAll('scene-part')];
}
const colorsAt = (viewer, ...points) => points.map((point) => pixelsOf(viewer).at(...flatPixel(point)));
const SHOES = [
  [-0.5, 0],
  [0.5, 0],
  [-0.5, 1],
  [0.5, 1],
];
const partsAt = (viewer, ...points) =>
  Promise.all(points.map(async (point) => (await viewer.pick(...flatPixel(point)))?.part));
const exported = async (viewer, format) => meshlight.parseModel(await (await viewer.toModel(format)).arrayBuffer());

describe('material on a part', () => {
  for (const [kind, file] of Object.entries({
    'copies of a glTF mesh': () => shoe(TWO),
    'groups of an OBJ file': () => fileUrl(objShoe('Left', 0) + objShoe('Right', 1)),
  }))
    it(`styles one material of ${kind}, alone or within a name, and later tags win`, async () => {
      const [viewer, mesh, laces, later] = await scene(
        file(),
        `<scene-part material="Laces" color="=rgb(255, 0, 0)"></scene-part><scene-part name="Right" material="S*" color="blue"></scene-part>`,
      );
      expect(mesh.materials).to.eql(['Sole', 'Laces']);
      expect(colorsAt(viewer, ...SHOES)).to.eql([WHITE, RED, BLUE, RED]);
      later.material = null;
      await viewer.rendered();
      expect(colorsAt(viewer, ...SHOES)).to.eql([WHITE, RED, BLUE, BLUE]);
      laces.hidden = true;
      await viewer.rendered();
      expect(colorsAt(viewer, ...SHOES)).to.eql([WHITE, NOTHING, BLUE, NOTHING]);
      expect(warnings).to.eql([]);
    });

  it('shows one material of a hidden part, and outlines only the material that asks', async () => {
    const [viewer, , all, laces] = await scene(
      shoe(TWO),
      '<scene-part name="*" hidden></scene-part><scene-part material="Laces" hidden="false"></scene-part>',
      'line-color="red" line-width="6"',
    );
    expect(colorsAt(viewer, ...SHOES)).to.eql([NOTHING, WHITE, NOTHING, WHITE]);
    all.remove();
    laces.edges = true;
    await viewer.rendered();
    expect(colorsAt(viewer, [-0.5, 0.22], [0.5, 0.22], [0.5, 1.22])).to.eql([WHITE, RED, RED]);
  });

  it('takes a texture, and gives the GLB what is shown', async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
    Object.assign(canvas.getContext('2d'), { fillStyle: 'lime' }).fillRect(0, 0, 1, 1);
    const [viewer] = await scene(
      shoe(ONE, SQUARE),
      `<scene-part material="Laces" texture="${canvas.toDataURL()}"></scene-part><scene-part material="Sole" hidden></scene-part>`,
    );
    expect(colorsAt(viewer, [-0.5, 0], [0.5, 0])).to.eql([NOTHING, GREEN]);
    const { materials, bounds } = await exported(viewer, 'glb');
    expect(materials.map(({ name, maps }) => [name, !!maps.color])).to.eql([['Laces', true]]);
    expectNear(bounds.min, [0.25, -0.25, 0], 1e-6);
  });

  it('caps each material in its own colour, and a hidden one not at all', async () => {
    const [viewer, , laces] = await scene(
      shoe(ONE),
      '<scene-part material="Laces" color="red"></scene-part>',
      'section="0 0 1 0"',
    );
    // The hatching only darkens a colour.
    const hues = () => colorsAt(viewer, [-0.5, 0], [0.5, 0]).map((color) => color.map(Math.sign));
    expect(hues()).to.eql([
      [1, 1, 1, 1],
      [1, 0, 0, 1],
    ]);
    expectNear((await viewer.pick(...flatPixel([0.5, 0]))).position[2], 0, 0.01);
    laces.hidden = true;
    await viewer.rendered();
    expect(hues()).to.eql([[1, 1, 1, 1], NOTHING]);
  });

  it('lists the materials that there are for a wrong name, until it is put right', async () => {
    const [viewer, , part] = await scene(shoe(ONE), '<scene-part material="laces" color="red"></scene-part>');
    expect(part.problems.map(({ attribute }) => attribute)).to.eql(['material']);
    expect(part.problems[0].message).to.contain('It has "Sole", "Laces".');
    part.material = 'Laces';
    await viewer.rendered();
    expect(part.problems).to.eql([]);
    part.position = [0, 1, 0];
    await viewer.rendered();
    expect(part.problems[0].message).to.contain('cannot move alone');
  });
});

describe('a linkage', () => {
  const LINKS = `<scene-part name="B" pivot="0 0 0" rotation="0 0 90">
    <scene-part name="C" pivot="0.75 0 0" rotation="0 0 90"><scene-label>C</scene-label></scene-part>
  </scene-part>`;
  function labelPixel(viewer) {
    const [box, label] = [viewer, viewer.querySelector('scene-label')].map((each) => each.getBoundingClientRect());
    return [label.x + label.width / 2 - box.x, label.y + label.height / 2 - box.y];
  }

  for (const isChain of [false, true])
    it(`turns each link about its pivot, where the file has them ${isChain ? 'nested' : 'side by side'}`, async () => {
      const [viewer, , outer] = await scene(arm(isChain), LINKS);
      expect(await partsAt(viewer, [0, 0], [0, 0.75], [-0.75, 0.75], [1.5, 0])).to.eql(['A', 'B', 'C', undefined]);
      expectNear((await viewer.pick(...flatPixel([-0.75, 0.75]))).modelPosition, [1.5, 0, 0.25], 0.03);
      for (const format of ['glb', 'stl']) {
        const { min, max } = (await exported(viewer, format)).bounds;
        expectNear([...min, ...max], [-1, -0.25, -0.25, 0.25, 1, 0.25], 1e-5);
      }
      expectSamePicture(pixelsOf(viewer), pixelsOf(await show(viewer.toHTML())));
      const before = labelPixel(viewer);
      outer.rotation = [0, 0, 0];
      await viewer.rendered();
      expect(await partsAt(viewer, [0.75, 0], [0.75, 0.75])).to.eql(['B', 'C']);
      expectNear(labelPixel(viewer), [before[0] + 75, before[1]], 1);
    });

  it('carries an inner part that says nothing, through a later tag and with the outer one hidden', async () => {
    const [viewer] = await scene(
      arm(false),
      `<scene-part name="B" hidden pivot="0 0 0"><scene-part name="C"><scene-label>C</scene-label></scene-part>
        <scene-part material="Sole" color="red"></scene-part></scene-part>
      <scene-part name="B" rotation="0 0 90"></scene-part>`,
    );
    expect(await partsAt(viewer, [0, 0], [0, 0.75], [0, 1.5])).to.eql(['A', undefined, 'C']);
    expect(viewer.querySelector('scene-label').checkVisibility({ visibilityProperty: true })).to.equal(true);
    expectNear(labelPixel(viewer)[0], 100, 1);
  });

  it('has an automatic camera back away from a part that swings out', async () => {
    const viewer = await show(
      `<mesh-viewer src="${arm(false)}"><scene-part name="C" pivot="1.5 -1 0"><scene-label>C</scene-label></scene-part></mesh-viewer>`,
    );
    viewer.firstElementChild.edit('rotation', [0, 0, -150], false);
    await cameraAtRest(viewer);
    await viewer.rendered();
    const pixels = pixelsOf(viewer);
    const rim = Array.from({ length: SIZE }, (_, i) => [
      [i, 0],
      [i, SIZE - 1],
      [0, i],
      [SIZE - 1, i],
    ]).flat();
    expect(rim.filter((point) => pixels.at(...point)[3])).to.eql([]);
    const { x, y } = viewer.querySelector('scene-label').getBoundingClientRect();
    const corner = viewer.getBoundingClientRect();
    expectNear([x - corner.x, y - corner.y], [SIZE / 2, SIZE / 2], SIZE / 2);
  });

  it('keeps a pivot with its part through explode', async () => {
    const [viewer] = await scene(
      arm(false),
      '<scene-part name="C" pivot="1 0 0" rotation="0 0 90"></scene-part>',
      'explode="0.5"',
    );
    expect(await partsAt(viewer, [1.375, 0.5], [-0.375, 0])).to.eql(['C', 'A']);
  });

  it('follows values that are laid over attributes which it does not have', async () => {
    const [viewer, , part] = await scene(arm(false), '<scene-part name="C" pivot="0 0 0"></scene-part>');
    const lay = (values) => {
      for (const [name, value] of Object.entries(values)) {
        part.layers.override(name, value);
        part.paramChanged(name, true);
      }
      return viewer.rendered();
    };
    await lay({ rotation: [0, 0, 90], color: '#00f', opacity: 0.5 });
    expectNear(colorsAt(viewer, [0, 1.5], [1.5, 0]).flat(), [0, 0, 255, 128, ...NOTHING], 2);
    const { uploads, links } = await counted(() =>
      lay({ rotation: [0, 0, 45], position: [0.1, 0, 0], color: '#0f0', opacity: 0.7 }),
    );
    expect([uploads, links]).to.eql([0, 0]);
    await lay({ position: undefined, rotation: undefined, color: undefined, opacity: undefined });
    expect(colorsAt(viewer, [0, 1.5], [1.5, 0])).to.eql([NOTHING, WHITE]);
  });
});

describe('buttons on a control', () => {
  async function radiosOf(control) {
    await until(() => control.shadowRoot?.querySelector('[type=radio]'));
    return [...control.shadowRoot.querySelectorAll('[role=radiogroup] [type=radio]')];
  }
  const chosen = (radios) => radios.filter(({ checked }) => checked).map(({ ariaLabel }) => ariaLabel);

  it('recolours a material by mouse and by arrow key, and follows its attribute', async () => {
    const [viewer, , part] = await scene(
      shoe(ONE),
      '<scene-part id="laces" material="Laces" color="#f00"></scene-part>',
      '',
      '<scene-control for="laces" name="color" buttons options="red; Grass: #0f0; blue"></scene-control>',
    );
    const radios = await radiosOf(viewer.nextElementSibling);
    const changes = record(viewer.parentElement, 'change');
    expect(chosen(radios)).to.eql(['red']);
    expect(getComputedStyle(radios[1].previousElementSibling).backgroundColor).to.equal('rgb(0, 255, 0)');
    await click(radios[1], 8, 8);
    await viewer.rendered();
    expect(colorsAt(viewer, [0.5, 0])).to.eql([GREEN]);
    radios[1].focus();
    await sendKeys({ press: 'ArrowRight' });
    await viewer.rendered();
    expect(colorsAt(viewer, [0.5, 0])).to.eql([BLUE]);
    expect(changes.length).to.equal(2);
    part.color = 'pink';
    await until(() => !chosen(radios).length);
  });

  it('offers the variants of a model', async () => {
    const [viewer, mesh] = await scene(
      '/raw/demo/models/lamp.glb',
      '',
      'variant="Teal"',
      '<scene-control for="mesh" name="variant" buttons></scene-control>',
    );
    const control = viewer.nextElementSibling;
    await until(() => control.shadowRoot?.querySelectorAll('[type=radio]').length === 3);
    const radios = await radiosOf(control);
    expect(chosen(radios)).to.eql(['Teal']);
    radios[2].click();
    expect(mesh.variant).to.equal('Brass');
  });

  for (const [value, options, color] of [
    ['#f00', 'red; blue', '=c'],
    ["='red'", 'red; blue', '=c'],
    ['0', '0; Full: 255', '=rgb(255 - c, 0, c)'],
  ])
    it(`sets a variable that starts as ${value}`, async () => {
      const [viewer] = await scene(
        shoe(ONE),
        `<scene-var name="c" value="${value}"></scene-var><scene-part material="Laces" color="${color}"></scene-part>`,
        '',
        `<scene-control name="c" buttons options="${options}"></scene-control>`,
      );
      const radios = await radiosOf(viewer.nextElementSibling);
      expect(radios[0].checked).to.equal(true);
      radios[1].click();
      await viewer.rendered();
      expect(colorsAt(viewer, [0.5, 0])).to.eql([BLUE]);
      expect(radios.map(({ checked }) => checked)).to.eql([false, true]);
    });

  it('makes a menu of options alone, and tells of one that the attribute cannot take', async () => {
    const [viewer, mesh] = await scene(
      shoe(ONE),
      '',
      '',
      '<scene-control for="mesh" name="opacity" options="Solid: 1; half; Faint: 0.2"></scene-control>',
    );
    const control = viewer.nextElementSibling;
    await until(() => control.shadowRoot?.querySelector('select'));
    const menu = control.shadowRoot.querySelector('select');
    expect([...menu.options].map(({ text }) => text)).to.eql(['Solid', 'Faint']);
    expect(control.problems.map(({ attribute }) => attribute)).to.eql(['options']);
    menu.selectedIndex = 1;
    menu.dispatchEvent(new Event('change'));
    expect(mesh.opacity).to.equal(0.2);
  });
});
