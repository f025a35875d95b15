import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/bundling.js';
import { serve } from '../../scripts/lib/serve.js';
import { npmInstall, run } from './commands.js';
import { project } from './installed.js';
import { assertShowsRedKnot, openPage } from './page.js';

const PAGE = `<!doctype html>
<link rel="icon" href="data:," />
<script type="module" src="main.js"></script>
<mesh-viewer id="knot" src="knot.obj" color="red"></mesh-viewer>`;

/** A repository of the working tree, so that changes not yet committed are tested too. */
async function commitCopy(repository) {
  const listed = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0').filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args) => run(repository, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '-m', 'Copy');
}

test('installed from a git URL and bundled by esbuild, it shows a model', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'meshlight-git-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const [repository, app] = [join(folder, 'repository'), join(folder, 'app')];
  await commitCopy(repository);
  assert.ok(!existsSync(join(repository, 'dist')));

  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{}');
  writeFileSync(join(app, 'index.html'), PAGE);
  cpSync(join(project, 'public'), app, { recursive: true });
  await npmInstall(app, `git+${pathToFileURL(repository)}`);
  const stdin = { contents: "import 'meshlight';", resolveDir: app };
  const { warnings } = await build({ stdin, bundle: true, format: 'esm', outfile: join(app, 'main.js') });
  assert.deepEqual(warnings, []);

  const server = await serve({ '/': app });
  t.after(() => server.close());
  const { page, complaints } = await openPage(t, server.url);
  await assertShowsRedKnot(page);
  assert.deepEqual(complaints, []);
});
