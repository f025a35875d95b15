import { splatPly } from '../../scripts/models/splat-files.js';
import { FLAT } from './support/maths.js';
import { expect, expectNear, rejectionOf, show, until, warnings } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const ROUND = { position: [0, 0, 0], scale: [0.2, 0.2, 0.2], rotation: [1, 0, 0, 0], color: [1, 0, 0], opacity: 0.9 };
const fileOf = (...splats) => URL.createObjectURL(new Blob([splatPly(splats.map((own) => ({ ...ROUND, ...own })))]));
const scene = (src, more = '', tags = '', camera = FLAT) =>
  show(`<scene-viewer ${camera}><scene-mesh src="${src}" ${more}></scene-mesh>${tags}</scene-viewer>`);
const premultiplied = ([red, green, blue, alpha]) => [...[red, green, blue].map((byte) => (byte * alpha) / 255), alpha];
const expectPixel = (pixels, wanted, x, y) =>
  expectNear(
    premultiplied(pixels.at(x, y)),
    wanted.map((part) => part * 255),
    3,
  );
const pair = () => fileOf({ position: [0, 0, 0.5] }, { position: [0, 0, -0.5], color: [0, 0, 1] });

describe('Gaussian splats', () => {
  it('draws one Gaussian by its formula, in perspective and off the axis', async () => {
    const turn = Math.PI / 6;
    const [x, y, depth, long, short] = [0.6, 0.3, 2, 0.3, 0.1];
    const rotation = [Math.cos(turn / 2), 0, 0, Math.sin(turn / 2)];
    const src = fileOf({ position: [x, y, 0], scale: [long, short, 0.25], rotation, color: [1, 0.5, 0.2] });
    const pixels = pixelsOf(await scene(src, '', '', 'camera-position="0 0 2" camera-target="0 0 0" fov="90"'));
    // Its three axes, in pixels.
    const axes = [
      [long * Math.cos(turn), long * Math.sin(turn)],
      [-short * Math.sin(turn), short * Math.cos(turn)],
      [(0.25 * x) / depth, (0.25 * y) / depth],
    ].map((axis) => axis.map((value) => (value * 100) / depth));
    const sum = (i, j) => axes.reduce((total, axis) => total + axis[i] * axis[j], i === j ? 0.3 : 0);
    const [a, b, c] = [sum(0, 0), sum(0, 1), sum(1, 1)];
    for (let row = 40; row < 130; row += 5) {
      for (let column = 70; column < 190; column += 5) {
        const [u, v] = [column + 0.5 - 100 - 50 * x, 100 - 50 * y - row - 0.5];
        const alpha = 0.9 * Math.exp((-0.5 * (c * u * u - 2 * b * u * v + a * v * v)) / (a * c - b * b));
        expectPixel(pixels, [alpha, alpha / 2, alpha / 5, alpha], column, row);
      }
    }
  });

  it('adds the harmonics of each degree', async () => {
    const [x, y, z] = [-2 / 7, -3 / 7, -6 / 7];
    const norm = (top, bottom) => Math.sqrt(top / bottom / Math.PI);
    // prettier-ignore
    const basis = [
      -norm(3, 4) * y, norm(3, 4) * z, -norm(3, 4) * x,
      norm(15, 4) * x * y, -norm(15, 4) * y * z, norm(5, 16) * (2 * z * z - x * x - y * y), -norm(15, 4) * x * z,
      norm(15, 16) * (x * x - y * y),
      -norm(35, 32) * y * (3 * x * x - y * y), norm(105, 4) * x * y * z, -norm(21, 32) * y * (4 * z * z - x * x - y * y),
      norm(7, 16) * z * (2 * z * z - 3 * x * x - 3 * y * y), -norm(21, 32) * x * (4 * z * z - x * x - y * y),
      norm(105, 16) * z * (x * x - y * y), -norm(35, 32) * x * (x * x - 3 * y * y),
    ];
    for (const length of [3, 8, 15]) {
      const harmonics = Array.from({ length }, (_, i) => [1, 2, 3].map((rate) => 0.25 * Math.sin(rate * (i + 1))));
      const src = fileOf({ color: [0.5, 0.5, 0.5], scale: [1, 1, 1], harmonics });
      const viewer = await scene(src, '', '', 'camera-position="2 3 6" camera-target="0 0 0"');
      const color = [0, 1, 2].map((channel) => harmonics.reduce((sum, rgb, i) => sum + rgb[channel] * basis[i], 0.5));
      expectPixel(pixelsOf(viewer), [...color.map((value) => value * 0.9), 0.9]);
    }
  });

  it('puts one capture between the splats of another, from either side and in tiles', async () => {
    const many = (z, color) => Array.from({ length: 600 }, (_, i) => ({ position: [i ? 1.5 : 0, 0, z], color }));
    const outer = fileOf(...many(0.5, [1, 0, 0]), ...many(-0.5, [0, 0, 1]));
    const inner = `<scene-mesh src="${fileOf({ color: [0, 1, 0] })}" position="0 0 0.1"></scene-mesh>`;
    const viewer = await scene(outer, '', inner);
    expectPixel(pixelsOf(viewer), [0.9, 0.09, 0.009, 0.999]);
    expect(viewer.stats.points).to.equal(1201);
    await Object.assign(viewer, { cameraPosition: [0, 0, -2] }).rendered();
    expectPixel(pixelsOf(viewer), [0.009, 0.09, 0.9, 0.999]);
    const picture = await createImageBitmap(await viewer.toBlob({ width: 9001, height: 201 }));
    expectPixel(pixelsOf(picture), [0.009, 0.09, 0.9, 0.999], 4500, 100);
  });

  it('is in order from each side, when turned, and in an export', async () => {
    const viewer = await scene(pair());
    expectPixel(pixelsOf(viewer), [0.9, 0, 0.09, 0.99]);
    viewer.cameraPosition = [0, 0, -2];
    await viewer.rendered();
    expectPixel(pixelsOf(viewer), [0.09, 0, 0.9, 0.99]);
    viewer.firstElementChild.rotation = [0, 180, 0];
    const picture = await createImageBitmap(await viewer.toBlob({ width: 400 }));
    expectPixel(pixelsOf(picture), [0.9, 0, 0.09, 0.99], 200, 200);
    viewer.cameraPosition = [0, 0, 2];
    await until(() => pixelsOf(viewer).at()[2] > 200);
  });

  it('is hidden by a mesh, cut, faded and picked, and hides a label', async () => {
    const sheet = '<scene-plane rotation="90 0 0" color="lime" shading="unlit"></scene-plane>';
    expectPixel(pixelsOf(await scene(pair(), '', sheet)), [0.9, 0.1, 0, 1]);
    expectPixel(pixelsOf(await scene(pair(), 'section="0 0 1 0" opacity="0.5"')), [0, 0, 0.45, 0.45]);
    const labels = [-1, 1].map((z) => `<scene-label position="1 0 ${z}">A</scene-label>`).join('');
    const viewer = await scene(pair(), 'position="1 0 0"', labels);
    const hit = await viewer.pick(150, 100);
    expectNear([...hit.position, ...hit.modelPosition], [1, 0, 0.5, 0, 0, 0.5], 0.02);
    expect(await viewer.pick(50, 100)).to.equal(null);
    const [behind, before] = viewer.querySelectorAll('scene-label');
    await until(() => getComputedStyle(behind).opacity === '0.15');
    expect(getComputedStyle(before).opacity).to.equal('1');
  });

  it('frames the object and not its strays, and counts them all', async () => {
    const ring = Array.from({ length: 60 }, (_, i) => ({
      position: [Math.cos(i), Math.sin(i), 0],
      scale: [0.05, 0.05, 0.05],
    }));
    const viewer = await show(`<mesh-viewer src="${fileOf(...ring, { position: [0, 900, 0] })}"></mesh-viewer>`);
    const { top, bottom } = pixelsOf(viewer).ink();
    expect(bottom - top).to.be.within(120, 199);
    expect(viewer.measure().points).to.equal(61);
  });

  it('follows steps, and is splats again once a filter is gone', async () => {
    const steps = '<scene-step></scene-step><scene-step set="#capture.opacity: 0.5"></scene-step>';
    const viewer = await scene(fileOf({ scale: [1, 1, 1] }), 'id="capture" where="x < 1"', steps);
    viewer.firstElementChild.removeAttribute('where');
    await viewer.rendered();
    expectPixel(pixelsOf(viewer), [0.9, 0, 0, 0.9]);
    viewer.step = 2;
    await viewer.rendered();
    expectPixel(pixelsOf(viewer), [0.45, 0, 0, 0.45]);
  });

  it('is left out of a model, with a word', async () => {
    await (await scene(pair(), '', '<scene-box></scene-box>')).toModel('glb');
    expect(warnings.splice(0).join()).to.match(/leaves out: Gaussian splats/);
    expect((await rejectionOf((await scene(pair())).toModel('stl'))).message).to.match(/leaves out Gaussian splats/);
  });
});
