import { fileUrl } from './support/gltf.js';
import { decode } from './support/maths.js';
import { expect, expectNear, show } from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';

/** From straight above, with 50 pixels to a unit, x to the right and z down. */
const ABOVE = 'camera-position="0 2 0" camera-target="0 0 0" fov="90" projection="orthographic"';
const FLOOR = '<scene-plane width="6" depth="6" color="white"></scene-plane>';
const lightAt = (picture, x, y = picture.height / 2) => decode(picture.at(x, y)[0]);

describe('ambient-occlusion', () => {
  const CORNER = `${FLOOR}<scene-box size="6 3 1" position="0 1.5 -0.5" color="white"></scene-box>`;
  const corner = async (attributes) =>
    pixelsOf(
      await show(`<scene-viewer camera-position="0 4 4" camera-target="0 0 0" ${attributes}>${CORNER}</scene-viewer>`),
    );

  it('takes about half the ambient light from a corner, and none from open ground', async () => {
    const AMBIENT = 'ambient="0.8" light-intensity="0"';
    const full = await corner(`${AMBIENT} ambient-occlusion`);
    expectNear(lightAt(full, 100, 101) / 0.8, 0.5, 0.13);
    expectNear(lightAt(full, 100, 190), 0.8, 0.02);
    const weak = await corner(`${AMBIENT} ambient-occlusion="0.5"`);
    expectNear(lightAt(weak, 100, 101), (0.8 + lightAt(full, 100, 101)) / 2, 0.02);
  });

  it('leaves direct light and a convex shape alone', async () => {
    expect(difference(await corner('ambient="0" ambient-occlusion'), await corner('ambient="0"'), 1)).to.equal(0);
    const ball = async (more) => pixelsOf(await show(`<sphere-viewer roughness="1" ${more}></sphere-viewer>`));
    expect(difference(await ball('ambient-occlusion'), await ball(''), 3)).to.be.below(0.005);
  });
});

describe('softness', () => {
  /** A sun at 45° casts the edge of a roof at that height onto x = 0. */
  async function underRoof(height, softness, opacity = 1) {
    const viewer = await show(`<scene-viewer ${ABOVE} ambient="0">${FLOOR}
      <scene-light kind="sun" direction="1 -1 0" intensity="${Math.SQRT2}" shadows softness="${softness}"></scene-light>
      <scene-plane width="2" depth="4" position="${-1 - height} ${height} 0" opacity="${opacity}"></scene-plane></scene-viewer>`);
    return pixelsOf(viewer);
  }

  it('widens the shadow of a transparent surface as it does that of a solid', async () => {
    const [solid, veil] = [await underRoof(2, 8), await underRoof(2, 8, 0.5)];
    for (const x of [64, 86, 100, 114, 136]) expectNear(lightAt(veil, x), (1 + lightAt(solid, x)) / 2, 0.04);
    expectNear(lightAt(veil, 64), 0.5, 0.02);
  });

  it('gives an edge the light of the part of a disc that shows past it', async () => {
    for (const height of [1, 2]) {
      const picture = await underRoof(height, 8);
      // The way to the edge is √2 times the height, and the floor lies at 45° to the rays.
      const halfWidth = 50 * 2 * height * Math.tan((8 * Math.PI) / 180);
      for (const fraction of [-1.3, -0.5, 0, 0.5, 1.3]) {
        const x = Math.floor(100 + fraction * halfWidth);
        const t = Math.min(Math.max((x + 0.5 - 100) / halfWidth, -1), 1);
        expectNear(lightAt(picture, x), 0.5 + (t * Math.sqrt(1 - t * t) + Math.asin(t)) / Math.PI, 0.09);
      }
    }
  });
});

describe('a small post on a wide model', () => {
  const box = (corner, [width, height], bottom) =>
    [-1, 1]
      .flatMap((x) => [0, 1].flatMap((y) => [-1, 1].map((z) => `v ${x * width} ${bottom + y * height} ${z * width}\n`)))
      .join('') +
    ['1 2 4 3', '5 7 8 6', '1 5 6 2', '3 4 8 7', '1 3 7 5', '2 6 8 4']
      .map((face) => `f ${face.replace(/\d/g, (index) => Number(index) + corner)}\n`)
      .join('');

  it('casts its shadow', async () => {
    const src = fileUrl(box(0, [100, 1], -1) + box(8, [0.1, 1.5], 0));
    const viewer = await show(`<scene-viewer ${ABOVE} ambient="0"><scene-mesh src="${src}" color="white"></scene-mesh>
      <scene-light kind="sun" direction="1 -1 0" intensity="${Math.SQRT2}" shadows></scene-light></scene-viewer>`);
    expectNear([lightAt(pixelsOf(viewer), 150), lightAt(pixelsOf(viewer), 150, 115)], [0, 1], 0.03);
  });
});
