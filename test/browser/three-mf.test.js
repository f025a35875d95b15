import { decode, encode, FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, show } from './support/page.js';
import { difference, expectSamePicture, pixelsOf } from './support/pixels.js';

const CASES = '/file/test/fixtures/failing-cases';
const PART = `src="${CASES}/3mf/slicer-project.3mf"`;

const flat = (src, attributes = '') =>
  show(`<scene-viewer ${FLAT}><scene-mesh src="${src}" shading="unlit" ${attributes}></scene-mesh></scene-viewer>`);

describe('a 3MF file', () => {
  it('stands upright, unless `up` says otherwise or the world has z up', async () => {
    const picture = async (markup) => pixelsOf(await show(markup));
    const [auto, z, y] = [
      await picture(`<mesh-viewer ${PART} grid></mesh-viewer>`),
      await picture(`<mesh-viewer ${PART} grid up="z"></mesh-viewer>`),
      await picture(`<mesh-viewer ${PART} grid up="y"></mesh-viewer>`),
    ];
    expectSamePicture(auto, z);
    expect(difference(auto, y, 8)).to.be.above(0.02);
    const inWorld = (up) => picture(`<scene-viewer up="z"><scene-mesh ${PART} ${up}></scene-mesh></scene-viewer>`);
    expectSamePicture(await inWorld(''), await inWorld('up="y"'));
  });

  it('has the hole that its negative volume cuts', async () => {
    const viewer = await flat(`${CASES}/3mf/negative-volume.3mf`, 'up="y" color="red"');
    const picture = pixelsOf(viewer);
    expectNear(picture.at(...flatPixel([0.55, 0])), [255, 0, 0, 255], 0);
    expect(picture.at(...flatPixel([0.45, 0]))[3]).to.equal(0);
    expectNear(viewer.firstElementChild.measure().volume, 8 - 2, 1e-6);
  });

  it('shows a logo on its base colour, and so does its GLB', async () => {
    const viewer = await flat(`${CASES}/3mf/decal.3mf`);
    const copy = await flat(URL.createObjectURL(await viewer.toModel('glb')), 'scale="1000"');
    for (const picture of [pixelsOf(viewer), pixelsOf(copy)]) {
      expectNear(picture.at(...flatPixel([0.8, 0.8])), [255, 255, 0, 255], 1);
      expectNear(picture.at(), [255, 0, 0, 255], 1);
    }
  });

  it('interpolates vertex colours in sRGB, and ends a decal at its border', async () => {
    // The square runs from black to white. A red image of alpha 0.5 covers its upper half.
    const picture = pixelsOf(await flat(`${CASES}/3mf/gradient-decal.3mf`));
    for (const x of [-0.49, 0.01, 0.51]) {
      const grey = (x + 1) / 2;
      expectNear(picture.at(...flatPixel([x, -0.5])), [...Array(3).fill(255 * grey), 255], 2);
      const under = decode(255 * grey) / 2;
      expectNear(picture.at(...flatPixel([x, 0.5])), [encode(under + 0.5), encode(under), encode(under), 255], 2);
    }
  });
});
