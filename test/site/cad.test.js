import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { circle, slab, stepFile } from '../../scripts/models/step-file.js';
import { download, middleColor, openFiles, visit } from './playground.js';
import { SITE_FOLDER, useSite } from './site.js';

const site = useSite();
const PUCK = stepFile('Top', [{ name: 'Puck', color: [0, 1, 0], ...slab(circle(10), [], 0, 8) }]);

test('the playground opens a STEP file, and its download works from disk, with the licence', async () => {
  const page = await site.newPage();
  await visit(site, page);
  assert.deepEqual(await middleColor(await openFiles(site, page, { 'puck.STP': PUCK })), [0, 255, 0]);
  const path = await download(site, page, '#download', 'scene.html');
  assert.match(readFileSync(path, 'utf8'), /GNU LESSER GENERAL PUBLIC LICENSE/);
  const saved = await site.newPage();
  await saved.goto(pathToFileURL(path).href);
  assert.deepEqual(await middleColor(saved), [0, 255, 0]);
});

test('the standalone script alone says what it lacks for STEP', async () => {
  site.expectErrors(/occt/);
  cpSync(join(SITE_FOLDER, 'meshlight.standalone.js'), join(site.scratch, 'alone.js'));
  const path = join(site.scratch, 'alone.html');
  writeFileSync(path, `<script src="alone.js"></script><mesh-viewer src="data:;base64,${btoa(PUCK)}"></mesh-viewer>`);
  const page = await site.newPage();
  await page.goto(pathToFileURL(path).href);
  const message = await page.$eval('mesh-viewer', (viewer) => viewer.rendered().catch((error) => error.message));
  assert.match(message, /OpenCASCADE.*dist\/chunks\/occt/);
});
