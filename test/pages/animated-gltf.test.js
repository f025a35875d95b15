import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/lib/bundling.js';
import { open, requests } from './support.js';

const BYTE_BUDGET = 160_000;

/** All that the server is asked for from dist/, by the page and by its workers. */
async function codeFetchedBy(html) {
  const before = requests.length;
  await open(html, {}, (page) => page.setCacheEnabled(false));
  return requests.slice(before).filter((url) => url.startsWith('/dist/'));
}

test('an animated glTF with a ground shadow fetches no more than its byte budget', async () => {
  const urls = await codeFetchedBy(
    '<mesh-viewer id="viewer" src="/demo/models/lamp.glb" animation ground-shadow></mesh-viewer>',
  );
  const bytes = urls.reduce((sum, url) => sum + gzipSync(readFileSync(join(root, url))).length, 0);
  assert.equal(urls.filter((url) => /read-rig|posed-model/.test(url)).length, 2);
  assert.ok(bytes <= BYTE_BUDGET, `${bytes} bytes`);
});

test('a still glTF fetches nothing for animation', async () => {
  const urls = await codeFetchedBy('<mesh-viewer id="viewer" src="/test/fixtures/gltf/meshopt.glb"></mesh-viewer>');
  assert.ok(urls.some((url) => url.includes('read-gltf')));
  assert.deepEqual(
    urls.filter((url) => /read-rig|pose|deform/.test(url)),
    [],
  );
});
