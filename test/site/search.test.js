import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { SITE_FOLDER, until, useSite } from './site.js';

let isIndexDown = false;
const site = useSite({
  handle({ url }, response) {
    response.setHeader('content-security-policy', "default-src 'self'");
    return isIndexDown && url.endsWith('search.json') && response.writeHead(503).end();
  },
});

const statusOf = (page) => page.$eval('.search [role=status]', (status) => status.textContent);
const linksOf = (page) => page.$$eval('.results a', (links) => links.map((link) => link.getAttribute('href')));

async function openManual(screen) {
  const page = await site.newPage(screen);
  await page.goto(`${site.url}docs/tables.html`);
  return page;
}

async function search(page, query) {
  await page.focus('.search input');
  await page.keyboard.press('Escape');
  await page.keyboard.type(query);
  await until(async () => !['', 'Searching…'].includes(await statusOf(page)));
  return linksOf(page);
}

test('the index is fetched once, when the box is first used, and finds topics, names and misspellings', async () => {
  const page = await site.newPage();
  let fetches = 0;
  page.on('request', (request) => (fetches += request.url().endsWith('search.json')));
  await page.goto(`${site.url}docs/tables.html`, { waitUntil: 'networkidle0' });
  assert.equal(fetches, 0);

  assert.equal((await search(page, 'hinges'))[0], 'assemblies.html#hinges-and-linkages');
  assert.equal((await search(page, 'jupyt'))[0], 'publishing.html#jupyter');
  assert.equal((await search(page, 'ambient oclusion'))[0], 'lights.html#ambient-occlusion');
  assert.ok((await search(page, 'warp-by')).includes('simulations.html#show-the-deformation'));
  assert.equal(await page.$eval('.results mark', (mark) => mark.textContent.slice(0, 7)), 'warp-by');
  assert.deepEqual(await search(page, 'colour'), await search(page, 'color'));
  assert.deepEqual(await search(page, 'qqqqzzzz'), []);
  assert.match(await statusOf(page), /^Nothing found/);

  // The names of tags stay text.
  await search(page, '<scene-torus>');
  assert.equal(await page.$eval('.results b', (title) => title.textContent), 'Reference › <scene-torus>');
  assert.equal(fetches, 1);
  assert.deepEqual(page.logged, []);
});

test('the results work by keyboard, fit a phone and pass axe', async () => {
  const page = await openManual({ width: 320, scheme: 'dark' });
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('href') ?? document.activeElement.type);
  const links = await search(page, 'shadow');
  assert.match(await statusOf(page), /^The best 8 of \d+ results$/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(async () => (await window.axe.run('nav[aria-label=Manual]')).violations), []);
  for (const [key, expected] of [
    ['ArrowDown', links[0]],
    ['Tab', links[1]],
    ['ArrowUp', links[0]],
    ['Escape', 'search'],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(), expected, key);
  }
  assert.deepEqual(await linksOf(page), []);

  await search(page, 'matrices');
  await page.keyboard.press('Enter');
  await until(async () => page.url().endsWith('tables.html#matrices') && !(await linksOf(page)).length);

  await search(page, 'quarto');
  await Promise.all([page.waitForNavigation(), page.click('.results a')]);
  assert.equal(page.url(), `${site.url}docs/publishing.html#quarto`);
});

test('a failure to load the index is told, and the next key tries again', async () => {
  site.expectErrors(/503/);
  const page = await openManual();
  isIndexDown = true;
  await search(page, 'hinge');
  assert.match(await statusOf(page), /could not be loaded/);
  await page.waitForNetworkIdle();
  isIndexDown = false;
  await page.keyboard.type('s');
  await until(async () => (await linksOf(page)).length);
});

test('every section of the index is on its page', () => {
  const read = (name) => readFileSync(join(SITE_FOLDER, 'docs', name), 'utf8');
  const addresses = Object.values(JSON.parse(read('search.json')).documentIds);
  assert.ok(addresses.length > 100);
  for (const address of addresses) {
    const [name, id = 'page'] = address.split('#');
    assert.ok(read(name).includes(` id="${id}"`), address);
  }
});
