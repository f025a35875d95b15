import { Box3, Raycaster, Vector3 } from 'three';
import { USDLoader } from 'three/addons/loaders/USDLoader.js';
import { CUBE, gltfUrl, SQUARE } from './support/gltf.js';
import { expect, expectNear, meshlight, record, rejectionOf, show } from './support/page.js';
import { quarters } from './support/pixels.js';

const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const toByte = (value) => 255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** The names of an archive's files, each of which must be stored, and start at a multiple of 64 bytes. */
function namesIn(bytes) {
  const view = new DataView(bytes);
  const names = [];
  for (let at = 0; view.getUint32(at, true) === 0x04034b50;) {
    const [nameLength, extraLength] = [view.getUint16(at + 26, true), view.getUint16(at + 28, true)];
    const start = at + 30 + nameLength + extraLength;
    expect([view.getUint16(at + 8, true), start % 64]).to.eql([0, 0]);
    names.push(new TextDecoder().decode(bytes.slice(at + 30, at + 30 + nameLength)));
    at = start + view.getUint32(at + 18, true);
  }
  return names;
}

/** The USDZ of some markup, as three.js reads it. */
async function usdzOf(markup) {
  const viewer = typeof markup === 'string' ? await show(markup) : markup;
  const heard = record(viewer, 'warning');
  const blob = await viewer.toModel('usdz');
  expect(blob.type).to.equal('model/vnd.usdz+zip');
  const bytes = await blob.arrayBuffer();
  const scene = await new Promise((resolve, reject) => new USDLoader().parse(bytes, '', resolve, reject));
  scene.updateWorldMatrix(true, true);
  const meshes = scene.getObjectsByProperty('isMesh', true);
  return { scene, meshes, names: namesIn(bytes), warning: JSON.stringify(heard.map((each) => each.detail ?? each)) };
}

function boundsOf(object) {
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max];
}

/** The nearest front of a face along z, from the side that `side` names. */
const hitAt = (scene, x, y, side = 1) =>
  new Raycaster(new Vector3(x, y, 50 * side), new Vector3(0, 0, -side)).intersectObject(scene)[0];

/** The bytes of the texel that shows there. */
function texelAt(scene, x, y, side = 1, slot = 'map') {
  const { object, uv } = hitAt(scene, x, y, side);
  const map = object.material[slot];
  const { width, height } = map.image;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.drawImage(map.image, 0, 0);
  return [...context.getImageData(Math.floor(uv.x * width), Math.floor((1 - uv.y) * height), 1, 1).data];
}

const square = (material, more = {}, streams = {}) =>
  `<mesh-viewer src="${gltfUrl({
    meshes: [{ ...SQUARE, ...streams, material: 0 }],
    materials: [material],
    images: [{ uri: quarters(16, 16) }],
    textures: [{ source: 0 }],
    ...more,
  })}"></mesh-viewer>`;

