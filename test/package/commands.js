import { execFile } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

/** Resolves to `{ failed, output }`, however the program ends. Some programs write in colour where CI is set. */
export function attempt(cwd, program, ...args) {
  const shell = program === 'npm' && process.platform === 'win32';
  return new Promise((resolve) => {
    execFile(program, args, { cwd, shell, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ failed: !!error, output: stripVTControlCharacters(stdout + stderr) || (error?.message ?? '') }),
    );
  });
}

/** Resolves to the output, or rejects with it. */
export async function run(cwd, program, ...args) {
  const { failed, output } = await attempt(cwd, program, ...args);
  if (failed) throw new Error(`${program} ${args.join(' ')} failed:\n${output}`);
  return output;
}

export const npm = (cwd, ...args) => run(cwd, 'npm', ...args);

export const npmInstall = (cwd, ...args) =>
  npm(cwd, 'install', '--include=dev', '--prefer-offline', '--no-audit', '--no-fund', ...args);
