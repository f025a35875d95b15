import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { scrollToFigure, until, useSite } from './site.js';

const site = useSite();

/** The share of a viewer that is drawn on, and whether any of that reaches its left or right edge. */
async function inkOf(viewer, properties = {}) {
  const bytes = await viewer.evaluate(async (element, properties) => {
    const blob = await Object.assign(element, properties).toBlob({ height: 120, labels: false });
    return [...new Uint8Array(await blob.arrayBuffer())];
  }, properties);
  const { data, width, height } = PNG.sync.read(Buffer.from(bytes));
  const columns = [...Array(width * height).keys()].filter((at) => data[at * 4 + 3] > 8).map((at) => at % width);
  return { share: columns.length / (width * height), isCropped: columns.includes(0) || columns.includes(width - 1) };
}

async function assertWhole(viewer, name) {
  const { share, isCropped } = await inkOf(viewer);
  assert.ok(share > 0.1 && !isCropped, `${name} covers ${share}, and is ${isCropped ? '' : 'not '}cropped`);
}

test('the planet keeps its rings at every width, and the cloth’s card shows the fall', async () => {
  const page = await site.newPage();
  await page.goto(site.url);
  for (const width of [320, 870, 900, 1200]) {
    await page.setViewport({ width, height: 700 });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await assertWhole(await scrollToFigure(page, '.card:has(#source-planet)'), `The planet at ${width}`);
  }

  const card = await scrollToFigure(page, '.card:has(#source-drape)');
  assert.ok((await card.evaluate((viewer) => viewer.time)) > 0.5);
  // With no mouse, scrolling there has played the card already.
  await page.hover('.card:has(#source-textures)');
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'no-preference' }]);
  await card.hover();
  await until(() => card.evaluate((viewer) => viewer.getAttribute('time') === '0' && viewer.time > 0));
  await card.$$eval('scene-sphere, scene-plane', (others) => others.forEach((other) => other.remove()));
  assert.ok((await inkOf(card, { paused: true, time: 0 })).share > 0.08, 'The cloth starts edge on');
});

test('the article’s triangle vanishes edge on, and its pairs of spheres fit a phone', async () => {
  const page = await site.newPage({ width: 320 });
  await page.goto(`${site.url}article.html`);
  const triangle = await page.$('figure scene-viewer');
  await assertWhole(triangle, 'The triangle');
  assert.equal((await inkOf(triangle, { cameraPosition: [3, 0.4, 0] })).share, 0);
  const pairs = await page.$$('figure sphere-viewer[camera-link]');
  assert.equal(pairs.length, 6);
  for (const [index, viewer] of pairs.entries()) await assertWhole(viewer, `Sphere ${index}`);
});
