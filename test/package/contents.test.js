import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { attempt } from './commands.js';
import { packageFolder, program, project, readPackaged, tarball } from './installed.js';

test('publint finds nothing', async () => {
  const { output } = await attempt(project, ...program('publint'), 'run', tarball, '--strict');
  assert.match(output, /Linting/);
  // publint takes the classic script for CommonJS, because a string of Papa Parse's holds ` global.IS_PAPA_WORKER`.
  const isMistaken = (line) => /standalone\.js and is written in CJS/.test(line);
  assert.deepEqual(
    output.split('\n').filter((line) => /^\d+\. /.test(line) && !isMistaken(line)),
    [],
  );
});

test('are-the-types-wrong finds nothing', async () => {
  const attw = program('@arethetypeswrong/cli', 'attw');
  const { failed, output } = await attempt(project, ...attw, tarball, '--profile=esm-only', '--no-definitely-typed');
  assert.ok(!failed, output);
  assert.doesNotMatch(output, /does not contain types/);
});

test('the typings name no other package and nothing internal', () => {
  const files = readdirSync(packageFolder, { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  const text = files.map(readPackaged).join('\n');
  const packages = new Set([...text.matchAll(/(?:from |import ?\(?)['"]([^.'"][^'"]*)/g)].map(([, name]) => name));
  assert.deepEqual([...packages].sort(), ['react', 'vue']);
  assert.doesNotMatch(text, /@internal|SurfaceNode|paramChanged/);
});

test('the licences of bundled packages are shipped', () => {
  const licenses = readPackaged('dist/THIRD-PARTY-LICENSES.txt');
  for (const name of ['regl', 'lit-html', 'tweakpane', 'draco3dgltf', 'sval', 'mediabunny']) {
    assert.match(licenses, new RegExp(`^${name} \\d`, 'm'));
  }
  assert.match(licenses, /^mediabunny .*MPL-2.0\)\s+It is unchanged\. Its source is in/m);
  assert.match(licenses, /^Basis Universal transcoder.*Apache-2.0[^]*^Zstandard/m);
});
