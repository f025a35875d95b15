import { FLAT } from './support/maths.js';
import { expect, expectNear, rejectionOf, show } from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';

const SVG = 'image/svg+xml';
const BOX = `<scene-viewer ${FLAT}><scene-box size="2 1 1" position="0.5 0 0" color="red" shading="unlit"></scene-box></scene-viewer>`;
const PLOT = `<scene-viewer up="z" style="width: 420px; height: 300px; font: 14px sans-serif; --meshlight-font: sans-serif">
  <scene-axes box aspect="1" labels="x, y, Potential energy">
    <scene-surface of="x y" range="x: -1..1; y: -1..1" segments="8" color-by="z" legend="Height (m)"></scene-surface>
  </scene-axes>
  <scene-label position="0 0 0" offset="30 -60" leader style="background: gold; border-radius: 4px">a &lt;b> &amp; c</scene-label>
</scene-viewer>`;

async function pixelsOfBlob(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  return pixelsOf(image);
}

describe('toBlob() for a paper', () => {
  it('trims the empty margin, also where it has a background', async () => {
    const viewer = await show(BOX);
    for (const options of [{}, { background: 'white' }, { type: SVG }]) {
      const picture = await pixelsOfBlob(await viewer.toBlob({ crop: true, ...options }));
      expectNear([picture.width, picture.height], [100, 50], options.type ? 2 : 0);
      expectNear(picture.at(2, 2), [255, 0, 0, 255], 0);
    }
  });

  it('writes a JPEG on the page’s colour, and refuses a type that it does not know', async () => {
    const viewer = await show(BOX);
    viewer.parentElement.style.background = 'rgb(0 0 200)';
    const blob = await viewer.toBlob({ type: 'image/jpeg' });
    expect(blob.type).to.equal('image/jpeg');
    const picture = await pixelsOfBlob(blob);
    expectNear([picture.at(5, 5), picture.at(125, 100)].flat(), [0, 0, 200, 255, 255, 0, 0, 255], 4);
    expect((await rejectionOf(viewer.toBlob({ type: 'image/gif' }))).message).to.include('not "image/gif"');
  });

  it('writes an SVG with real text, which looks as the PNG does', async () => {
    const viewer = await show(PLOT);
    const blob = await viewer.toBlob({ type: SVG, background: 'white' });
    expect(blob.type).to.equal(SVG);
    const svg = new DOMParser().parseFromString(await blob.text(), SVG);
    const texts = [...svg.querySelectorAll('text')].map((text) => text.textContent);
    expect(texts).to.include.members(['Potential energy', 'Height (m)', 'a <b> & c', '0.5']);
    expect([svg.querySelectorAll('image').length, svg.querySelectorAll('linearGradient').length]).to.eql([1, 1]);
    const png = await pixelsOfBlob(await viewer.toBlob({ background: 'white' }));
    expect(difference(await pixelsOfBlob(blob), png, 110)).to.be.below(0.006);
  });
});
