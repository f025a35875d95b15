// How many round trips in a row, and how much code, a page needs before its first complete picture.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/lib/bundling.js';
import { openInRounds } from './support.js';

const mesh = (src, more = '') => `<mesh-viewer id="viewer" src="${src}" ${more}></mesh-viewer>`;
const PLOT = `<scene-var name="k" value="1" min="0" max="3"></scene-var>
  <scene-viewer id="viewer" up="z"><scene-axes box labels="x y z">
    <scene-surface of="sin(k x) cos(y)" range="x: -pi..pi; y: -pi..pi" color-by="z" contours="10" legend="height"></scene-surface>
  </scene-axes></scene-viewer>`;

/**
 * The server speaks HTTP/1.1, over which a browser asks for only six files at a time. That costs the GLB its third trip.
 * The ceilings, in gzipped kilobytes, are there to catch a feature that loads on the wrong page.
 */
const PAGES = {
  'a bare sphere': ['<sphere-viewer id="viewer"></sphere-viewer>', 1, 105],
  'a plot with axes and a legend': [PLOT, 2, 170],
  'a solid with axes and a legend': [PLOT.replace(/ of="[^"]*" range="[^"]*"/, ' of="x² + y² < z"'), 3, 180],
  'a scatter of a table, with axes': [
    '<scene-viewer id="viewer"><scene-axes box><scene-scatter src="/demo/models/lorenz.csv" color-by="z" legend></scene-scatter></scene-axes></scene-viewer>',
    3,
    230,
  ],
  'a volume': [
    '<scene-viewer id="viewer"><scene-volume src="/demo/models/phantom.nii.gz"></scene-volume></scene-viewer>',
    4,
    175,
  ],
  'a model in steps': [mesh('/demo/models/chest.glb').replace('></', '><scene-step>One</scene-step></'), 3, 180],
  'an OBJ file': [mesh('/demo/models/knot.obj'), 2, 150],
  'an STL file': [mesh('/demo/models/bracket.stl'), 2, 150],
  'a table': [mesh('/demo/models/lorenz.csv'), 2, 160],
  'an animated, textured GLB with a ground shadow': [mesh('/demo/models/lamp.glb', 'animation ground-shadow'), 3, 175],
};

for (const [name, [html, trips, ceiling]] of Object.entries(PAGES)) {
  test(`${name} takes at most ${trips} round trips in a row, and ${ceiling} kB of code`, async (context) => {
    const rounds = await openInRounds(html);
    const code = rounds.flat().filter((url) => url.startsWith('/dist/'));
    const bytes = code.reduce((sum, url) => sum + gzipSync(readFileSync(join(root, url))).length, 0);
    context.diagnostic(`${bytes} bytes in ${code.length} files`);
    const listed = rounds.map((urls) => urls.join(' ')).join('\n');
    assert.ok(rounds.length <= trips, listed);
    assert.ok(bytes <= ceiling * 1000, `${bytes} bytes in\n${listed}`);
  });
}

test('a still glTF fetches nothing for animation', async () => {
  const urls = (await openInRounds(mesh('/test/fixtures/gltf/meshopt.glb'))).flat().join();
  assert.match(urls, /\/gltf-/);
  assert.doesNotMatch(urls, /\/animation-/);
});

test('a figure in view fetches nothing for printing, however late the browser tells that it is in view', async () => {
  const late = `<script>
    IntersectionObserver = class extends IntersectionObserver {
      observe(target) { setTimeout(() => super.observe(target), 400); }
    };
  </script>`;
  const urls = (await openInRounds(late + mesh('/demo/models/knot.obj'))).flat().join();
  assert.match(urls, /knot\.obj/);
  assert.doesNotMatch(urls, /\/print-/);
});

test('the script may carry a query, and is then not fetched a second time', async () => {
  const rounds = await openInRounds(PLOT, '?ver=2');
  assert.deepEqual(
    rounds.flat().filter((url) => url.includes('meshlight.js')),
    ['/dist/meshlight.js?ver=2'],
  );
});
