import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundle } from '../../scripts/lib/bundling.js';
import { generated } from '../../scripts/lib/source-plugins.js';
import { browser, screenColor } from './support.js';

test('a resolve pass reads the multisampled scene, its depth, and two float attachments', async () => {
  const [{ code }] = await bundle({
    input: 'test/pages/graph-scene.js',
    plugins: [
      generated({
        'meshlight:worker': 'export const workerCode = undefined;',
        'meshlight:occt': 'export const kernelUrls = undefined;',
      }),
    ],
    output: { format: 'iife', codeSplitting: false },
  });
  const page = await browser.newPage();
  // The plane's right edge runs down the middle of the pixels at x = 150.
  await page.setContent(`<body style="margin: 0">
    <scene-viewer projection="orthographic" fov="90" camera-position="0 0 2" camera-target="0 0 0" near="1" far="5" style="width: 200px; height: 200px">
      <scene-plane rotation="90 0 0" width="2.02" color="red" shading="unlit"></scene-plane>
    </scene-viewer>`);
  await page.addScriptTag({ content: code });
  const stats = await page.$eval('scene-viewer', (viewer) => viewer.rendered().then(() => viewer.stats));
  assert.deepEqual(stats.passes, ['surfaces', 'fill', 'resolve']);
  assert.ok(stats.triangles);
  // The plane lies a quarter of the way from the near plane to the far one.
  assert.deepEqual(await screenColor(page, 100, 100), [255, 64, 200]);
  assert.deepEqual(await screenColor(page, 180, 100), [0, 255, 200]);
  assert.ok(Math.abs((await screenColor(page, 150, 100))[0] - 128) <= 1);
});
