import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/lib/bundling.js';
import { open } from './support.js';

const PLOT = `<scene-var name="k" value="1" min="0" max="3"></scene-var>
  <scene-viewer id="viewer" up="z"><scene-axes box labels="x y z">
    <scene-surface of="sin(k x) cos(y)" range="x: -pi..pi; y: -pi..pi" color-by="z" contours="10" legend="height"></scene-surface>
  </scene-axes></scene-viewer>`;

test('a page with a plot, axes and a legend fetches at most 140 kB gzipped', async (context) => {
  const paths = new Set();
  const page = await open(PLOT, {}, (each) =>
    each.on('request', (request) => paths.add(new URL(request.url()).pathname)),
  );
  assert.ok(
    await page.evaluate(
      () => window.viewer.stats.triangles && window.viewer.shadowRoot.querySelector('[part="tick"]') !== null,
    ),
  );
  const files = [...paths].filter((path) => path.startsWith('/dist/'));
  const sizes = files.map((path) => gzipSync(readFileSync(join(root, path))).length);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  context.diagnostic(`${bytes} bytes in ${files.length} files`);
  assert.ok(bytes > 60_000 && bytes <= 140_000, files.map((path, index) => `${path} ${sizes[index]}`).join('\n'));
});
