import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, requests } from './support.js';

const FAR = '<sphere-viewer id="viewer"></sphere-viewer><div style="height: 9000px"></div>';
const RED = 'color="red" shading="unlit"';

/** Prints, and gives what the far viewer held at the moment when the paper was made. */
async function print(page) {
  await page.evaluate(() => {
    const far = document.querySelector('#far');
    const look = () => {
      const canvas = far.shadowRoot.querySelector('canvas');
      const texts = [...far.shadowRoot.querySelectorAll('#features *'), ...far.querySelectorAll('scene-label')].filter(
        (each) => !each.children.length && each.checkVisibility({ visibilityProperty: true }),
      );
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      window.printed = {
        middle: [...copy.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data],
        texts: texts.map((each) => each.textContent).filter(Boolean),
      };
    };
    addEventListener('afterprint', look, { once: true });
  });
  await page.pdf();
  return page.evaluate(() => window.printed);
}

const fetched = (page, chunk) =>
  page.waitForFunction(
    (part) => performance.getEntriesByType('resource').some(({ name }) => name.includes(part)),
    {},
    chunk,
  );

test('a figure that was never near the screen prints with its labels and ticks', async () => {
  const page = await open(`${FAR}<scene-viewer id="far"><scene-axes labels="east up south">
    <scene-sphere ${RED}><scene-label>Ball</scene-label></scene-sphere></scene-axes></scene-viewer>`);
  await fetched(page, '/marks-');
  await page.waitForNetworkIdle();
  const { middle, texts } = await print(page);
  assert.equal(middle[3], 255);
  for (const text of ['Ball', 'east']) assert.ok(texts.includes(text), `${texts}`);
});

test('printing waits for a model that was held back', async () => {
  const page = await open(
    `${FAR}<mesh-viewer id="far" src="/test/fixtures/gltf/textured.glb?far" ${RED}></mesh-viewer>`,
  );
  await fetched(page, '/print-');
  await page.waitForNetworkIdle();
  assert.ok(!requests.some((url) => url.endsWith('glb?far')));
  assert.deepEqual((await print(page)).middle, [255, 0, 0, 255]);
});

test('where printing does not wait, the paper has the alt text, and the next the model', async () => {
  const page = await open(
    `${FAR}<mesh-viewer id="far" alt="A <b>crate</b>" src="/demo/models/crate.obj" ${RED}></mesh-viewer>`,
  );
  await fetched(page, '/print-');
  await page.waitForNetworkIdle();
  await page.emulateMediaType('print');
  const text = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    return document.querySelector('#far').shadowRoot.querySelector('#features').innerText;
  });
  assert.equal(text, 'A <b>crate</b>');
  await page.waitForFunction(() => document.querySelector('#far').stats.triangles);
  assert.deepEqual(await print(page), { middle: [255, 0, 0, 255], texts: [] });
});

test('a heavy plot that follows the running clock is printed whole, and not as its draft', async () => {
  const page = await open(`<scene-viewer id="viewer" up="z"><scene-surface segments="100"
    of="sum(cos(x + time + 2pi n) cos(y), n: 1..400) / 400"></scene-surface></scene-viewer>`);
  await page.waitForFunction(() => window.viewer.time > 0.5);
  await page.evaluate(() =>
    addEventListener('afterprint', () => (window.printed = window.viewer.stats.triangles), { once: true }),
  );
  await page.pdf();
  assert.equal(await page.evaluate(() => window.printed), 2 * 100 ** 2);
});

const WIDE = `<scene-viewer id="viewer" panel style="width: 100%; height: 400px" camera-position="0 0 4" camera-target="0 0 0">
  <scene-surface of="(x, y, 0)" range="x: -1..1; y: -1..1" color-by="x" legend></scene-surface>
  <scene-label position="0 0 0">Middle</scene-label></scene-viewer>`;

/** Runs in the page. */
function measureFigure() {
  const { viewer } = window;
  const inside = (selector) => viewer.shadowRoot.querySelector(selector);
  const [host, picture, label, legend] = [
    viewer,
    inside('canvas'),
    viewer.querySelector('scene-label'),
    inside('[part=legend]'),
  ].map((each) => each.getBoundingClientRect());
  return {
    width: host.width,
    stretch: picture.width / picture.height / (inside('canvas').width / inside('canvas').height),
    labelOffset: Math.hypot(
      label.x + label.width / 2 - host.x - host.width / 2,
      label.y + label.height / 2 - host.y - host.height / 2,
    ),
    legendMargin: host.right - legend.right,
    overflow: picture.width - host.width,
  };
}

function assertFitsPaper({ width, stretch, labelOffset, legendMargin, overflow }) {
  assert.ok(width < 900, `${width}`);
  assert.ok(Math.abs(stretch - 1) < 0.01, `${stretch}`);
  assert.ok(labelOffset < 1.5 && Math.abs(overflow) < 1, `${labelOffset}, ${overflow}`);
  assert.ok(legendMargin >= 0 && legendMargin < 40, `${legendMargin}`);
}

test('from a wide window with its panel open, a figure is drawn again for the paper, and then for the screen', async () => {
  const page = await open(WIDE, { width: 1280, height: 600 });
  const before = await page.evaluate(measureFigure);
  await page.evaluate(
    `matchMedia('print').addEventListener('change', ({ matches }) => matches && (window.printed = (${measureFigure})()))`,
  );
  await page.pdf({ format: 'A4' });
  assertFitsPaper(await page.evaluate(() => window.printed));
  await page.evaluate(() => window.viewer.rendered());
  assert.deepEqual(await page.evaluate(measureFigure), before);
});

test('where a browser tells nothing of the paper, the picture and its text are scaled together', async () => {
  const hideMedia = (page) =>
    page.evaluateOnNewDocument(() => {
      const match = matchMedia;
      window.matchMedia = (query) => match(query === 'print' ? 'not all' : query);
    });
  const page = await open(WIDE, { width: 1280, height: 600 }, hideMedia);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMediaType('print');
  assertFitsPaper(await page.evaluate(`viewer.style.width = '700px', (${measureFigure})()`));
});
