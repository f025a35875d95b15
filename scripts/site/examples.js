import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../lib/bundling.js';

/** The files that markup on the site can name. */
export const ASSET_FOLDERS = ['demo/models', 'demo/shapes'].map((folder) => join(root, folder));

export const readDemoFile = (name) => readFileSync(join(root, 'demo', name), 'utf8');

export function readExamples() {
  const catalog = JSON.parse(readDemoFile('examples/catalog.json'));
  return catalog.map((entry) => ({ ...entry, markup: readDemoFile(`examples/${entry.name}.html`) }));
}

/** The things that meshlight is for, each with the name of its first example and of its page in the manual. */
export const readJobs = () => JSON.parse(readDemoFile('examples/jobs.json'));