describe('toModel("usdz")', () => {
  it('writes the shown parts in metres with y up, on the floor, and each mesh once', async () => {
    const src = gltfUrl({
      meshes: [{ ...CUBE, material: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.5, 0.25, 0, 1], roughnessFactor: 0.3 } }],
      nodes: [
        { name: 'Engine', children: [1, 2, 3, 4], translation: [1e7, 0, 5] },
        { name: 'Left', mesh: 0, translation: [-10, 0, 0], scale: [1, 2, 3] },
        { name: '2 "odd" @names', mesh: 0, translation: [10, 0, 0] },
        { name: 'Mirrored', mesh: 0, scale: [-1, 1, 1] },
        { name: 'Cover', mesh: 0, translation: [50, 0, 0] },
      ],
    });
    const { scene, meshes, names } = await usdzOf(`<mesh-viewer src="${src}" units="mm" up="z">
      <scene-part name="Cover" hidden></scene-part><scene-part name="Left" color="#0f0" opacity="0.5"></scene-part>
    </mesh-viewer>`);
    expectNear(boundsOf(scene), [-0.011, 0, -0.002, 0.011, 0.006, 0.002], 1e-8);
    expect(meshes.map(({ name }) => name)).to.eql(['Left', '_2_odd_names', 'Mirrored']);
    const [left, right] = meshes.map(({ material }) => material);
    expectNear([...left.color, left.opacity], [0, 1, 0, 0.5], 1e-6);
    expectNear([right.metalness, right.roughness, right.opacity], [1, 0.3, 1], 1e-6);
    expectNear(hitAt(scene, 0.0002, 0.0031).point.z, 0.001, 1e-8);
    expect(names[0]).to.equal('model.usda');
    expect(names.length).to.be.at.most(4);
  });

  it('stores the copies of a repeat once, and gives backs only to faces whose backs show', async () => {
    const { scene, meshes, names } = await usdzOf(`<scene-viewer>
      <scene-repeat range="i: 1..5"><scene-box position="=(2 * i, 0, 0)"></scene-box></scene-repeat></scene-viewer>`);
    expect([meshes.length, names.length]).to.eql([5, 2]);
    const { index, attributes } = meshes[0].geometry;
    expect((index ?? attributes.position).count).to.equal(36);
    expect(hitAt(scene, 0.1, 0.3)).to.exist;
    const sides = async (doubleSided) => {
      const { scene } = await usdzOf(square({ doubleSided }));
      return [1, -1].map((side) => hitAt(scene, 0.2, 0.5, side)?.normal.z);
    };
    expect(await sides(true)).to.eql([1, -1]);
    expect(await sides(false)).to.eql([1, undefined]);
  });

  it('works a colour and a transform into a texture and its coordinates', async () => {
    const extensions = { KHR_texture_transform: { offset: [0, 0.5], scale: [1, 0.5] } };
    const plain = await usdzOf(square({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }));
    expect(texelAt(plain.scene, -0.5, 1.6)).to.eql([255, 0, 0, 255]);
    expect(texelAt(plain.scene, 0.5, 0.4)).to.eql([255, 255, 0, 255]);
    const pbrMetallicRoughness = { baseColorFactor: [0.5, 0.2, 1, 1], baseColorTexture: { index: 0, extensions } };
    const { scene, warning } = await usdzOf(square({ pbrMetallicRoughness, normalTexture: { index: 0 } }));
    expectNear(texelAt(scene, 0.5, 1.6), [toByte(0.5), toByte(0.2), 0, 255], 1);
    expect(warning).to.include('second set of texture coordinates');
  });

  it('keeps the maps of a physical material, and names what it cannot keep', async () => {
    const { scene, meshes, warning } = await usdzOf(
      square({
        pbrMetallicRoughness: {
          metallicRoughnessTexture: { index: 0 },
          roughnessFactor: 0.4,
          baseColorTexture: { index: 0 },
        },
        normalTexture: { index: 0 },
        alphaMode: 'MASK',
        alphaCutoff: 0.3,
        extensions: { KHR_materials_sheen: { sheenColorFactor: [1, 0, 0] } },
      }),
    );
    expect(texelAt(scene, 0.5, 1.6, 1, 'roughnessMap')[1]).to.equal(102);
    expect(texelAt(scene, -0.5, 0.4, 1, 'metalnessMap')[2]).to.equal(255);
    expect(meshes[0].material.normalMap).to.exist;
    expectNear(meshes[0].material.alphaTest, 0.3, 1e-6);
    expect(warning).to.include('The USDZ file leaves out: sheen.');
  });

  it('paints vertex colours into a texture, on both sides', async () => {
    const COLOR_0 = [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1];
    const { scene } = await usdzOf(square({ doubleSided: true }, {}, { COLOR_0 }));
    for (const side of [1, -1]) {
      const [first, second] = [1, -1].map((x) =>
        texelAt(scene, x / 3, 1 - x / 3, side).map((byte) => toLinear(byte / 255)),
      );
      expectNear(first, [1 / 3, 1 / 3, 1 / 3, 1], 0.01);
      expectNear(second, [2 / 3, 1 / 3, 2 / 3, 1], 0.01);
    }
  });

  it('writes a colour map as a texture', async () => {
    const src = gltfUrl({ meshes: [SQUARE] });
    const { scene } = await usdzOf(`<mesh-viewer src="${src}" color-by="x" colormap="#f00, #00f"></mesh-viewer>`);
    expectNear(texelAt(scene, -0.999, 1), [255, 0, 0, 255], 6);
    expectNear(texelAt(scene, 0.999, 1), [0, 0, 255, 255], 6);
    // In a low image, mipmaps would mix in the grey that stands for no value.
    const { width, height } = hitAt(scene, 0.5, 1).object.material.map.image;
    expect(height).to.equal(width);
  });

  it('writes lines and points as solids', async () => {
    const { scene, warning } = await usdzOf(`<scene-viewer>
      <scene-line points="-4 0 0, 4 0 0" color="red"></scene-line>
      <scene-point position="0 6 0" color="blue"></scene-point></scene-viewer>`);
    const [line, point] = [hitAt(scene, 1, 0.001), hitAt(scene, 0.001, 6.002)];
    expect([...line.object.material.emissive, ...point.object.material.emissive]).to.eql([1, 0, 0, 0, 0, 1]);
    expectNear([line.point.z, point.point.z], [0.02, 0.08], 0.01);
    expect(warning).to.include('widths of lines');
  });

  it('refuses a scene with nothing, or with too much', async () => {
    const viewer = await show('<mesh-viewer></mesh-viewer>');
    expect((await rejectionOf(viewer.toModel('usdz'))).message).to.include('nothing to write');
    const indices = new Uint32Array(3_000_003).map((_, at) => Math.min(at, 2));
    viewer.mesh = meshlight.Mesh.from({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices });
    expect((await rejectionOf(viewer.toModel('usdz'))).message).to.include('at most 1000000');
  });
});
