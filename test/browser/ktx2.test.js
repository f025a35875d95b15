import { fileUrl, gltfUrl, SQUARE, unlit } from './support/gltf.js';
import { FLAT } from './support/maths.js';
import { add, expect, expectNear, openPage, record, rejectionOf, show } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

// Red and green above, blue and yellow below, through the Basis Universal encoder. In uastc-alpha the yellow is clear.
const FILES = '/file/test/fixtures/ktx2';
const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 255],
];

function expectQuarters(viewer, colors) {
  const picture = pixelsOf(viewer);
  colors.forEach((color, index) => expectNear(picture.at(75 + (index % 2) * 50, 75 + (index >> 1) * 50), color, 6));
}

const scene = (tag) => `<scene-viewer ${FLAT}>${tag}</scene-viewer>`;
const plane = (url) => scene(`<scene-plane rotation="90 0 0" shading="unlit" texture="${url}"></scene-plane>`);

const model = (uri) =>
  scene(
    `<scene-mesh src="${gltfUrl({
      meshes: [{ ...SQUARE, material: 0 }],
      materials: [unlit([1, 1, 1, 1], { alphaMode: 'MASK' }, { index: 0 })],
      images: [{ uri, name: 'glaze' }],
      textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
      extensionsUsed: ['KHR_texture_basisu'],
      extensionsRequired: ['KHR_texture_basisu'],
    })}"></scene-mesh>`,
  );

const bytesOf = async (name) => new Uint8Array(await (await fetch(`${FILES}/${name}.ktx2`)).arrayBuffer());
const dataUri = (bytes) => `data:image/ktx2;base64,${btoa(String.fromCharCode(...bytes))}`;

describe('KTX2', () => {
  it('is a texture, whichever way up it is stored', async () => {
    for (const name of ['etc1s', 'bottom-up'])
      expectQuarters(await show(plane(`${FILES}/${name}.ktx2`)), [RED, GREEN, BLUE, YELLOW]);
  });

  it('stays compressed on the GPU, with its own mipmaps, and is whole in a GLB export', async () => {
    const { prototype } = WebGL2RenderingContext;
    const { compressedTexSubImage2D } = prototype;
    const sizes = [];
    prototype.compressedTexSubImage2D = function (...values) {
      sizes.push(values.at(-1).length);
      compressedTexSubImage2D.apply(this, values);
    };
    const viewer = await show(model(dataUri(await bytesOf('etc1s')))).finally(() =>
      Object.assign(prototype, { compressedTexSubImage2D }),
    );
    // A block of 4 × 4 texels takes 16 bytes, and the image is 32 texels a side.
    expect(sizes).to.eql([1024, 256, 64, 16, 16, 16]);
    const copy = await show(
      scene(`<scene-mesh src="${URL.createObjectURL(await viewer.toModel('glb'))}"></scene-mesh>`),
    );
    for (const each of [viewer, copy]) expectQuarters(each, [RED, GREEN, BLUE, YELLOW]);
  });

  it('is a glTF map, with its alpha, and no warning', async () => {
    const viewer = add(model(dataUri(await bytesOf('uastc-alpha'))));
    const warnings = record(viewer, 'warning');
    await viewer.rendered();
    expectQuarters(viewer, [RED, GREEN, BLUE, [0, 0, 0, 0]]);
    expect(warnings).to.eql([]);
  });

  it('leaves out a broken map, and names it', async () => {
    const viewer = add(model(dataUri((await bytesOf('etc1s')).subarray(0, 400))));
    const warnings = record(viewer, 'warning');
    await viewer.rendered();
    expectNear(pixelsOf(viewer).at(75, 75), [255, 255, 255, 255], 0);
    expect(warnings.map(({ message }) => message).join()).to.match(/glaze: its KTX2 data is damaged/);
  });

  it('says from the header what it cannot read', async () => {
    const faults = { 12: [43, /only Basis/], 20: [9000, /9000 × 32.*8192/], 36: [6, /cube map/] };
    for (const [at, [value, message]] of Object.entries(faults)) {
      const bytes = await bytesOf('etc1s');
      new DataView(bytes.buffer).setUint32(at, value, true);
      expect((await rejectionOf(show(plane(fileUrl(bytes))))).message).to.match(message);
    }
  });

  it('needs WebAssembly of a policy and nothing else, and says so', async () => {
    const html = `<script type="module" src="/raw/dist/meshlight.js"></script>${plane(`${FILES}/etc1s.ktx2`)}`;
    const outcome = async (scripts) => {
      const page = await openPage(html, `default-src 'self'; worker-src 'none'; script-src 'self' ${scripts}`);
      return page.document
        .querySelector('scene-viewer')
        .rendered()
        .then(
          () => 'shown',
          ({ message }) => message,
        );
    };
    expect(await outcome('')).to.match(/etc1s.ktx2.*Basis Universal.*wasm-unsafe-eval/);
    expect(await outcome(`'wasm-unsafe-eval'`)).to.equal('shown');
  });
});
