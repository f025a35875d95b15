import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { serve } from '../../scripts/lib/serve.js';
import { circle, slab, stepFile } from '../../scripts/models/step-file.js';
import { importInstalled, packageFolder, project } from './installed.js';
import { openPage } from './page.js';

const PUCK = stepFile('Top', [{ name: 'Puck', color: [0, 1, 0], ...slab(circle(10), [], 0, 8) }]);

function makeApp(name, script) {
  const folder = join(project, name);
  mkdirSync(join(folder, 'public'), { recursive: true });
  writeFileSync(join(folder, 'public/puck.step'), PUCK);
  writeFileSync(join(folder, 'main.js'), "import 'meshlight/mesh-viewer';");
  const page = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${script}<mesh-viewer src="/puck.step"></mesh-viewer>`;
  writeFileSync(join(folder, 'index.html'), page);
  return folder;
}

async function assertShowsPuck(t, folder) {
  const server = await serve({ '/': folder });
  t.after(() => server.close());
  const { page, complaints } = await openPage(t, server.url);
  const { volume } = await page.$eval('mesh-viewer', async (viewer) => (await viewer.rendered(), viewer.measure()));
  assert.ok(Math.abs(volume / (Math.PI * 800) - 1) < 0.005, `${volume}`);
  assert.deepEqual(complaints, []);
}

test('Vite takes OpenCASCADE along as files of its own', async (t) => {
  const root = makeApp('step-vite', '<script type="module" src="/main.js"></script>');
  await (await importInstalled('vite')).build({ root, logLevel: 'error', build: { reportCompressedSize: false } });
  await assertShowsPuck(t, join(root, 'dist'));
});

test('an esbuild bundle holds no OpenCASCADE, and finds a copy of its folder', async (t) => {
  const root = makeApp('step-esbuild', '<script src="/bundle.js"></script>');
  const outfile = join(root, 'public/bundle.js');
  await build({ entryPoints: [join(root, 'main.js')], bundle: true, outfile });
  assert.ok(!readFileSync(outfile, 'utf8').includes('ReadStepFile'));
  cpSync(join(root, 'index.html'), join(root, 'public/index.html'));
  cpSync(join(packageFolder, 'dist/chunks/occt'), join(root, 'public/chunks/occt'), { recursive: true });
  await assertShowsPuck(t, join(root, 'public'));
});
