import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { textOf, visit } from '../site/playground.js';
import { useSite, VIEWERS } from '../site/site.js';

const read = (name, encoding) => readFileSync(new URL(`0.1.0/${name}`, import.meta.url), encoding);
const stored = JSON.parse(read('stored.json'));

const site = useSite({
  handle(request, response) {
    const [, name] = /\/stored-(\w+\.html)$/.exec(request.url) ?? [];
    if (!name) return false;
    const head = '<!doctype html><link rel="icon" href="icon.svg"><script type="module" src="meshlight.js"></script>';
    return response.setHeader('content-type', 'text/html; charset=utf-8').end(head + read(name));
  },
});

/**
 * These pictures were made when textures were filtered in sRGB. Filtered in linear light, a mix of texels is never darker,
 * and at most this much lighter: the greatest gap between a fraction and its sRGB encoding.
 */
const LIGHTER_BY = { mesh: 74, draft: 74 };
/** This one was made when particles were in no order. That changes no alpha, and only the few colours where they overlap. */
const REORDERED = { particles: 100 };

/** Two levels of 255 allow for another version of the rasteriser. */
async function assertPicture(frame, name) {
  const expected = PNG.sync.read(read(`${name}.png`));
  const bytes = await frame.$eval(
    VIEWERS,
    async (viewer, size) => [...new Uint8Array(await (await viewer.toBlob({ ...size, labels: false })).arrayBuffer())],
    { width: expected.width, height: expected.height },
  );
  const { data } = PNG.sync.read(Buffer.from(bytes));
  const isWrong = (value, at) =>
    !(data[at] >= value - 2 && data[at] <= value + 2 + (at % 4 < 3 ? (LIGHTER_BY[name] ?? 0) : 0));
  const wrong = [...expected.data.keys()].filter((at) => isWrong(expected.data[at], at));
  assert.ok(
    wrong.length <= (REORDERED[name] ?? 0) && wrong.every((at) => at % 4 < 3),
    `${name} differs in ${wrong.length} bytes`,
  );
}

test('markup from toHTML() gives the same picture, and the same markup again', async () => {
  const page = await site.newPage();
  for (const name of ['sphere', 'mesh', 'particles', 'scene']) {
    await page.goto(`${site.url}stored-${name}.html`);
    await assertPicture(page, name);
    assert.equal(await page.$eval(VIEWERS, (viewer) => viewer.toHTML()), read(`${name}.html`, 'utf8'));
  }
  assert.deepEqual(page.logged, []);
});

test('a link opens with its text and its picture', async () => {
  const page = await site.newPage();
  await assertPicture(await visit(site, page, stored.link), 'scene');
  assert.equal(await textOf(page), read('scene.html', 'utf8'));
  assert.equal(await page.$eval('#problems', (list) => list.textContent), '');
  assert.deepEqual(page.logged, []);
});

test('a draft opens with its title, its text and its files, and again after an edit', async () => {
  const page = await site.newPage();
  await page.goto(`${site.url}docs/playground.html`);
  const contents = stored.indexedDB.value.files.map(({ name }) => [...read(`files/${name}`)]);
  await page.evaluate(
    async ({ localStorage: items, indexedDB: { name, version, store, key, value } }, contents) => {
      Object.assign(localStorage, items);
      const files = value.files.map(({ name, type }, at) => new File([new Uint8Array(contents[at])], name, { type }));
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store).put({ ...value, files }, key);
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    stored,
    contents,
  );
  const { title, markup } = JSON.parse(Object.values(stored.localStorage)[0]);
  const address = `draft=${stored.indexedDB.key}`;

  await assertPicture(await visit(site, page, address), 'draft');
  assert.equal(await textOf(page), markup);
  assert.ok((await page.$eval('#scenes', (menu) => menu.selectedOptions[0].text)).startsWith(title));
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), stored.localStorage);

  await page.focus('.cm-content');
  await page.keyboard.type(' ');
  await assertPicture(await visit(site, page, address), 'draft');
  assert.equal(await textOf(page), ` ${markup}`);
  assert.deepEqual(page.logged, []);
});
