import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { download, openFiles, visit } from './playground.js';
import { useSite } from './site.js';

const site = useSite();

const pointsIn = (frame) =>
  frame.$eval('mesh-viewer', async (viewer) => {
    await customElements.whenDefined('mesh-viewer');
    await viewer.rendered();
    return viewer.stats.points;
  });

test('the playground opens a LAZ file, and its download works from disk', async () => {
  const page = await site.newPage();
  await visit(site, page);
  const laz = readFileSync(new URL('../fixtures/las/7.laz', import.meta.url));
  assert.equal(await pointsIn(await openFiles(site, page, { 'site.LAZ': laz })), 300);
  const path = await download(site, page, '#download', 'scene.html');
  const saved = await site.newPage();
  await saved.goto(pathToFileURL(path).href);
  assert.equal(await pointsIn(saved), 300);
});
