import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { codeBlocks } from './code-blocks.js';
import { drawAll, SITE_FOLDER, until, useSite } from './site.js';

const site = useSite();
const SCRIPT = 'meshlight.standalone.js';
const [skeleton, ...blocks] = codeBlocks(readFileSync(new URL('../../docs/tutorial.md', import.meta.url), 'utf8'));

test('a reader who follows the tutorial gets each figure from two files on disk', async () => {
  copyFileSync(join(SITE_FOLDER, SCRIPT), join(site.scratch, SCRIPT));
  const path = join(site.scratch, 'index.html');
  const page = await site.newPage({ width: 640, height: 600 });
  const figures = blocks.filter(({ text }) => text.includes('<scene-viewer'));
  assert.equal(figures.length, 4);
  for (const { text } of figures) {
    writeFileSync(path, skeleton.text.replace(/<!--.*-->/, text));
    await page.goto(pathToFileURL(path).href);
    assert.ok((await drawAll(page))[0] > 0, text);
  }

  await page.click('scene-viewer >>> [part~=step-next]');
  await until(() => page.$eval('scene-point', ({ position }) => Math.abs(position[0] - Math.PI / 4) < 1e-6));
  await page.waitForSelector('scene-viewer >>> ::-p-text(the wavelength halves)');
  assert.deepEqual(page.logged, []);
});
