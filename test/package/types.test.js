// Each project holds wrong uses too, marked as expected errors: the compiler fails if one of them is accepted.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { attempt } from './commands.js';
import { program, project } from './installed.js';

const tsc = program('typescript', 'tsc');

const CHECKS = {
  'the elements, with bundler resolution': [...tsc, '-p', 'types'],
  'the elements, with nodenext resolution': [...tsc, '-p', 'types', '--module', 'nodenext'],
  'the core, without the DOM library': [...tsc, '-p', 'types/tsconfig.core.json'],
  'the React app': [...tsc, '-p', 'react'],
  'the Vue app': [...program('vue-tsc'), '-p', 'vue'],
};

describe('right types compile and wrong ones do not', { concurrency: 2 }, () => {
  for (const [name, command] of Object.entries(CHECKS)) {
    test(name, async () => assert.deepEqual(await attempt(project, ...command), { failed: false, output: '' }));
  }
});
