import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { test } from 'node:test';
import { readExamples } from '../../scripts/site/examples.js';
import { resultOf, visit } from './playground.js';
import { drawAll, SITE_FOLDER, until, useSite, VIEWERS } from './site.js';

const site = useSite();
const pages = readdirSync(SITE_FOLDER, { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.html') && name !== 'sandbox.html');
const read = (name) => readFileSync(join(SITE_FOLDER, name), 'utf8');

/** What axe-core finds wrong with the page as it stands. */
async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], iframes: false }));
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

async function setScreen(page, width, scheme) {
  await page.setViewport({ width, height: 700 });
  await page.emulateMediaFeatures([
    { name: 'prefers-color-scheme', value: scheme },
    { name: 'prefers-reduced-motion', value: 'reduce' },
  ]);
}

test('every page draws, logs nothing, stays on the site, fits a phone and passes axe', async () => {
  const page = await site.newPage();
  const elsewhere = [];
  page.on('request', (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(site.url)) elsewhere.push(request.url());
  });
  for (const name of [
    'index.html',
    'article.html',
    'moon.html',
    'gradient.html',
    'playground.html',
    'docs/reference.html',
  ])
    assert.ok(pages.includes(name), name);
  for (const name of pages) {
    await setScreen(page, 320, 'dark');
    await page.goto(site.url + name);
    // The front page keeps its figures back until they near the screen, or the page is printed.
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    const counts = await drawAll(name === 'playground.html' ? await resultOf(page) : page);
    const figures = read(name).match(/<\w+-viewer/g)?.length ?? 0;
    assert.equal(counts.length, name === 'playground.html' ? 1 : figures, name);
    assert.ok(counts.every(Boolean), `A figure of ${name} is empty: ${counts}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, `${name} scrolls sideways`);
    const overflows = await page.$$eval('.table', (all) => all.map((each) => each.scrollWidth - each.clientWidth));
    assert.equal(Math.max(0, ...overflows), 0, `A table of ${name} runs off the screen`);
    // The manual's pages share one style sheet, so one of them stands for all on a phone.
    if (!name.startsWith('docs/') || name === 'docs/plots.html') assert.deepEqual(await violations(page), [], name);
    await setScreen(page, 1200, 'light');
    assert.deepEqual(await violations(page), [], name);
    assert.deepEqual(page.logged, [], name);
  }
  assert.deepEqual(elsewhere, []);
});

test('every link within the site leads somewhere', () => {
  assert.ok(read('index.html').match(/<a [^>]*href=/g).length > readExamples().length);
  const broken = pages.flatMap((name) =>
    [...read(name).matchAll(/<a [^>]*href="([^"]*)"/g)].flatMap(([, href]) => {
      const { protocol, pathname, hash } = new URL(href, `site:/${name}`);
      if (protocol !== 'site:') return [];
      const hasTarget = () =>
        !hash || pathname === '/playground.html' || read(pathname).includes(` id="${hash.slice(1)}"`);
      return existsSync(join(SITE_FOLDER, pathname)) && hasTarget() ? [] : `${name}: ${href}`;
    }),
  );
  assert.deepEqual(broken, []);
});

test('the article has 20 figures or more, working controls and no script for them', async () => {
  const page = await site.newPage();
  await page.goto(`${site.url}article.html`);
  assert.ok((await page.$$(`figure:has(${VIEWERS})`)).length >= 20);
  const scripts = await page.$$eval('script:not([type^=x-shader])', (all) =>
    all.map((each) => each.getAttribute('src')),
  );
  assert.deepEqual(scripts, ['meshlight.js', 'assets/figures.js']);
  assert.ok((await page.$$('scene-control')).length >= 20);
  await page.waitForFunction(() =>
    [...document.querySelectorAll('scene-control')].every((control) =>
      control.shadowRoot?.querySelector('input, select'),
    ),
  );
  assert.deepEqual(page.logged, []);
});

test('the manual’s menu works by keyboard, wide and narrow', async () => {
  const page = await site.newPage();
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  async function tabTo(text) {
    for (let step = 0; step < 12 && (await focused()) !== text; step++) await page.keyboard.press('Tab');
    assert.equal(await focused(), text);
  }
  await page.goto(`${site.url}docs/formats.html`);
  await tabTo('Skip the menu');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  assert.ok(await page.$('main :focus'));

  await page.setViewport({ width: 390, height: 700 });
  await page.goto(`${site.url}docs/frameworks.html`);
  await tabTo('Contents');
  await page.keyboard.press('Enter');
  await tabTo('Show a model');
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
  assert.equal(page.url(), `${site.url}docs/models.html`);
});

test('every demo opens in the playground with no problem', async () => {
  const page = await site.newPage({ width: 800, height: 400 });
  for (const { name, markup } of readExamples()) {
    const frame = await visit(site, page, `example=${name}`);
    assert.equal((await drawAll(frame)).length, markup.match(/<\w+-viewer/g).length, name);
    await until(async () => (await drawAll(frame)).every(Boolean));
    assert.equal(await page.$eval('#problems', (list) => list.textContent), '', name);
    assert.deepEqual(page.logged, [], name);
  }
});
