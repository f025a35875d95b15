import { counted } from './support/gl-spy.js';
import { gltfUrl, SQUARE } from './support/gltf.js';
import { decode, FLAT, flatPixel, FRONT, lambert } from './support/maths.js';
import { expect, expectNear, show } from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';

const ONE =
  'count="1" spread="0" variation="0" color="red" size="0.2" lifetime="2" speed="1.5" direction="3 4 0" gravity="0 -1 0" position="-1 -0.5 0"';
const closedForm = (age) => [-1 + 0.9 * age, -0.5 + 1.2 * age - 0.5 * age * age];
// Mesa's software GL, under Firefox and WebKit, shifts a point's coordinates by up to half a pixel.
const PRECISION = navigator.userAgent.includes('Chrome') ? 0.2 : 0.6;

async function at(viewer, time) {
  viewer.time = time;
  await viewer.rendered();
  return pixelsOf(viewer);
}

describe('particles', () => {
  it('follow the closed form before and after a restart, and after ten hours', async () => {
    const viewer = await show(`<particle-viewer ${FLAT} ${ONE} paused></particle-viewer>`);
    for (const time of [0, 0.5, 1.9, 2.1, 5.25, 36000.013])
      expectNear((await at(viewer, time)).ink().centre, flatPixel(closedForm(time % 2)), PRECISION);
    viewer.once = true;
    expect((await at(viewer, 2.1)).ink().area).to.equal(0);
    expect((await at(viewer, 1.9)).ink().area).to.be.above(30);
  });

  it('are unseen before their birth, and born evenly', async () => {
    const viewer = await show(
      `<particle-viewer ${FLAT} count="40" size="0.05" color="red" lifetime="100" stagger="4" once paused speed="4" variation="0" spread="180" gravity="0 0 0" scale="0.1"></particle-viewer>`,
    );
    const one = (await at(viewer, 0)).ink().area;
    expect(one).to.be.within(2, 5);
    expect((await at(viewer, 2)).ink().area / one).to.be.within(15, 25);
  });

  it('fill their cone evenly, across blocks, and differ by seed', async () => {
    const viewer = await show(
      `<particle-viewer ${FLAT} count="40000" stagger="0" size="0.01" color="red" speed="1" variation="0" spread="30" direction="0 0 1" gravity="0 0 0" lifetime="9" position="0 0 -3" time="3" paused></particle-viewer>`,
    );
    const picture = pixelsOf(viewer);
    const { left, right, centre } = picture.ink();
    expectNear([left, right, ...centre], [25, 175, 100, 100], 1.5);
    const patch = (x, y) =>
      Array.from({ length: 400 }, (_, i) => picture.at(x + (i % 20), y + i / 20)[3]).reduce(
        (sum, alpha) => sum + alpha,
      );
    const patches = [patch(60, 60), patch(120, 60), patch(60, 120), patch(120, 120)];
    expect(Math.max(...patches) / Math.min(...patches)).to.be.below(1.15);
    viewer.seed = 2;
    expect(difference(await at(viewer, 3), picture, 8)).to.be.above(0.1);
  });

  it('that need no order upload nothing for a frame, nor for a new speed, gravity or colour', async () => {
    const viewer = await show(
      '<particle-viewer count="100000" size="0.002" blend="add" paused time="1"></particle-viewer>',
    );
    const counts = await counted(async () => {
      Object.assign(viewer, { speed: 3, gravity: [0, -2, 0], color: 'red', colorEnd: 'blue' });
      await at(viewer, 2);
    });
    expect(counts).to.include({ uploads: 0, links: 0, draws: 1 });
    expect(viewer.stats.points).to.equal(100000);
  });

  it('cover those that are farther off, at any count and size, and as meshes', async () => {
    // They fly along the line of sight, from red to blue.
    const jet = 'spread="0" variation="0" lifetime="1" speed="1" color="red" color-end="#0000fffe" paused time="7.3"';
    const kinds = ['count="2000" size="0.3"', 'count="60000" size="0.08"', 'count="300" size="6"'];
    const src = gltfUrl({ meshes: [SQUARE] });
    for (const kind of [...kinds, `count="300" size="0.5" src="${src}"`]) {
      const viewer = await show(`<particle-viewer ${FLAT} ${jet} ${kind}></particle-viewer>`);
      // With that gravity, those of half their age are the nearest.
      for (const [z, fall, age] of [
        [1, 0, 1],
        [-1, 0, 0],
        [1, -2, 0.5],
      ]) {
        Object.assign(viewer, { direction: [0, 0, z], gravity: [0, 0, fall] });
        const [red, , blue] = (await at(viewer, 7.3)).at(100, 100).map(decode);
        expectNear(blue / (red + blue), age, 0.03);
      }
    }
  });

  it('of two emitters that cross cover each other in turn', async () => {
    // One runs from far to near along x, and the other back.
    const jet = (color, z, count) =>
      `<scene-particles count="${count}" color="${color}" size="0.2" spread="0" variation="0" gravity="0 0 0" lifetime="1"
        position="-1 0 ${-z}" direction="1 0 ${z}" speed="${2 * Math.SQRT2}"></scene-particles>`;
    for (const count of [500, 110_000]) {
      const viewer = await show(
        `<scene-viewer ${FLAT} paused time="3">${jet('red', 1, count)}${jet('blue', -1, 500)}</scene-viewer>`,
      );
      const picture = pixelsOf(viewer);
      expectNear(picture.at(...flatPixel([-0.6, 0])), [0, 0, 255, 255], 2);
      expectNear(picture.at(...flatPixel([0.6, 0])), [255, 0, 0, 255], 2);
    }
  });

  it('are sized in world units, at the edge of the view and up close', async () => {
    const viewer = await show(
      `<particle-viewer ${FLAT} count="1" speed="0" gravity="0 0 0" color="red" size="1" paused></particle-viewer>`,
    );
    const whole = pixelsOf(viewer).ink();
    expectNear([whole.left, whole.right], [75, 125], 1.5);
    viewer.position = [2.1, 0, 0];
    expectNear((await at(viewer, 0)).ink().left, 180, 1.5);
    Object.assign(viewer, { size: 30, position: [-15, 0, 0] });
    expectNear((await at(viewer, 0)).ink().right, 100, 12);
  });

  it('change colour over their life', async () => {
    const viewer = await show(
      `<particle-viewer ${FLAT} count="1" speed="0" gravity="0 0 0" color="red" color-end="blue" size="1" time="1" paused></particle-viewer>`,
    );
    expectNear(pixelsOf(viewer).at(), [188, 0, 188, 255], 1);
    await Object.assign(viewer, { color: 'lime' }).rendered();
    expectNear(pixelsOf(viewer).at(), [0, 188, 188, 255], 1);
  });

  it('can be lit meshes, with a shade hook', async () => {
    const box = 'src="/file/test/fixtures/mesh-cases/obj/plain.obj"';
    const viewer = await show(`<particle-viewer ${FLAT} ${ONE} ${box} time="2.5" paused></particle-viewer>`);
    expectNear(pixelsOf(viewer).ink().centre, flatPixel(closedForm(0.5)), 0.3);
    const still = await show(
      `<particle-viewer ${FRONT} ${box} count="1" speed="0" gravity="0 0 0" size="${Math.sqrt(14)}" color="white" light-position="1 1 4" light-intensity="50"></particle-viewer>`,
    );
    expectNear(
      pixelsOf(still).at(),
      lambert({ position: [0, 0, 1.5], normal: [0, 0, 1] }, [255, 255, 255], [{ at: [1, 1, 4], intensity: 50 }]),
      2,
    );
    still.fragmentShader = 'vec4 shade(Surface s) { return vec4(0.0, 1.0, 0.0, 1.0); }';
    expect((await at(still, 0)).at()).to.eql([0, 255, 0, 255]);
  });
});
