import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/bundling.js';
import { run } from './commands.js';
import { entryPoints, importInstalled, KNOT_TRIANGLES, project, readPackaged } from './installed.js';

const CORE = ['Mesh', 'icosphere', 'measure', 'parseMesh', 'parseModel', 'uvSphere'];
const tags = JSON.parse(readPackaged('dist/custom-elements.json')).modules.map(({ declarations }) => declarations[0]);

const EXPORTED = {
  '.': [...CORE, ...tags.map(({ name }) => name)],
  './dist/meshlight.js': [...CORE, ...tags.map(({ name }) => name)],
  './dist/meshlight.standalone.js': [],
  './core': CORE,
  './react': [],
  './vue': [],
  ...Object.fromEntries(tags.map(({ tagName, name }) => [`./${tagName}`, [name]])),
};

test('there is an entry point for each tag, and none unaccounted for', () => {
  const scripts = entryPoints().filter((entry) => !entry.endsWith('.json'));
  assert.deepEqual(scripts.sort(), Object.keys(EXPORTED).sort());
});

for (const [entry, names] of Object.entries(EXPORTED)) {
  const specifier = `meshlight${entry.slice(1)}`;
  test(`${specifier} imports alone and in silence`, async () => {
    const script = `console.log(Object.keys(await import('${specifier}')).join())`;
    const output = await run(project, process.execPath, '--input-type=module', '--eval', script);
    assert.equal(output.trim(), names.toSorted().join());
  });
}

for (const specifier of ['meshlight', 'meshlight/core', 'meshlight/dist/meshlight.js']) {
  test(`parseMesh from ${specifier} reads an OBJ and a Draco GLB`, async () => {
    const { parseMesh, measure } = await importInstalled(specifier);
    const knot = await parseMesh(readFileSync(join(project, 'public/knot.obj')));
    assert.equal(measure(knot).triangles, KNOT_TRIANGLES);
    const compressed = await parseMesh(readFileSync(join(root, 'test/fixtures/gltf/draco.glb')));
    assert.ok(measure(compressed).area > 0);
  });
}
