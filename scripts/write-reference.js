// Writes docs/reference.md. With --check, only says whether it is up to date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reference } from './describe/reference.js';
import { root } from './lib/bundling.js';

const path = join(root, 'docs/reference.md');
const text = reference();

if (!process.argv.includes('--check')) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
} else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
  console.error('docs/reference.md is out of date. Run `npm run docs`.');
  process.exitCode = 1;
}
