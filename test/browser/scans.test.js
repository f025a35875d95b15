import { geoKeysRecord, lasFile } from '/raw/scripts/models/las-file.js';
import { FLAT, flatPixel } from './support/maths.js';
import { add, click, expect, expectNear, meshlight, openPage, pointIn, show, until } from './support/page.js';
import { pixelsOf } from './support/pixels.js';
import { sendMouse } from '@web/test-runner-commands';

const urlOf = (content) => URL.createObjectURL(new Blob([content]));
/** Ground, a building and water, each higher and farther east than the last. */
const three = (format = 0) =>
  urlOf(
    lasFile(
      3,
      (i) => ({
        place: [i / 2 - 1.5, 0, i / 2 - 1],
        classification: [2, 6, 9][i],
        intensity: i,
        color: [0, 0xff00, 0],
      }),
      { format },
    ),
  );
const flat = (src, attributes = '') =>
  show(
    `<scene-viewer ${FLAT}><scene-mesh src="${src}" point-size="9" shading="unlit" ${attributes}></scene-mesh></scene-viewer>`,
  );
const pixelOf = (i) => flatPixel([i / 2 - 1.5, i / 2 - 1]);
const colorsIn = (viewer) => [0, 1, 2].map((i) => [...pixelsOf(viewer).at(...pixelOf(i))].slice(0, 3));
const drawnIn = (viewer) => [0, 1, 2].map((i) => pixelsOf(viewer).at(...pixelOf(i))[3] > 0);

describe('a LAS file', () => {
  it('stands with z up, and is coloured by height unless it or its tag has colours', async () => {
    const viewer = await flat(three(), 'colormap="black white"');
    expectNear(colorsIn(viewer).flat(), [0, 0, 0, 128, 128, 128, 255, 255, 255], 2);
    const [mesh] = viewer.children;
    mesh.src = three(2);
    await viewer.rendered();
    expect(colorsIn(viewer)[1]).to.eql([0, 255, 0]);
    Object.assign(mesh, { src: three(), color: 'red' });
    await viewer.rendered();
    expect(colorsIn(viewer)[1]).to.eql([255, 0, 0]);
  });

  it('has a key of its classes, which hides them, beside where', async () => {
    const viewer = await flat(three(), 'color-by="classification"');
    const items = () => [...viewer.shadowRoot.querySelectorAll('[part~=legend-item]')];
    expect(items().map((item) => item.textContent)).to.eql(['Ground', 'Building', 'Water']);
    const swatches = items().flatMap((item) => item.firstChild.style.background.match(/\d+/g).map(Number));
    expectNear(colorsIn(viewer).flat(), swatches, 2);
    await sendMouse({ type: 'move', position: pointIn(viewer, ...pixelOf(1)) });
    await until(() => /Building/.test(viewer.shadowRoot.querySelector('[part~=readout]')?.textContent));
    await click(items()[1], 5, 5);
    await viewer.rendered();
    expect(drawnIn(viewer)).to.eql([true, false, true]);
    expect(viewer.toHTML()).to.include('hidden-categories="Building"');
    viewer.children[0].where = 'intensity > 0';
    await viewer.rendered();
    expect(drawnIn(viewer)).to.eql([false, false, true]);
    expectNear(colorsIn(viewer)[2], swatches.slice(6), 2);
    expect(viewer.children[0].measure()).to.deep.include({ points: 1, min: [-0.5, 0, 0], max: [-0.5, 0, 0] });
  });

  it('is drawn, measured and exported in true proportion where its heights are in feet', async () => {
    const options = { scale: [0.001, 0.001, 0.001], records: [geoKeysRecord({ 1024: 1, 3076: 9001, 4099: 9002 })] };
    const src = urlOf(lasFile(2, (i) => ({ place: [0, 0, i * 4] }), options));
    const viewer = await flat(src, 'ruler color="red"');
    const top = flatPixel([0, 4 * 0.3048]);
    expectNear(pixelsOf(viewer).at(...top), [255, 0, 0, 255], 0);
    expect(viewer.firstElementChild.measure().max).to.eql([0, 0, 4]);
    for (const point of [flatPixel([0, 0]), top]) await click(viewer, ...point);
    await until(() => /1\.2192? m/.test(viewer.shadowRoot.textContent));
    for (const figure of [viewer, await show(`<mesh-viewer src="${src}"></mesh-viewer>`)]) {
      const { bounds } = await meshlight.parseModel(new Uint8Array(await (await figure.toModel('glb')).arrayBuffer()));
      expectNear(bounds.max[1], 4 * 0.3048, 1e-6);
    }
  });

  it('keeps its millimetres in the ruler, millions of metres from zero', async () => {
    const offset = [512000, 5403000, 0];
    const at = (i) => ({ place: [offset[0] + i * 1.003, offset[1], 0] });
    const options = { offset, scale: [0.001, 0.001, 0.001], records: [geoKeysRecord({ 1024: 1, 3076: 9001 })] };
    const camera =
      'camera-position="512000 0 -5402998" camera-target="512000 0 -5403000" fov="90" projection="orthographic"';
    const viewer = await show(
      `<scene-viewer ${camera}><scene-mesh src="${urlOf(lasFile(2, at, options))}" ruler></scene-mesh></scene-viewer>`,
    );
    for (const x of [0, 1.003]) await click(viewer, ...flatPixel([x, 0]));
    await until(() => viewer.shadowRoot.textContent.includes('1.003 m'));
  });

  it('is read piece by piece when it is dropped', async () => {
    const viewer = await show('<mesh-viewer droppable></mesh-viewer>');
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([lasFile(60_000, (i) => ({ place: [i, 0, 0] }))], 'site.las'));
    viewer.dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }));
    await until(() => viewer.stats.points);
    await viewer.rendered();
    expect(viewer.measure()).to.deep.include({ points: 60_000, max: [59_999, 0, 0] });
  });

  it('is decoded from LAZ under a strict content policy', async () => {
    const page = await openPage(
      '<script type="module" src="/raw/dist/meshlight.js"></script><mesh-viewer src="/raw/test/fixtures/las/7.laz"></mesh-viewer>',
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    );
    const viewer = page.document.querySelector('mesh-viewer');
    await until(() => viewer.rendered);
    await viewer.rendered();
    expectNear(viewer.measure().max, [512062.26, 5403000.27, 205], 1e-4);
  });
});

describe('a large cloud', () => {
  it('is drawn from an even subset while it changes, and whole at rest', async () => {
    const positions = new Float32Array(500 * 500 * 3).map(
      (_, at) => [((at / 3) % 500) / 250 - 1, Math.floor(at / 1500) / 250 - 1, 0][at % 3],
    );
    const viewer = add(`<scene-viewer ${FLAT}><scene-mesh point-size="1" shading="unlit"></scene-mesh></scene-viewer>`);
    const [mesh] = viewer.children;
    mesh.mesh = meshlight.Mesh.from({ positions, mode: 'points' });
    await viewer.rendered();
    expect(viewer.stats.points).to.equal(250_000);
    mesh.color = 'red';
    await until(() => viewer.stats.points === 200_000);
    const picture = pixelsOf(viewer);
    for (const x of [-0.9, 0.9]) for (const y of [-0.9, 0.9]) expect(picture.at(...flatPixel([x, y]))[0]).to.equal(255);
    await until(() => viewer.stats.points === 250_000);
  });
});
