// Every demo and every example of the manual leaves through every exit: markup, a picture, a model and the panel.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { root } from '../../scripts/lib/bundling.js';
import { readManual } from '../../scripts/site/manual.js';
import { codeBlocks } from './code-blocks.js';
import { useSite, VIEWERS } from './site.js';

const demos = readdirSync(join(root, 'demo/examples'))
  .filter((name) => name.endsWith('.html'))
  .map((name) => ({ name, markup: readFileSync(join(root, 'demo/examples', name), 'utf8') }));
const snippets = readManual().flatMap(({ path, text }) =>
  codeBlocks(text)
    .filter(({ lang, text }) => lang === 'html' && /<\w+-viewer/.test(text))
    .map(({ text }, index) => ({ name: `${path}, figure ${index + 1}`, markup: text })),
);
const EXAMPLES = [...demos, ...snippets].filter(({ name }) => name.includes(process.env.EXAMPLE ?? ''));

/** Grey, so that both light and dark text show. */
const PAGE = '#808080';
const BLANK_PAGE = `<!doctype html><link rel="icon" href="icon.svg"><script type="module" src="meshlight.js"></script>
<style>
  html { background: ${PAGE} }
  :is(${VIEWERS}) { position: fixed !important; inset: 0 auto auto 0 !important; width: 320px !important; height: 240px !important;
    min-height: 0 !important; margin: 0 !important; border: 0 !important; border-radius: 0 !important; background: ${PAGE} !important;
    color: #000 !important; font: 14px sans-serif !important; text-align: left !important }
  :is(${VIEWERS}):not([data-subject]) { left: 400px !important }
  [data-subject] { z-index: 9 }
  :is(scene-point, scene-volume)::part(handle) { visibility: hidden }
  scene-label { transition: none !important }
</style><body>`;

const site = useSite({
  handle: ({ url }, response) =>
    url.endsWith('/blank.html') && response.setHeader('content-type', 'text/html; charset=utf-8').end(BLANK_PAGE),
});

/** The greatest difference between the mean colours of two pictures, over blocks that are about the size of a letter. */
function worstBlock(a, b) {
  const BLOCK = 8;
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const sums = new Float64Array(Math.ceil(a.width / BLOCK) * Math.ceil(a.height / BLOCK) * 4);
  a.data.forEach((value, index) => {
    const [x, y] = [(index >> 2) % a.width, Math.floor(index / 4 / a.width)].map((at) => Math.floor(at / BLOCK));
    sums[(y * Math.ceil(a.width / BLOCK) + x) * 4 + (index & 3)] += value - b.data[index];
  });
  return sums.reduce((worst, sum) => Math.max(worst, Math.abs(sum)), 0) / BLOCK ** 2;
}

const decode = (base64) => PNG.sync.read(Buffer.from(base64, 'base64'));

/** What the reader sees of the viewer under test, without its buttons. */
async function onScreen(page) {
  await page.evaluate(async () => {
    await window.viewer.rendered();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.stack { visibility: hidden }');
    window.viewer.shadowRoot.adoptedStyleSheets.push(sheet);
  });
  // Captions lie under the picture.
  const clip = { x: 0, y: 0, width: 320, height: await page.evaluate(() => window.viewer.canvas.height) };
  return decode(
    await page.screenshot({ clip, encoding: 'base64', captureBeyondViewport: false, optimizeForSpeed: true }),
  );
}

/** Runs in the page. Only the first viewer of an example is taken, since the others differ from it in a value or two. */
async function showExample(markup, viewers) {
  const withoutLibrary = markup.replace(/<script[^>]*\ssrc=[^>]*><\/script>/g, '');
  document.body.replaceChildren(document.createRange().createContextualFragment(withoutLibrary));
  // An example's own script runs in a later task.
  if (/<script type="module">/.test(markup)) await new Promise((resolve) => setTimeout(resolve, 100));
  const viewer = (window.viewer = document.querySelector(viewers));
  viewer.toggleAttribute('data-subject');
  viewer.removeAttribute('panel');
  for (const other of document.querySelectorAll(viewers)) await other.rendered();
}

