import { gltfUrl, SQUARE } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, openPage, rejectionOf, show, until } from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';
import { WIDE } from './support/panel.js';

const pictureOf = async (viewer, options) => pixelsOf(await createImageBitmap(await viewer.toBlob(options)));
const isRed = ([red, green, blue]) => red > 200 && green < 60 && blue < 60;
const isGreen = ([red, green, blue]) => green > 200 && red < 60 && blue < 60;
const isBlue = ([red, green, blue]) => blue > 200 && red < 60 && green < 60;
const edgesOf = ({ left, top, right, bottom }) => [left, top, right, bottom];

/** A part of a large picture, which would be slow to go through whole. */
const crop = async (blob, ...box) => pixelsOf(await createImageBitmap(blob, ...box));

/** Where an element lies in a viewer, in CSS pixels. */
function placeIn(viewer, element) {
  const [outer, { left, top, right, bottom }] = [viewer, element].map((each) => each.getBoundingClientRect());
  return [left - outer.left, top - outer.top, right - outer.left, bottom - outer.top];
}

const BOX = '<scene-box color="red" shading="unlit"></scene-box>';

describe('toBlob()', () => {
  it('is see-through, or has the background that is asked for behind it', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} style="--paper: rgb(0 0 255)">
      <scene-plane size="2" rotation="90 0 0" color="red" opacity="0.5" shading="unlit"></scene-plane></scene-viewer>`);
    const bare = await pictureOf(viewer);
    expect(bare.at(5, 5)[3]).to.equal(0);
    const cover = bare.at(90, 105)[3] / 255;
    expect(cover).to.be.closeTo(0.5, 0.01);
    const picture = await pictureOf(viewer, { background: 'var(--paper)' });
    expect(picture.at(5, 5)).to.eql([0, 0, 255, 255]);
    expectNear(picture.at(90, 105), [255 * cover, 0, 255 * (1 - cover), 255], 2);
  });

  it('refuses a background that is no colour, and a size that no canvas has', async () => {
    const viewer = await show('<sphere-viewer></sphere-viewer>');
    expect((await rejectionOf(viewer.toBlob({ background: 'blurple' }))).message).to.include('"blurple" is not');
    for (const size of [{ width: 16385 }, { height: 0 }, { width: NaN }, { width: null }, { width: 9, height: null }])
      expect((await rejectionOf(viewer.toBlob(size))).message).to.include('from 1 to 16384');
  });

  it('refuses a size past the limit of this browser’s canvases, which stay blank in silence', async () => {
    const viewer = await show('<sphere-viewer></sphere-viewer>');
    const { fillRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillRect = function (...rect) {
      if (this.canvas.width * this.canvas.height <= 4096 ** 2) fillRect.apply(this, rect);
    };
    const error = await rejectionOf(viewer.toBlob({ width: 4100 }));
    CanvasRenderingContext2D.prototype.fillRect = fillRect;
    expect(error.message).to.include('4100 × 4100 pixels is too large for this browser');
  });

  it('adds a label unless told not to, at its place on the page, and leaves the page as it was', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>${BOX}
      <scene-label position="1 1 0" style="background: lime; color: blue; border-radius: 0; font: bold 20px sans-serif; text-shadow: none; box-shadow: none">HH</scene-label>
    </scene-viewer>`);
    const label = viewer.querySelector('scene-label');
    const [place, markup] = [placeIn(viewer, label), viewer.outerHTML];
    expect((await pictureOf(viewer, { labels: false })).ink(isGreen).area).to.equal(0);
    const picture = await pictureOf(viewer, { width: 600 });
    const tripled = (lengths) => lengths.map((length) => length * 3);
    expectNear(edgesOf(picture.ink(isGreen)), tripled(place), 2);
    expectNear(picture.ink(isBlue).centre, tripled(flatPixel([1, 1])), 9);

    // A wider picture shows more at the sides, and the label stays with its point.
    const wide = await pictureOf(viewer, { width: 400, height: 200 });
    expectNear(edgesOf(wide.ink(isGreen)), [place[0] + 100, place[1], place[2] + 100, place[3]], 1.5);
    expect([placeIn(viewer, label), viewer.outerHTML]).to.eql([place, markup]);
  });

  it('leaves out a label that is hidden behind something', async () => {
    const label = (z, color) =>
      `<scene-label position="0 ${z / 4} ${z}" occlusion="hide" style="background: ${color}">x</scene-label>`;
    const viewer = await show(`<scene-viewer ${FLAT}>${BOX}${label(-1, 'lime')}${label(1, 'blue')}</scene-viewer>`);
    const picture = await pictureOf(viewer);
    expect(picture.ink(isGreen).area).to.equal(0);
    expect(picture.ink(isBlue).area).to.be.above(100);
  });

  it('adds ticks, a legend in its colours, and dimensions', async () => {
    const viewer = await show(`<scene-viewer up="z" style="width: 400px; height: 300px; color: black">
      <scene-axes box><scene-surface of="x y" range="x: -1..1; y: -1..1" color-by="z" colormap="red, blue" legend="h"></scene-surface></scene-axes>
      <scene-dimension from="-1 -1 2" to="1 1 2"></scene-dimension></scene-viewer>`);
    const [bare, picture] = [await pictureOf(viewer, { labels: false }), await pictureOf(viewer)];
    const shown = (part) =>
      [...viewer.shadowRoot.querySelectorAll(`[part~="${part}"]`)].filter(
        (each) => getComputedStyle(each).visibility === 'visible' && each.getClientRects().length,
      );
    const pixelsIn = (source, element) => {
      const [left, top, right, bottom] = placeIn(viewer, element).map(Math.round);
      const width = right - left;
      return Array.from({ length: width * (bottom - top) }, (_, at) =>
        source.at(left + (at % width), top + at / width),
      );
    };
    for (const part of ['tick', 'dimension']) {
      expect(shown(part), part).to.not.eql([]);
      for (const element of shown(part)) expect(pixelsIn(picture, element)).to.not.eql(pixelsIn(bare, element));
    }
    const legend = pixelsIn(picture, shown('legend')[0]);
    expect([legend.some(isRed), legend.some(isBlue)]).to.eql([true, true]);
  });

  it('has the composition of the screen at 4,000 pixels, with lines in proportion and sharp text', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} style="width: 400px">${BOX}
      <scene-line points="2 -1 0, 2 1 0" color="lime" line-width="3"></scene-line>
      <scene-label position="-2 0 0" style="background: none; color: blue; font: bold 24px sans-serif; text-shadow: none; box-shadow: none">I</scene-label>
    </scene-viewer>`);
    const blob = await viewer.toBlob({ width: 4000 });
    const { width, height } = await createImageBitmap(blob);
    expect([width, height]).to.eql([4000, 2000]);
    const row = await crop(blob, 0, 1000, 4000, 1);
    // One unit is 500 pixels.
    expectNear([row.ink(isRed).left, row.ink(isRed).right], [1750, 2250], 1);
    expectNear([row.ink(isGreen).centre[0], row.ink(isGreen).area], [3000, 30], 1.5);
    const stem = row.ink(isBlue);
    expect(stem.centre[0]).to.be.closeTo(1000, 12);
    expect(stem.area).to.be.within(20, 60);
    // Enlarged text would have edges ten pixels wide.
    expect(row.ink((pixel) => isBlue(pixel) && pixel[3] < 255).area).to.be.below(2.5);
  });

  it('is drawn in tiles past the largest picture of the device, with no seam', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-polygon points="-250 -2 0, 250 -2 0, 250 2 0" color="red" shading="unlit"></scene-polygon></scene-viewer>`);
    // One unit is 25 pixels, so the wedge runs from 250 to 12,750 and rises by a pixel in 125.
    const picture = await pictureOf(viewer, { width: 13000, height: 100 });
    for (let x = 300; x < 12700; x++) {
      let covered = 0;
      for (let y = 0; y < 100; y++) covered += picture.data[(y * 13000 + x) * 4 + 3] / 255;
      if (Math.abs(covered - (x + 0.5 - 250) / 125) > 0.6) expect.fail(`column ${x} is ${covered} high`);
    }
  });

  const glass = gltfUrl({
    meshes: [{ ...SQUARE, material: 0 }],
    materials: [
      {
        pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 },
        extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
      },
    ],
  });
  for (const [what, attributes, tags] of [
    ['sky', 'environment="studio" skybox', '<scene-sphere radius="0.06" metalness="1" roughness="0.3"></scene-sphere>'],
    ['ground shadow', 'ground-shadow', '<scene-box size="0.2 0.02 0.2"></scene-box>'],
    [
      'glass',
      '',
      `<scene-sphere radius="0.04"></scene-sphere><scene-mesh src="${glass}" position="0 0 0.05" scale="0.06"></scene-mesh>`,
    ],
  ]) {
    it(`gives tiles the ${what} of the whole`, async () => {
      const viewer = await show(
        `<scene-viewer camera-position="0 1.5 4" camera-target="0 0 0" fov="2" ${attributes}>${tags}</scene-viewer>`,
      );
      // The second is two tiles that meet in its middle, where it shows what the first does.
      const small = await pictureOf(viewer, { width: 600, height: 60 });
      const middle = await crop(await viewer.toBlob({ width: 8192, height: 60 }), 3796, 0, 600, 60);
      expect(small.ink().area).to.be.above(500);
      expect(difference(small, middle, 4)).to.be.below(0.005);
    });
  }

  it('centres a figure that an open panel has pushed aside', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} ${WIDE} panel>${BOX}
      <scene-label position="0 1 0" style="background: lime">x</scene-label></scene-viewer>`);
    await until(() => pixelsOf(viewer).ink(isRed).centre[0] < 340);
    const picture = await pictureOf(viewer, { width: 380 });
    expectNear([picture.ink(isRed).centre[0], picture.ink(isGreen).centre[0]], [190, 190], 1.5);
  });

  it('works under a strict content policy, as the other exports do', async () => {
    const page = await openPage(
      `<script type="module" src="/raw/dist/meshlight.js"></script>
      <scene-viewer ${FLAT}>${BOX}<scene-point position="1 1 0" color="blue" label="A"></scene-point></scene-viewer>`,
      "default-src 'self'",
    );
    await page.customElements.whenDefined('scene-viewer');
    const viewer = page.document.querySelector('scene-viewer');
    const [bare, picture] = [await pictureOf(viewer, { labels: false }), await pictureOf(viewer)];
    expect(picture.at()).to.eql([255, 0, 0, 255]);
    expect(picture.ink().area).to.be.above(bare.ink().area + 10);
    expect((await viewer.toModel('glb')).size).to.be.above(500);
    expect((await viewer.toVideo({ duration: 0.1 })).size).to.be.above(500);
  });
});
