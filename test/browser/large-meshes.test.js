import { counted } from './support/gl-spy.js';
import { FLAT, flatPixel, FRONT, hitEllipsoid, rayThrough } from './support/maths.js';
import { add, eventFrom, expect, expectNear, meshlight, show } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const SCENE = `<scene-viewer ${FLAT}><scene-mesh shading="unlit" color="red"></scene-mesh></scene-viewer>`;
const VERTICES = 1_500_000;
/** The lower left corners of squares, whose vertices and indices lie at the start, in the middle and at the end. */
const SQUARES = [-1.25, -0.25, 0.75];

/** Some 40 MB of arrays, nearly all of them vertices that no triangle uses and triangles with no area. */
function sparseMesh(y = 0) {
  const positions = new Float32Array(VERTICES * 3);
  const indices = new Uint32Array(VERTICES * 3);
  SQUARES.forEach((x, square) => {
    const first = 1 + (square * (VERTICES - 6)) / 2;
    positions.set([x, y, 0, x + 0.5, y, 0, x + 0.5, y + 0.5, 0, x, y + 0.5, 0], first * 3);
    indices.set(
      [0, 1, 2, 0, 2, 3].map((corner) => first + corner),
      first * 3,
    );
  });
  return meshlight.Mesh.from({ positions, indices });
}

function expectSquaresAt(viewer, y) {
  const pixels = pixelsOf(viewer);
  for (const x of SQUARES) expectNear(pixels.at(...flatPixel([x + 0.25, y + 0.25])), [255, 0, 0, 255], 0);
  expect(pixels.at(...flatPixel([0, y - 0.25]))[3]).to.equal(0);
}

describe('a mesh that goes to the GPU in parts', () => {
  it('is whole once it is rendered', async () => {
    const viewer = add(SCENE);
    viewer.firstElementChild.mesh = sparseMesh();
    await viewer.rendered();
    expectSquaresAt(viewer, 0);
  });

  it('is whole in two viewers at once, beside a line that is made as it is sent', async () => {
    const line =
      '<scene-curve of="(t, -1.25, 0)" range="t: -1.5..1.5" segments="60000" color="blue" line-width="6"></scene-curve>';
    const viewers = [0, 1].map(() => add(SCENE.replace('</scene-viewer>', `${line}$&`)));
    viewers.forEach((viewer, y) => (viewer.firstElementChild.mesh = sparseMesh(y / 2)));
    await Promise.all(viewers.map((viewer) => eventFrom(viewer, 'load')));
    await Promise.all(viewers.map((viewer) => viewer.rendered()));
    viewers.forEach((viewer, y) => {
      expectSquaresAt(viewer, y / 2);
      const pixels = pixelsOf(viewer);
      for (let x = -1.4; x < 1.45; x += 0.05) expectNear(pixels.at(...flatPixel([x, -1.25])), [0, 0, 255, 255], 0);
    });
  });

  it('is sent at once under a slider, whose next value would outdate it', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-var name="k" value="0"></scene-var>
      <scene-surface of="k" range="x: -1..1; y: -1..1" segments="700" color-by="x"></scene-surface></scene-viewer>`);
    const { view } = viewer.painter;
    viewer.firstElementChild.value = 0.5;
    viewer.stage.finishPlots();
    viewer.scheduler.drawNow(false, false);
    expect([viewer.painter.isUploading, viewer.painter.view === view]).to.eql([false, false]);
  });

  it('gives way to another mesh that comes meanwhile', async () => {
    const viewer = await show(SCENE);
    const { prototype } = WebGL2RenderingContext;
    const { bufferSubData } = prototype;
    const second = sparseMesh(-1);
    prototype.bufferSubData = function (...given) {
      prototype.bufferSubData = bufferSubData;
      queueMicrotask(() => (viewer.firstElementChild.mesh = second));
      bufferSubData.apply(this, given);
    };
    viewer.firstElementChild.mesh = sparseMesh();
    await viewer.rendered();
    expect(viewer.firstElementChild.mesh === second).to.equal(true);
    expectSquaresAt(viewer, -1);
    expect(pixelsOf(viewer).at(...flatPixel([0, 0.25]))[3]).to.equal(0);
  });
});

describe('a pick among many triangles or points', () => {
  it('finds each copy of a large mesh where it is, and draws next to none of it', async () => {
    const balls = [
      [
        [0.5, 0.8, 0.5],
        [-0.7, 0, 0],
      ],
      [
        [0.4, 0.4, 0.9],
        [0.6, 0.2, -1],
      ],
    ];
    const tags = balls.map(
      ([scale, position]) =>
        `<scene-sphere segments="256" rings="128" scale="${scale}" position="${position}"></scene-sphere>`,
    );
    const viewer = await show(`<scene-viewer ${FRONT}>${tags.join('')}</scene-viewer>`);
    let hits = 0;
    for (let x = 20.5; x < 200; x += 16) {
      for (const y of [70.5, 96.5, 121.5]) {
        const ray = rayThrough(x, y, { width: 200, height: 200 });
        const expected = balls.map((ball) => hitEllipsoid(ray, ...ball)).find(Boolean);
        const hit = await viewer.pick(x, y);
        expect(!!hit).to.equal(!!expected);
        if (hit) expectNear(hit.position, expected.position, 0.005);
        hits += !!hit;
      }
    }
    expect(hits).to.be.above(12);
    expect((await counted(() => viewer.pick(58, 100))).indices).to.be.within(3, 3000);
  });

  it('leaves whole what may hide a label', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-sphere segments="256" rings="128"></scene-sphere>
      <scene-label position="0.6 0.3 -1.5" style="transition: none">Behind</scene-label><scene-label position="1.5 0 -1.5">Beside</scene-label></scene-viewer>`);
    const [behind, beside] = [...viewer.querySelectorAll('scene-label')].map((label) =>
      Number(getComputedStyle(label).opacity),
    );
    expect([behind < 0.3, beside]).to.eql([true, 1]);
  });

  it('reaches out for a point of a large cloud or table', async () => {
    // All but three lie along the bottom.
    const lone = [
      [-1, 1, 0],
      [0, 0.5, 0],
      [1.2, 0, 0],
    ];
    const points = Array.from({ length: 30_000 }, (_, i) =>
      i % 10_000 ? [(i % 300) / 100 - 1.5, -1.5, 0] : lone[i / 10_000],
    );
    const src = URL.createObjectURL(new Blob([`x,y,z\n${points.join('\n')}`]));
    for (const tag of ['scene-scatter size="3"', 'scene-scatter size="20"', 'scene-mesh']) {
      const viewer = add(`<scene-viewer ${FLAT}><${tag}></${tag.split(' ')[0]}></scene-viewer>`);
      const plot = viewer.firstElementChild;
      if (tag === 'scene-mesh') plot.mesh = meshlight.Mesh.from({ positions: points.flat(), mode: 'points' });
      else plot.src = src;
      await viewer.rendered();
      for (const point of lone) {
        const [x, y] = flatPixel(point);
        expectNear((await viewer.pick(x + (tag.includes('20') ? 8 : 3), y)).position, point, 0.01);
        expect(await viewer.pick(x + 14, y)).to.equal(null);
      }
    }
  });
});
