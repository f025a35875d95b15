// Builds the site apart from site-dist/, and runs test/site and test/released against it. Arguments filter by file name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { launchTestChrome } from '../lib/browsers.js';
import { root } from '../lib/bundling.js';
import { buildSite } from './build.js';

const filters = process.argv.slice(2);
/** With 1/2, only every second file is run, so that two runs can share the work. */
const shard = process.env.SHARD ?? '1/1';
const tests = ['test/site', 'test/released']
  .flatMap((folder) => readdirSync(join(root, folder)).map((file) => join(folder, file)))
  .filter((file) => file.endsWith('.test.js') && (!filters.length || filters.some((filter) => file.includes(filter))));
if (!tests.length) throw new Error(`No test file has ${filters.join(' or ')} in its name.`);

mkdirSync(join(root, '.cache'), { recursive: true });
const folder = mkdtempSync(join(root, '.cache/site-'));
// The files share one browser, which then compiles each shader once. Each test has a context of its own.
const browser = await launchTestChrome();
try {
  await buildSite(folder);
  const args = ['--test', '--test-concurrency=1', '--test-reporter=spec', `--test-shard=${shard}`, ...tests];
  const env = { ...process.env, SITE_FOLDER: folder, BROWSER_ENDPOINT: browser.wsEndpoint() };
  process.exitCode = (await once(spawn(process.execPath, args, { cwd: root, env, stdio: 'inherit' }), 'exit'))[0] ?? 1;
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
