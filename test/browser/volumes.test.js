import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { FLAT } from './support/maths.js';
import { drag, expect, expectNear, pointIn, show, until, warnings } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const volume = (more) =>
  `<scene-volume range="x: -1..1; y: -1..1; z: -1..1" segments="32" color-range="0 1" ${more}></scene-volume>`;
const cube = (more = '') => volume(`of="1" density="1" colormap="red red" ${more}`);
const sheet = (more) => `<scene-plane rotation="90 0 0" color="blue" shading="unlit" ${more}></scene-plane>`;
const scene = (tags) => show(`<scene-viewer ${FLAT}>${tags}</scene-viewer>`);
const premultiplied = ([red, green, blue, alpha]) => [...[red, green, blue].map((byte) => (byte * alpha) / 255), alpha];
const expectPixel = (viewer, wanted, x = 100) =>
  expectNear(
    premultiplied(pixelsOf(viewer).at(x, 90)),
    wanted.map((part) => part * 255),
    3,
  );
const [WHOLE, HALF] = [Math.exp(-1), Math.exp(-0.5)];

describe('<scene-volume>', () => {
  it('obeys Beer–Lambert, when whole, cut, or round a solid or a transparent sheet', async () => {
    expectPixel(await scene(cube()), [1 - WHOLE, 0, 0, 1 - WHOLE]);
    expectPixel(await scene(cube('section="0 0 1 0"')), [1 - HALF, 0, 0, 1 - HALF]);
    expectPixel(await scene(cube() + sheet('')), [1 - HALF, 0, HALF, 1]);
    const crossed = await scene(cube() + sheet('opacity="0.5"'));
    expectPixel(crossed, [(1 - HALF) * (1 + HALF / 2), 0, HALF / 2, 1 - WHOLE / 2]);
  });

  it('mixes clouds that overlap, in either order, also round a sheet and with an opacity', async () => {
    const green = (more) => volume(`of="1" density="1" colormap="lime lime" ${more}`);
    const both = 1 - WHOLE ** 2;
    expectPixel(await scene(cube() + green('')), [both / 2, both / 2, 0, both]);
    // The green one is half as deep, and in the middle: a quarter of the red one lies before it, and a quarter behind.
    const [quarter, middle] = [Math.exp(-0.25), Math.exp(-1.5)];
    const mixed = quarter * (1 - middle);
    const nested = [1 - quarter + mixed / 3 + quarter * middle * (1 - quarter), (mixed * 2) / 3, 0, both];
    for (const tags of [cube() + green('scale="0.5"'), green('scale="0.5"') + cube()]) {
      const viewer = await scene(tags);
      expectPixel(viewer, nested);
      expectPixel(viewer, [1 - WHOLE, 0, 0, 1 - WHOLE], 140);
    }
    expectPixel(await scene(cube() + green('') + sheet('')), [(1 - WHOLE) / 2, (1 - WHOLE) / 2, WHOLE, 1]);
    const veiled = ((1 - WHOLE) / 2) * (1 + WHOLE / 2);
    expectPixel(await scene(cube() + green('') + sheet('opacity="0.5"')), [
      veiled,
      veiled,
      WHOLE / 2,
      1 - WHOLE ** 2 / 2,
    ]);
    const faint = await scene(cube() + green('opacity="0.5" section="0 0 1 0"'));
    expectNear(pixelsOf(faint).at(100, 90)[3], 255 * (1 - (WHOLE * (1 + HALF)) / 2), 3);
    const four = await scene(cube().repeat(4) + sheet('opacity="0.5"'));
    expectNear(pixelsOf(four).at(100, 90)[3], 255 * (1 - WHOLE ** 4 / 2), 3);
  });

  it('draws a fifth cloud under the four that mix, and says so', async () => {
    const viewer = await scene(cube().repeat(5));
    expectPixel(viewer, [1 - WHOLE ** 5, 0, 0, 1 - WHOLE ** 5]);
    expect(warnings.join()).to.include('Only four clouds can mix');
  });

  it('dims particles by the part of it that lies before them', async () => {
    const viewer = await scene(
      `${cube()}<scene-particles count="1" stagger="0" lifetime="2" speed="1" spread="0" variation="0" direction="0 0 1"
        gravity="0 0 0" position="0 0.2 -1" size="0.5" color="blue"></scene-particles>`,
    );
    for (const time of [0.3, 1, 1.7]) {
      await Object.assign(viewer, { paused: true, time }).rendered();
      const through = Math.exp(-(2 - time) / 2);
      expectNear(pixelsOf(viewer).at(100, 90), [255 * (1 - through), 0, 255 * through, 255], 12);
      expectPixel(viewer, [1 - WHOLE, 0, 0, 1 - WHOLE], 140);
      expect(viewer.stats.points).to.equal(1);
    }
  });

  it('finds the greatest value beyond empty space, and leaves the rest clear', async () => {
    const viewer = await scene(volume('of="min(0.5, max(0, 20 min(x, -0.6 - z)))" mode="max" colormap="black white"'));
    expectPixel(viewer, [0.5, 0.5, 0.5, 1], 125);
    expectPixel(viewer, [0, 0, 0, 0], 75);
  });

  it('draws and picks slices, which the mouse and the keys move', async () => {
    const viewer = await scene(volume('of="(x + 1) / 2" mode="slices" slice="0 0 0" colormap="black white"'));
    const tag = viewer.firstElementChild;
    expectPixel(viewer, [0.755, 0.755, 0.755, 1], 125);
    expectNear((await viewer.pick(125, 90)).position, [0.5, 0.2, 0], 0.02);
    expectNear([tag.valueAt([0.3, 0, 0]), ...tag.measure().max], [0.65, 1, 1, 1], 1e-9);
    await until(() => tag.shadowRoot?.querySelector('[part=handle]:not([hidden])'));
    await drag(pointIn(viewer), [25, 0]);
    expectNear(tag.slice, [0.5, 0, 0], 0.03);
    await sendKeys({ press: 'ArrowUp' });
    expectNear(tag.slice, [0.5, 0.1, 0], 0.03);
  });

  it('shows no value as grey on a slice, and as nothing in a cloud', async () => {
    const half = 'of="x > 0 ? 0.5 + x / 2 : 0/0" colormap="red blue"';
    const slices = await scene(volume(`${half} mode="slices"`));
    expectPixel(slices, [0.6, 0.6, 0.6, 1], 75);
    expectPixel(slices, [0.245, 0, 0.755, 1], 125);
    const cloud = await scene(volume(half));
    expectPixel(cloud, [0, 0, 0, 0], 75);
    expect(pixelsOf(cloud).at(125, 90)[3]).to.be.above(50);
  });

  it('follows a step, answers the pointer, and is the same in a tiled picture', async () => {
    const steps = '<scene-step for="v"></scene-step><scene-step for="v" set="#c.density: 2" duration="0"></scene-step>';
    const viewer = await show(`<scene-viewer id="v" ${FLAT}>${cube('id="c"')}</scene-viewer>${steps}`);
    viewer.step = 2;
    await viewer.rendered();
    expectPixel(viewer, [1 - WHOLE ** 2, 0, 0, 1 - WHOLE ** 2]);
    const wide = pixelsOf(await createImageBitmap(await viewer.toBlob({ width: 9000, height: 40 })));
    expectNear(wide.ink().area, 400 * (1 - WHOLE ** 2), 6);
    await sendMouse({ type: 'move', position: pointIn(viewer) });
    await until(() => /value 1/.test(viewer.shadowRoot.querySelector('[part=readout]')?.textContent));
  });

  it('averages down what is longer than a texture may be, and still knows every voxel', async () => {
    const length = 20_000;
    const header = `NRRD0004\ntype: uint8\ndimension: 3\nsizes: ${length} 2 2\nspacings: 1 1 1\nencoding: raw\n\n`;
    const voxels = new Uint8Array(length * 4).map((_, at) => (at % 2) * 200);
    const viewer = await scene(
      `<scene-volume src="${URL.createObjectURL(new Blob([header, voxels]))}"></scene-volume>`,
    );
    expect([8, 9].map((x) => viewer.firstElementChild.valueAt([x, 0, 0]))).to.eql([0, 200]);
    await until(() => warnings.some((warning) => /averaged/.test(warning)));
  });

  it('measures and exports a level surface, and follows a variable', async () => {
    const viewer = await scene(
      `<scene-var name="r" value="0.5"></scene-var>${volume('of="r - length((x, y, z))" mode="surface" level="0"')}`,
    );
    viewer.firstElementChild.value = 0.8;
    await viewer.rendered();
    const { area, triangles } = viewer.lastElementChild.measure();
    expectNear(area, 4 * Math.PI * 0.64, 0.05);
    expect((await viewer.toModel('stl')).size).to.be.within(triangles * 45, 84 + triangles * 50);
  });
});
