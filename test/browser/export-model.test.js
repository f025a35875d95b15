import { Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { CUBE, fileUrl, gltfUrl, SQUARE, unlit } from './support/gltf.js';
import { decode, FLAT } from './support/maths.js';
import { add, expect, expectNear, meshlight, record, rejectionOf, show } from './support/page.js';
import { difference, pixelsOf, quarters } from './support/pixels.js';
import { armFile } from './support/rigs.js';

/** A viewer's GLB, which has passed Khronos's validator, as three.js reads it. */
async function glbOf(viewer) {
  const blob = await viewer.toModel('glb');
  expect(blob.type).to.equal('model/gltf-binary');
  const bytes = await blob.arrayBuffer();
  const { issues } = await (await fetch('/validate', { method: 'POST', body: bytes })).json();
  expect(issues.messages.filter(({ severity }) => severity === 0)).to.eql([]);
  const { scene, parser } = await new GLTFLoader().parseAsync(bytes, '');
  return { scene, json: parser.json, url: URL.createObjectURL(blob) };
}

function boundsOf(object) {
  object.updateWorldMatrix(true, true);
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max];
}

/** A viewer's STL as three.js reads it: its bounds, and its volume, which is negative where faces look inwards. */
async function stlOf(viewer) {
  const bytes = await (await viewer.toModel('stl')).arrayBuffer();
  const { position, normal } = new STLLoader().parse(bytes).attributes;
  let volume = 0;
  for (let first = 0; first < position.count; first += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(position, first + corner));
    volume += a.dot(b.clone().cross(c)) / 6;
    const face = b.sub(a).cross(c.sub(a));
    if (face.length() > 1e-6 && face.normalize().dot(new Vector3().fromBufferAttribute(normal, first)) < 0.99)
      expect.fail(`the normal of triangle ${first / 3} is not that of its corners`);
  }
  const { min, max } = new Box3().setFromBufferAttribute(position);
  return { volume, bounds: [...min, ...max], bytes };
}

/** The picture of a scene, and of its GLB shown in its place. */
async function expectRoundTrip(tags, attributes = FLAT, tolerance = 3) {
  const viewer = await show(`<scene-viewer ${attributes}>${tags}</scene-viewer>`);
  const glb = await glbOf(viewer);
  const copy = await show(`<scene-viewer ${attributes}><scene-mesh src="${glb.url}"></scene-mesh></scene-viewer>`);
  expect(pixelsOf(viewer).ink().area).to.be.above(1500);
  expect(difference(pixelsOf(viewer), pixelsOf(copy), tolerance)).to.be.below(0.005);
  return glb;
}

const ASSEMBLY = {
  meshes: [{ ...CUBE, material: 0 }],
  materials: [{ name: 'Steel', pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0.5, 1] } }],
  nodes: [
    { name: 'Engine', children: [1, 2, 3], translation: [100, 0, 0] },
    { name: 'Left', mesh: 0, translation: [-10, 0, 0] },
    { name: 'Right', mesh: 0, translation: [10, 0, 0], scale: [-1, 1, 1] },
    { name: 'Cover', mesh: 0 },
  ],
};

