// version-1.json stands for what people have stored and sent. It must never be regenerated.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readExamples } from '../../scripts/site/examples.js';
import { fragmentOf, noticeOf, placeCursor, resultOf, textOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();
const stored = JSON.parse(readFileSync(new URL('version-1.json', import.meta.url), 'utf8'));

async function storeVersion1Draft(page) {
  await page.goto(`${site.url}docs/playground.html`);
  await page.evaluate(async ({ draftKey, draft }) => {
    localStorage.setItem(draftKey, draft);
    localStorage.setItem('meshlight.draft.later', '{"version":2,"saved":9e12}');
    localStorage.setItem('meshlight.draft.damaged', '{"vers');
    const opening = indexedDB.open('meshlight');
    const files = [new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'], 'own.obj')];
    opening.onupgradeneeded = () => opening.result.createObjectStore('draft-files').put({ version: 1, files }, '1-2');
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, stored);
}

test('version 1 links and drafts open, and editing a link leaves the drafts whole', async () => {
  const page = await site.newPage();
  await storeVersion1Draft(page);
  const before = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual(await drawAll(await visit(site, page)), [1]);
  assert.match(await page.$eval('#drafts', (group) => group.textContent), /^A <b>draft<\/b> · /);

  assert.deepEqual(await drawAll(await visit(site, page, stored.link)), [80]);
  assert.equal(await textOf(page), stored.markup);
  await placeCursor(page, 0);
  await page.keyboard.type('A');
  await resultOf(page);
  const after = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual({ ...after, ...before }, after);
  assert.equal(Object.keys(after).length, Object.keys(before).length + 1);

  await page.select('#scenes', 'draft=1-2');
  await until(async () => (await textOf(page)) === JSON.parse(stored.draft).markup);
  assert.deepEqual(page.logged, []);
});

test('every demo that a link may name still exists', () => {
  const names = readExamples().map(({ name }) => name);
  assert.deepEqual(
    stored.demos.filter((name) => !names.includes(name)),
    [],
  );
});

test('a damaged, oversized or later link is refused in words', async () => {
  const page = await site.newPage();
  await storeVersion1Draft(page);
  await visit(site, page);
  for (const [fragment, expected] of [
    [stored.link.slice(0, -9), /damaged/],
    ['v1=!!!', /damaged/],
    ['%E0%A4%A', /damaged/],
    [stored.link.replace('v1', 'v2'), /format 2, which needs a newer playground/],
    [fragmentOf(' '.repeat(20e6)), /limit of 200,000 bytes/],
    [`v1=${'A'.repeat(40_000)}`, /limit of 32,000 characters/],
    ['example=none', /demo that does not exist/],
    ['draft=none', /not in this browser/],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    assert.match(await noticeOf(page, 'problem'), expected);
    assert.equal(await textOf(page), JSON.parse(stored.draft).markup);
    await page.$eval('.notice.problem button', (dismiss) => dismiss.click());
  }

  await placeCursor(page, 0);
  await page.keyboard.sendCharacter(`<!-- ${randomBytes(30_000).toString('base64')} -->`);
  await page.click('#share');
  assert.match(await noticeOf(page, 'problem'), /too large for a link.*Use Download/);
});
