// Runs test/unit in Node. The tests import TypeScript source, so each is bundled first. Arguments filter by file name.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, root } from './lib/bundling.js';

const filters = process.argv.slice(2);
const tests = readdirSync(join(root, 'test/unit'), { recursive: true }).filter(
  (file) => file.endsWith('.test.js') && (!filters.length || filters.some((filter) => file.includes(filter))),
);
if (!tests.length) throw new Error(`No test file has ${filters.join(' or ')} in its name.`);

// Tests' own packages load from node_modules; the source's packages are bundled, as they are in dist/.
const isTestPackage = (id, importer) => /^(?!meshlight:)[@a-z]/.test(id) && !!importer?.startsWith(join(root, 'test'));

mkdirSync(join(root, '.cache'), { recursive: true });
const outdir = mkdtempSync(join(root, '.cache/unit-'));
try {
  await bundle({
    input: Object.fromEntries(tests.map((file) => [file.slice(0, -3), join(root, 'test/unit', file)])),
    external: isTestPackage,
    write: true,
    output: { dir: outdir, sourcemap: 'inline' },
  });
  const files = tests.map((file) => join(outdir, file));
  const args = ['--enable-source-maps', '--test', '--test-reporter=spec', ...files];
  process.exitCode = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