describe('toModel("glb")', () => {
  it('has shapes in world units, with their names and materials', async () => {
    const viewer = await show(`<scene-viewer><scene-group position="0 2 0" scale="2">
      <scene-box id="crate" size="1 2 3" position="1 0 0" color="#ff8000" metalness="0.25" roughness="0.75" opacity="0.5"></scene-box>
      <scene-sphere hidden></scene-sphere></scene-group></scene-viewer>`);
    const warnings = record(viewer, 'warning');
    const { scene } = await glbOf(viewer);
    expect(scene.children.map(({ name }) => name)).to.eql(['crate']);
    expectNear(boundsOf(scene), [1, 0, -3, 3, 4, 3], 1e-5);
    const { color, metalness, roughness, opacity, transparent } = scene.children[0].material;
    expectNear([...color, metalness, roughness, opacity], [1, decode(128), 0, 0.25, 0.75, 0.5], 1e-3);
    expect([transparent, warnings]).to.eql([true, []]);
  });

  it('keeps the tree of parts in the model’s own units, as they are moved, coloured and hidden', async () => {
    const viewer = await show(`<mesh-viewer src="${gltfUrl(ASSEMBLY)}" explode="1">
      <scene-part name="Cover" hidden></scene-part><scene-part name="Left" color="red"></scene-part></mesh-viewer>`);
    const { scene, json, url } = await glbOf(viewer);
    const [left, right] = ['Left', 'Right'].map((name) => scene.getObjectByName(name));
    expectNear(boundsOf(left), [79, -1, -1, 81, 1, 1], 1e-4);
    expectNear(boundsOf(right), [119, -1, -1, 121, 1, 1], 1e-4);
    expect([[...left.material.color], right.material.name]).to.eql([[1, 0, 0], 'Steel']);
    expect(new Set(json.meshes.map(({ primitives }) => primitives[0].attributes.POSITION)).size).to.equal(1);
    const copy = await show(`<mesh-viewer src="${url}"></mesh-viewer>`);
    expect(copy.parts.map(({ path }) => path)).to.eql(['Engine/Left', 'Engine/Right']);
  });

  it('is in metres with y up, wherever the unit or the up axis is known', async () => {
    // The 3MF file states millimetres and z up. The OBJ file has the same kind of numbers, and states neither.
    const part = 'src="/file/test/fixtures/failing-cases/3mf/slicer-project.3mf"';
    const plain = 'src="data:,v 121 120 0%0Av 127 126 0%0Av 127 126 6%0Af 1 2 3%0A"';
    const [asWritten, turned] = [
      [121, 120, 0, 127, 126, 6],
      [121, 0, -126, 127, 6, -120],
    ];
    const cases = [
      [`<mesh-viewer ${part}></mesh-viewer>`, turned, 0.001],
      [`<mesh-viewer ${part} up="y" units="in"></mesh-viewer>`, asWritten, 0.0254],
      [`<mesh-viewer ${plain}></mesh-viewer>`, asWritten, 1],
      [`<mesh-viewer ${plain} up="z" units="cm"></mesh-viewer>`, turned, 0.01],
      [`<scene-viewer><scene-mesh ${part}></scene-mesh></scene-viewer>`, turned, 0.001],
      [`<scene-viewer><scene-mesh ${part} scale="0.001"></scene-mesh></scene-viewer>`, turned, 0.001],
      [`<scene-viewer up="z"><scene-mesh ${part}></scene-mesh></scene-viewer>`, turned, 0.001],
      [`<scene-viewer up="z"><scene-mesh ${plain}></scene-mesh></scene-viewer>`, turned, 1],
    ];
    for (const [markup, bounds, metres] of cases) {
      const { scene } = await glbOf(await show(markup));
      expectNear(
        boundsOf(scene).map((value) => value / metres),
        bounds,
        1e-4,
      );
    }
  });

  it('keeps a far point cloud in its place, with bounds and parts that agree', async () => {
    const viewer = await show('<mesh-viewer src="data:,v 665171 5648340 233%0Av 665173 5648344 235%0A"></mesh-viewer>');
    const copy = await show(`<mesh-viewer src="${(await glbOf(viewer)).url}"></mesh-viewer>`);
    for (const { min, max } of [copy.measure(), ...copy.parts])
      expectNear([...min, ...max], [665171, 5648340, 233, 665173, 5648344, 235], 1e-6);
  });

  it('keeps the colour of texels of alpha 0, which an opaque material shows', async () => {
    const src = '/file/test/fixtures/failing-cases/gltf/opaque-alpha0-tga.gltf';
    const { url } = await glbOf(await show(`<mesh-viewer src="${src}"></mesh-viewer>`));
    const picture = pixelsOf(await show(`<mesh-viewer src="${url}"></mesh-viewer>`));
    expectNear(picture.at(picture.width / 2, picture.height / 2), [200, 120, 40, 255], 1);
  });

  it('joins a colour map and an opacity map into one image', async () => {
    await expectRoundTrip(
      '<scene-mesh src="/file/test/fixtures/failing-cases/mtl/map-d/model.obj" shading="unlit"></scene-mesh>',
    );
  });

  it('has the pose of the moment, and says that the clips and the skin are left out', async () => {
    const viewer = await show(
      `<mesh-viewer src="${fileUrl(armFile())}" animation="Bend" time="1" paused></mesh-viewer>`,
    );
    // The far corners, (1, ±0.25) from the elbow, have turned by 45°.
    const reach = 1.25 * Math.SQRT1_2;
    const warnings = record(viewer, 'warning');
    expectNear(boundsOf((await glbOf(viewer)).scene), [-1, -0.25, 0, 0.5 + reach, reach, 0], 1e-4);
    expect(warnings[0].message).to.match(/leaves out: animation clips.*; skins/);
  });

  it('keeps a texture the right way up, with its transform', async () => {
    const transform = { offset: [0.25, 0.1], rotation: 0.5, scale: [2, 1] };
    const url = gltfUrl({
      meshes: [{ ...SQUARE, material: 0 }],
      materials: [unlit([1, 1, 1, 1], {}, { index: 0, extensions: { KHR_texture_transform: transform } })],
      textures: [{ source: 0 }],
      images: [{ uri: quarters(16, 16) }],
    });
    const { scene } = await expectRoundTrip(`<scene-mesh src="${url}"></scene-mesh>`);
    const { map } = scene.getObjectByProperty('isMesh', true).material;
    expect(pixelsOf(map.image).at(2, 2)).to.eql([255, 0, 0, 255]);
    expectNear([...map.offset, map.rotation, ...map.repeat], [0.25, 0.1, 0.5, 2, 1], 1e-5);
    await expectRoundTrip(`<scene-sphere texture="${quarters(16, 16)}" shading="unlit"></scene-sphere>`);
  });

  it('keeps a colour map, as a texture that is looked up for each pixel', async () => {
    const { scene } = await expectRoundTrip(`<scene-surface of="0" range="x: -1..1; y: -1..1" segments="2"
      color-by="x" colormap="red, lime, blue, white" shading="unlit"></scene-surface>`);
    const { material, geometry } = scene.children[0];
    const [{ position, uv }, image] = [geometry.attributes, pixelsOf(material.map.image)];
    for (let at = 0; at < position.count; at++) {
      const color = { '-1': [255, 0, 0], 0: [0, 128, 128], 1: [255, 255, 255] }[position.getX(at)];
      expectNear(image.at(uv.getX(at) * image.width, uv.getY(at) * image.height), color, 4);
    }
  });

  it('keeps physical materials, and a shear that no node can hold', async () => {
    await expectRoundTrip('<scene-mesh src="/file/demo/models/lamp.glb" fit scale="1.8"></scene-mesh>', FLAT, 6);
    await expectRoundTrip(`<scene-group scale="-2 1 1"><scene-torus radius="0.6" rotation="50 0 30" metalness="1"
      roughness="0.4" color="gold" emissive="#200"></scene-torus></scene-group>`);
  });

  it('is valid for every kind of file and tag, and names what it leaves out', async () => {
    const files = ['crate.obj', 'shell.ply', 'pulley.3mf', 'bracket.stl', 'lorenz.csv'];
    const viewer = await show(`<scene-viewer>
      ${files.map((name) => `<scene-mesh src="/file/demo/models/${name}"></scene-mesh>`).join('')}
      <scene-axes><scene-surface of="sqrt(1 - x² - y²)" range="x: -1..1; y: -1..1" segments="8"></scene-surface>
        <scene-curve of="(cos(t), sin(t), t)" range="t: 0..3" color-by="t"></scene-curve></scene-axes>
      <scene-box scale="1 0 1"></scene-box><scene-cloth segments="4"></scene-cloth><scene-particles count="5"></scene-particles>
      <scene-arrow to="1 2 3" label="a"></scene-arrow><scene-point></scene-point></scene-viewer>`);
    const warnings = record(viewer, 'warning');
    const { scene } = await glbOf(viewer);
    // The 3MF file makes the scene's unit a millimetre.
    expectNear(boundsOf(scene.getObjectByName('arrow')), [0, 0, 0, 0.001, 0.002, 0.003], 1e-9);
    expect(scene.children[0].children.length).to.equal(files.length + 6);
    expect(warnings.length).to.equal(1);
    for (const lost of ['particles', 'axes', 'labels', 'arrowheads']) expect(warnings[0].message).to.include(lost);
  });
});

