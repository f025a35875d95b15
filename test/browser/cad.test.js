import { circle, polygon, slab, stepFile } from '/raw/scripts/models/step-file.js';
import { FLAT, flatPixel } from './support/maths.js';
import { add, eventFrom, expect, expectNear, meshlight, openPage, rejectionOf, show, until } from './support/page.js';
import { expectSamePicture, pixelsOf } from './support/pixels.js';

const FLANGE = '/file/demo/models/flange.step';
const urlOf = (text) => URL.createObjectURL(new Blob([text]));
const washer = (unit) =>
  stepFile('Top', [{ name: 'Washer', color: [1, 0.5, 0], ...slab(circle(0.8), [circle(0.4)], -0.1, 0.1) }], unit);
const WASHER_VOLUME = Math.PI * (0.8 ** 2 - 0.4 ** 2) * 0.2;
const flat = (text, attributes) =>
  show(
    `<scene-viewer ${FLAT}><scene-mesh src="${urlOf(text)}" up="y" shading="unlit" ${attributes}></scene-mesh></scene-viewer>`,
  );
const errorOf = async (text) =>
  (await eventFrom(add(`<mesh-viewer src="${urlOf(text)}"></mesh-viewer>`), 'error')).detail?.message;

describe('a STEP file', () => {
  it('is measured in its own unit, and exported in metres', async () => {
    const viewer = add('<mesh-viewer></mesh-viewer>');
    for (const [unit, scale, metres] of [
      ['.MILLI.', 1, 0.001],
      ['$', 1, 1],
      [{ name: 'INCH', millimetres: 25.4 }, 1, 0.0254],
      [{ name: 'HAND', millimetres: 101.6 }, 101.6, 0.1016],
    ]) {
      viewer.src = urlOf(washer(unit));
      await viewer.rendered();
      const { max, volume, watertight } = await viewer.measure();
      expectNear([max[0] / scale, volume / scale ** 3 / WASHER_VOLUME], [0.8, 1], 0.004);
      expect(watertight).to.equal(true);
      const exported = await meshlight.parseMesh(await (await viewer.toModel('glb')).arrayBuffer());
      expectNear([meshlight.measure(exported).max[0] / metres], [0.8], 1e-5);
    }
  });

  it('stands upright, with its named parts', async () => {
    const viewer = await show(`<mesh-viewer src="${FLANGE}"></mesh-viewer>`);
    expect(viewer.parts.map(({ name }) => name)).to.eql(['Plate', 'Gasket', 'Flange', ...Array(6).fill('Bolt')]);
    expectSamePicture(pixelsOf(viewer), pixelsOf(await show(`<mesh-viewer src="${FLANGE}" up="z"></mesh-viewer>`)));
  });

  it('has its colours, and `edges` draws the borders of faces and no side of a triangle', async () => {
    const picture = pixelsOf(await flat(washer(), 'edges line-color="blue" line-width="6"'));
    for (let angle = 0; angle < 6.28; angle += 0.1) {
      const at = (radius) => picture.at(...flatPixel([radius * Math.cos(angle), radius * Math.sin(angle)]));
      expectNear(at(0.6), [255, 128, 0, 255], 1);
      for (const radius of [0.4, 0.8]) expectNear(at(radius), [0, 0, 255, 255], 1);
    }
  });

  it('has a border where two faces meet with hardly a bend, unless `edge-angle` says otherwise', async () => {
    const roof = { corners: [[-0.8, -0.5], [0.8, -0.5], [0.8, 0], [0, 0.001], [-0.8, 0]] }; // prettier-ignore
    const text = stepFile('Top', [{ name: 'Roof', color: [1, 0, 0], ...slab(roof, [], -0.5, 0.5) }]);
    const middle = async (more) =>
      pixelsOf(await flat(text, `rotation="90 0 0" edges line-color="blue" line-width="6" ${more}`)).at();
    expectNear(await middle(''), [0, 0, 255, 255], 1);
    expectNear(await middle('edge-angle="30"'), [255, 0, 0, 255], 1);
  });

  it('says what is wrong with it', async () => {
    const whole = washer();
    expect(await errorOf('')).to.match(/empty/);
    expect(await errorOf(whole.slice(0, 2000))).to.match(/cut short/);
    expect(await errorOf(whole.replace(/^#.*\n/gm, ''))).to.match(/is empty/);
    expect(await errorOf(stepFile('Top', []))).to.match(/no solids or surfaces/);
    const linked = stepFile('Top', []).replace('DATA;', "DATA;#9999=DOCUMENT_FILE('arm.stp','','',$,'',$);");
    expect(await errorOf(linked)).to.match(/refers to other files/);
    expect(await errorOf(whole.replace('AUTOMOTIVE_DESIGN', 'IFC4'))).to.match(/an IFC file/);
    const { message } = await rejectionOf(meshlight.parseModel(new TextEncoder().encode(whole.padEnd(101 * 2 ** 20))));
    expect(message).to.match(/limit of 100 MiB/);
    const lacking = add(`<mesh-viewer src="${urlOf(whole.replace(/^#\d+=COLOUR_RGB.*/m, ''))}"></mesh-viewer>`);
    expect((await eventFrom(lacking, 'warning')).detail.message).to.match(/lacks 1 entity/);
  });

  it('is read under a strict policy by one kernel, whose worker ends on a change of `src` and after the work', async () => {
    const page = await openPage(
      '<script type="module" src="/raw/dist/meshlight.js"></script><mesh-viewer></mesh-viewer>',
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:",
    );
    const [converting, fetched] = [new Set(), []];
    const { fetch, Worker } = page;
    page.fetch = (url, options) => (fetched.push(url), fetch.call(page, url, options));
    page.Worker = class extends Worker {
      postMessage(message, ...rest) {
        if (message.settings) converting.add(this);
        super.postMessage(message, ...rest);
      }
      terminate() {
        converting.delete(this);
        super.terminate();
      }
    };
    const viewer = page.document.querySelector('mesh-viewer');
    const holes = polygon(300, 90).corners.map(([x, y]) => circle(0.5, x, y));
    const slow = stepFile('Top', [{ name: 'Sieve', color: [1, 0, 0], ...slab(circle(100), holes, 0, 1) }]);
    viewer.setAttribute('src', urlOf(slow));
    await until(() => converting.size);
    const [first] = converting;
    expect(viewer.shadowRoot.querySelector('[role=progressbar]')).not.to.equal(null);
    viewer.src = FLANGE;
    await viewer.rendered();
    expect([converting.has(first), converting.size, viewer.parts.length]).to.eql([false, 1, 9]);
    expect(fetched.filter((url) => url.endsWith('.wasm'))).to.have.length(1);
    await until(() => !converting.size);
  });
});
