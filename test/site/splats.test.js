import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fragmentOf, openFiles, problemsOf, textOf, visit } from './playground.js';
import { useSite } from './site.js';

const site = useSite();

test('the playground opens a capture, and draws it as splats', async () => {
  const page = await site.newPage({ width: 700, height: 400 });
  await visit(site, page, fragmentOf(''));
  const capture = readFileSync(new URL('../../demo/models/shell.spz', import.meta.url));
  const frame = await openFiles(site, page, { 'capture.spz': capture });
  assert.match(await textOf(page), /src="capture.spz"/);
  const passes = await frame.$eval('mesh-viewer, scene-viewer', async (viewer) => {
    await viewer.rendered();
    return viewer.stats.passes;
  });
  assert.deepEqual(passes, ['splats']);
  assert.deepEqual(await problemsOf(page), []);
});
