import { fileUrl } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, show, warnings } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const isRed = ([red, green]) => red > 200 && green < 60;
const inAxes = (tags, axes = 'range="y: -1..0.5"') =>
  show(`<scene-viewer ${FLAT}><scene-axes color="transparent" ${axes}>${tags}</scene-axes></scene-viewer>`);
const edgesOf = (viewer) => {
  const { top, bottom } = pixelsOf(viewer).ink(isRed);
  return [top, bottom];
};
const SHEET =
  '<scene-surface of="0" range="x: -1..1; y: -1.5..1.5" segments="3" color="red" shading="unlit"></scene-surface>';

describe('the range of axes', () => {
  it('clips surfaces, their lines and curves, unless it has no-clip', async () => {
    const curve =
      '<scene-curve of="(0, t, 0)" range="t: -1.5..1.5" segments="3" color="red" line-width="1"></scene-curve>';
    for (const tag of [
      SHEET,
      SHEET.replace('shading', 'wireframe shading'),
      SHEET.replace('shading', 'opacity="0.9" shading'),
      curve,
    ]) {
      const viewer = await inAxes(tag);
      expectNear(edgesOf(viewer), [75, 150], 1);
      viewer.firstElementChild.noClip = true;
      await viewer.rendered();
      expectNear(edgesOf(viewer), [25, 175], 1);
    }
  });

  it('leaves a smooth edge, and just the area within it', async () => {
    const picture = pixelsOf(await inAxes(SHEET, 'range="y: -1..0.5" rotation="0 0 10"'));
    expectNear(picture.ink().area, 100 * 75, 15);
    const shades = new Set(Array.from({ length: 400 }, (_, at) => picture.at(80 + (at % 20), 66 + at / 20)[3] >> 5));
    expect(shades.size).to.be.at.least(6);
  });

  it('clips one copy of a shape and not another, and never a mark', async () => {
    const box = (x) => `<scene-box position="${x} 0.5 0" size="0.5" color="red" shading="unlit"></scene-box>`;
    const viewer = await inAxes(`${box(-1)}<scene-point position="0 1.5 0" color="red"></scene-point>`);
    viewer.insertAdjacentHTML('beforeend', box(1));
    await viewer.rendered();
    const alphas = [
      [-1, 0.6],
      [-1, 0.4],
      [1, 0.6],
      [0, 1.5],
    ].map((at) => pixelsOf(viewer).at(...flatPixel(at))[3]);
    expect(alphas).to.eql([0, 255, 255, 255]);
    expect(await viewer.pick(...flatPixel([-1, 0.7]))).to.equal(null);
    await viewer.toModel('stl');
    expect(warnings.join()).to.include('the clipping by the axes');
  });
});

describe('lines on a mesh', () => {
  it('leave out the diagonals of a file’s quads and polygons', async () => {
    const corners = ['0 0', '1 0', '1 1', '0 1', '3 0', '3 1', '2 0.3', '4 0'].map((xy) => `v ${xy} 0\n`).join('');
    const src = fileUrl(`${corners}l 1 2\nf 1 2 3 4\nf 2 5 6 7 3\nf 5 8 6\n`);
    const viewer = await show(`<mesh-viewer src="${src}" edges></mesh-viewer>`);
    // A quad, a concave pentagon and a triangle, which share two sides, and the file's own line.
    expect(viewer.stats.lines).to.equal(4 + 5 + 3 - 2 + 1);
  });

  it('draw one level line at a plateau that lies on its level', async () => {
    const heights = [0, 1, 2, 2, 3, 4];
    const vertices = heights.flatMap((z, i) => [-1, 1].map((y) => `v ${(i - 2.5) * 0.6} ${y} ${z}\n`)).join('');
    const faces = [0, 2, 4, 6, 8].map((at) => `f ${at + 1} ${at + 3} ${at + 4} ${at + 2}\n`).join('');
    const picture = pixelsOf(
      await show(`<scene-viewer ${FLAT} up="y"><scene-mesh src="${fileUrl(vertices + faces)}" scale="1 1 0.1" color-by="z"
        colormap="white, white" contours="2" shading="unlit"></scene-mesh></scene-viewer>`),
    );
    const inkFrom = (from) =>
      Array.from({ length: 10 }, (_, at) => (255 - picture.at(from + at, 100)[0]) / 153).reduce((a, b) => a + b);
    expectNear([inkFrom(80), inkFrom(110)], [1, 0], 0.1);
  });
});
