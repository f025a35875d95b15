import { FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, meshlight, show } from './support/page.js';
import { imageUrl, pixelsOf } from './support/pixels.js';

const CASES = '/file/test/fixtures/failing-cases';
const dataUrl = (bytes) => `data:;base64,${btoa(String.fromCharCode(...bytes))}`;

/** Blue and red columns by turns, one texel wide. */
const stripes = (width) =>
  imageUrl(width, 1, (context) => {
    for (let x = 0; x < width; x++) ((context.fillStyle = x % 2 ? 'red' : 'blue'), context.fillRect(x, 0, 1, 1));
  });

/** A quad of 100 × 100 pixels, across which u runs from `from` to `to`. */
async function quadWith(uri, sampler, [from, to]) {
  const corners = [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ];
  const data = Float32Array.from(corners.flatMap(([x, y]) => [x, y, 0, x < 0 ? from : to, 0.5]));
  const accessor = (type, byteOffset) => ({ bufferView: 0, componentType: 5126, count: 4, type, byteOffset });
  const json = {
    asset: { version: '2.0' },
    buffers: [{ uri: dataUrl(new Uint8Array(data.buffer)), byteLength: 80 }],
    bufferViews: [{ buffer: 0, byteLength: 80, byteStride: 20 }],
    accessors: [accessor('VEC3', 0), accessor('VEC2', 12)],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [sampler],
    images: [{ uri }],
  };
  const src = URL.createObjectURL(new Blob([JSON.stringify(json)]));
  const picture = pixelsOf(
    await show(`<scene-viewer ${FLAT}><scene-mesh src="${src}" shading="unlit"></scene-mesh></scene-viewer>`),
  );
  return Array.from({ length: 100 }, (_, x) => picture.at(50 + x, 100));
}

describe('textures', () => {
  const NEAREST = { magFilter: 9728, minFilter: 9728 };
  const wraps = {
    repeat: [10497, (texel, width) => texel % width],
    mirror: [33648, (texel, width) => (texel < width ? texel : 2 * width - 1 - texel)],
    clamp: [33071, (texel, width) => Math.min(texel, width - 1)],
  };
  for (const [name, [wrapS, wrap]] of Object.entries(wraps)) {
    it(`that are NEAREST keep each texel of an odd size, and ${name}`, async () => {
      const width = 602;
      const row = await quadWith(stripes(width), { ...NEAREST, wrapS }, [(width - 5) / width, (width + 5) / width]);
      const expected = row.map((_, x) =>
        wrap(width - 5 + Math.floor(x / 10), width) % 2 ? [255, 0, 0, 255] : [0, 0, 255, 255],
      );
      expect(row).to.eql(expected);
    });
  }

  it('follow minFilter', async () => {
    const isMixed = ([red, , blue]) => red > 0 && blue > 0;
    expect((await quadWith(stripes(512), { minFilter: 9728 }, [0, 1])).filter(isMixed).length).to.equal(0);
    expect((await quadWith(stripes(512), { minFilter: 9987 }, [0, 1])).filter(isMixed).length).to.equal(100);
  });

  it('keep all of 3,000 texels, on screen and in a GLB export', async () => {
    const row = await quadWith(stripes(3000), { minFilter: 9729 }, [1500 / 3000, 1504 / 3000]);
    // Each texel is 25 pixels wide, and has its own colour in its middle.
    expectNear(
      [12, 37, 62, 87].flatMap((x) => [row[x][0], row[x][2]]),
      [0, 255, 255, 0, 0, 255, 255, 0],
      2,
    );

    const viewer = await show(`<sphere-viewer texture="${stripes(3000)}"></sphere-viewer>`);
    const { materials } = await meshlight.parseModel(await (await viewer.toModel('glb')).arrayBuffer());
    const image = await createImageBitmap(new Blob([materials[0].maps.color.image.bytes]));
    const context = Object.assign(document.createElement('canvas'), { width: 3000, height: 1 }).getContext('2d');
    context.drawImage(image, 0, 0);
    const reds = context.getImageData(0, 0, 3000, 1).data.filter((_, at) => at % 4 === 0);
    expect([image.width, reds.every((red, x) => red === (x % 2) * 255)]).to.eql([3000, true]);
  });

  const colors = {
    [`src="${CASES}/mtl/tga/model.obj"`]: [180, 60, 150],
    [`src="${CASES}/mtl/no-usemtl/model.obj"`]: [30, 160, 90],
    [`src="${CASES}/mtl/no-usemtl/model.obj" texture="${CASES}/mtl/tga/skin.tga"`]: [180, 60, 150],
  };
  for (const [attributes, color] of Object.entries(colors)) {
    it(attributes.replaceAll(CASES, ''), async () => {
      expectNear(pixelsOf(await show(`<mesh-viewer ${attributes} shading="unlit"></mesh-viewer>`)).at(), color, 1);
    });
  }

  it('show alone on an OBJ file that also has vertex colours', async () => {
    const library = `${location.origin}${CASES}/mtl/no-usemtl/model.mtl`;
    const text = `mtllib ${library}\nv -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n`;
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-mesh src="data:,${encodeURIComponent(text)}" shading="unlit"></scene-mesh></scene-viewer>`,
    );
    expectNear(pixelsOf(viewer).at(...flatPixel([0, 0])), [30, 160, 90], 1);
  });
});