/** Runs in the page. */
async function pictureOf(background) {
  const blob = await window.viewer.toBlob({ background });
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

/** Runs in the page. The sides of the box round the figure, in metres with y up, before and after a GLB export. */
async function sizesOfModel() {
  const { viewer } = window;
  const { parseModel } = await import('./meshlight.js');
  const sides = ({ min, max }) => max.map((high, axis) => high - min[axis]);
  async function sizeOf(shown) {
    const stl = await shown.toModel('stl').catch(() => undefined);
    if (stl) return sides((await parseModel(await stl.arrayBuffer())).bounds);
    // No model holds Gaussian splats, and a filtered cloud keeps the box of all its points.
    if (/\.spz$/.test(shown.src) || shown.where || shown.hiddenCategories) return undefined;
    return shown.measure?.().points && sides(shown.measure());
  }
  const before = await sizeOf(viewer);
  if (!before) return undefined;
  const reopened = document.body.appendChild(document.createElement('mesh-viewer'));
  reopened.src = URL.createObjectURL(await viewer.toModel('glb'));
  await reopened.rendered();
  const after = await sizeOf(reopened);
  reopened.remove();
  const model = viewer.localName === 'mesh-viewer' ? viewer : viewer.querySelector('scene-mesh:not([fit], [scale])');
  const isCad = /\.(3mf|step)$/i.test(model?.src);
  const metres =
    { mm: 1e-3, cm: 1e-2 }[model?.units ?? ((isCad || viewer.querySelector('scene-volume[src*=".nii"]')) && 'mm')] ?? 1;
  const isZUp = viewer.up === 'z' || (viewer === model && (isCad || /\.la[sz]$/i.test(model.src)));
  return { before: (isZUp ? [0, 2, 1] : [0, 1, 2]).map((axis) => before[axis] * metres), after };
}

/** Runs in the page. Types into the panel's first fields for numbers, and presses Reset. */
async function editAndReset(hasScript) {
  const { viewer } = window;
  viewer.panel = true;
  await viewer.rendered();
  const panel = viewer.shadowRoot.querySelector('[part=panel]');
  const state = async () => {
    // An example's own script may take a moment to notice the clock.
    if (hasScript) await new Promise((resolve) => setTimeout(resolve, 300));
    await viewer.rendered();
    // The picture shows whether the camera is back, however the markup words it.
    const markup = viewer.toHTML().replace(/\s+camera-\w+="[^"]*"/g, '');
    return { markup, picture: viewer.shadowRoot.querySelector('canvas').toDataURL() };
  };
  const before = await state();
  const fields = [...panel.querySelectorAll('input[type=text]:enabled')].filter(({ value }) => /^[\d.]+$/.test(value));
  for (const field of fields.slice(0, 4)) {
    field.value = field.value * 0.75 + 0.1;
    field.dispatchEvent(new Event('change'));
  }
  const edited = await state();
  [...panel.querySelectorAll('button')].find(({ textContent }) => textContent === 'Reset').click();
  const after = await state();
  viewer.panel = false;
  return {
    fields: fields.length,
    wasEdited: edited.markup !== before.markup,
    markup: [before.markup, after.markup],
    isRestored: after.picture === before.picture,
  };
}

/** Runs in the page. Leaves nothing of the example but its styles, and puts in the viewer's markup. */
function showCopy(markup) {
  document.body.replaceChildren(
    ...[...document.body.querySelectorAll('style')].filter((each) => !window.viewer.contains(each)),
  );
  document.body.insertAdjacentHTML('beforeend', markup);
  window.viewer = document.querySelector('body > :not(style)');
  window.viewer.toggleAttribute('data-subject');
}

test('every example leaves through every exit', async (t) => {
  const page = await site.newPage({ width: 800, height: 300 });
  await page.goto(`${site.url}blank.html`);
  const failures = [];
  for (const { name, markup } of EXAMPLES) {
    const check = (isTrue, message) => isTrue || failures.push(`${name}: ${message}`);
    try {
      await page.evaluate(showExample, markup, VIEWERS);
      const screen = await onScreen(page);
      const copy = await page.evaluate(() => window.viewer.toHTML());

      const pictureGap = worstBlock(screen, decode(await page.evaluate(pictureOf, PAGE)));
      check(pictureGap < 24, `toBlob() differs from the screen by ${pictureGap}`);

      const { before, after } = (await page.evaluate(sizesOfModel)) ?? {};
      const isSameSize = before?.every((side, axis) => Math.abs(side - after[axis]) < 1e-4 * Math.max(...before));
      check(isSameSize ?? true, `a GLB of ${before} reopens as ${after}`);

      const {
        fields,
        wasEdited,
        markup: markups,
        isRestored,
      } = await page.evaluate(editAndReset, markup.includes('.time'));
      check(fields && wasEdited, 'the panel has no field that edits it');
      check(markups[0] === markups[1], `Reset leaves\n${markups[1]}\nin place of\n${markups[0]}`);
      check(isRestored, 'Reset does not restore the picture');

      // A mesh from code has no markup.
      if (/\.mesh = /.test(markup)) continue;
      await page.evaluate(showCopy, copy);
      const copyGap = worstBlock(screen, await onScreen(page));
      check(copyGap < 6, `toHTML() gives a picture that differs by ${copyGap}:\n${copy}`);
    } catch (error) {
      check(false, error.message);
    }
  }
  t.diagnostic(`${EXAMPLES.length} examples`);
  assert.ok(EXAMPLES.length);
  assert.ok(!failures.length, failures.join('\n'));
});
