import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { manifest } from './describe/manifest.js';
import { buildBundles } from './lib/bundles.js';
import { root } from './lib/bundling.js';

const builds = await buildBundles();
const files = new Map(builds.flatMap((build) => build.outputFiles.map((file) => [file.path, file.contents])));
files.set(join(root, 'dist/custom-elements.json'), manifest());

// Old bundles go only after the new ones are written, so that a page being served never finds dist/ empty.
for (const [path, contents] of files) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
for (const name of readdirSync(join(root, 'dist'), { recursive: true })) {
  const path = join(root, 'dist', name);
  if (name.endsWith('.js') && !files.has(path)) rmSync(path);
}