describe('toModel("stl")', () => {
  it('is wound outwards, also under a negative scale', async () => {
    for (const scale of ['1 1 2', '-1 1 2', '-1 -1 2', '-1 -1 -2']) {
      const viewer = await show(
        `<scene-viewer><scene-box size="1 2 3" position="5 0 0" scale="${scale}"></scene-box></scene-viewer>`,
      );
      const { volume, bounds } = await stlOf(viewer);
      expectNear([volume, ...bounds], [12, 4.5, -1, -3, 5.5, 1, 3], 1e-4);
    }
  });

  it('is wound outwards whichever way a closed plot runs', async () => {
    for (const of of ['(sin(u) cos(v), sin(u) sin(v), cos(u))', '(sin(u) sin(v), sin(u) cos(v), cos(u))']) {
      const viewer = await show(
        `<scene-viewer><scene-surface of="${of}" range="u: 0..pi; v: 0..2pi" segments="40"></scene-surface></scene-viewer>`,
      );
      expect((await stlOf(viewer)).volume).to.be.closeTo((4 * Math.PI) / 3, 0.04);
    }
  });

  it('moves a model at survey coordinates to the origin, and says by how much', async () => {
    const viewer = await show(
      '<mesh-viewer src="/file/test/fixtures/failing-cases/obj/survey-coordinates.obj"></mesh-viewer>',
    );
    const warnings = record(viewer, 'warning');
    const { volume, bounds, bytes } = await stlOf(viewer);
    const origin = /add \((.*)\) to every vertex/.exec(warnings[0].message)[1].split(', ').map(Number);
    expect(volume).to.be.closeTo(0.1, 1e-6);
    expectNear(
      bounds.map((value, at) => value + origin[at % 3]),
      [665171.37, 233.5, 5648340.3, 665172.37, 234, 5648340.9],
      1e-6,
    );
    expect(new TextDecoder().decode(bytes.slice(0, 80))).to.include(origin.join(' '));
  });

  it('has a model’s own units, and reads back closed', async () => {
    const viewer = await show(`<mesh-viewer src="${gltfUrl(ASSEMBLY)}" up="z"></mesh-viewer>`);
    const warnings = record(viewer, 'warning');
    const { volume, bounds, bytes } = await stlOf(viewer);
    expectNear([volume, ...bounds], [24, 89, -1, -1, 111, 1, 1], 1e-3);
    expect(meshlight.measure(await meshlight.parseMesh(bytes))).to.include({ triangles: 36, watertight: true });
    expect(warnings).to.eql([{ message: 'The STL file leaves out: colours and textures.' }]);
  });
});

describe('toModel()', () => {
  it('refuses another format, a scene with no faces, and one whose file is missing', async () => {
    const viewer = await show('<scene-viewer><scene-arrow to="1 0 0"></scene-arrow></scene-viewer>');
    expect((await rejectionOf(viewer.toModel('obj'))).message).to.include('"glb", "stl" or "usdz"');
    expect((await rejectionOf(viewer.toModel('stl'))).message).to.include('no triangles');
    const broken = add(
      '<scene-viewer><scene-box></scene-box><scene-mesh src="/file/none.obj"></scene-mesh></scene-viewer>',
    );
    expect((await rejectionOf(broken.toModel('glb'))).message).to.include('none.obj');
  });
});
