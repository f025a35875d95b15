import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** A side that runs `side` of node/`work`.js, in a new process for each sample. */
export const inNode =
  (work, side, options = {}) =>
  async () => {
    const script = join(import.meta.dirname, 'node/sample.js');
    const { stdout } = await promisify(execFile)(process.execPath, [script, work, side, JSON.stringify(options)]);
    return JSON.parse(stdout);
  };
