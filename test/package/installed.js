// The project that run.js has set up, with the packed package installed in it.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const { MESHLIGHT_PROJECT: project, MESHLIGHT_TARBALL: tarball } = process.env;
if (!project) throw new Error('Run these tests with `npm run test:package`.');

const require = createRequire(join(project, 'package.json'));

export const packageFolder = join(project, 'node_modules/meshlight');
export const readPackaged = (path) => readFileSync(join(packageFolder, path), 'utf8');
/** The keys of `exports`, with each `*` replaced by the files that it matches. */
export const entryPoints = () => [
  ...new Set(
    Object.keys(JSON.parse(readPackaged('package.json')).exports).flatMap((entry) => {
      if (!entry.includes('*')) return [entry];
      const pattern = new RegExp(`^${entry.slice(2).replace('*', '.+')}\\.js$`);
      const files = readdirSync(join(packageFolder, 'dist/lib')).filter((name) => pattern.test(name));
      return files.map((name) => `./${name.slice(0, -'.js'.length)}`);
    }),
  ),
];
export const importInstalled = (name) => import(pathToFileURL(require.resolve(name)));

/** The command line of a program that a package in the project provides. */
export function program(packageName, name = packageName) {
  const folder = join(project, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return [process.execPath, join(folder, bin[name] ?? bin)];
}

export const KNOT_TRIANGLES = readFileSync(join(project, 'public/knot.obj'), 'utf8')
  .match(/^f .*/gm)
  .reduce((sum, face) => sum + face.trim().split(/\s+/).length - 3, 0);
