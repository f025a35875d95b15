// The component tests in Chromium, Firefox and WebKitGTK, or in those that BROWSERS lists. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installBrowsers, usesGpu } from './lib/browsers.js';

await installBrowsers();

// Neither Firefox nor WebKit has WebGL without a display. Only the machine's own display has its GPU.
const display = usesGpu ? [] : ['xvfb-run', '-a', '-s', '-screen 0 1280x900x24 -nolisten tcp'];

async function run(browser) {
  const [command, ...rest] = [...display, 'npx', 'web-test-runner', ...process.argv.slice(2)];
  const runner = spawn(command, rest, {
    stdio: ['inherit', 'pipe', 'inherit'],
    env: { ...process.env, MESHLIGHT_BROWSER: browser },
  });
  let output = '';
  runner.stdout.on('data', (chunk) => (output += chunk)).pipe(process.stdout);
  const [status] = await once(runner, 'close');
  return { status, hasResult: /Finished running tests|[1-9]\d* failed/.test(output) };
}

for (const browser of (process.env.BROWSERS ?? 'chromium,firefox,webkit').split(',')) {
  const first = await run(browser);
  let { status } = first;
  // A runner that dies on the way has tested nothing wrong. A test that fails gets no second try.
  if (status !== 0 && !first.hasResult) {
    console.log(`The runner for ${browser} ended with status ${status} and no result, so it starts once more.`);
    ({ status } = await run(browser));
  }
  if (status !== 0) process.exitCode = 1;
}
