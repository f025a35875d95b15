import { Server } from 'node:net';
import { describeChrome, usesGpu } from './scripts/lib/browsers.js';
import { freePort, LAUNCHERS } from './scripts/lib/launchers.js';
import { holdKeyPlugin } from './test/browser/support/hold-key.js';
import { testRoutes } from './test/browser/support/routes.js';

// The runner listens on every interface whatever `hostname` says.
const { listen } = Server.prototype;
Server.prototype.listen = function (options, ...rest) {
  const pinned = typeof options === 'object' && 'port' in options ? { ...options, host: '127.0.0.1' } : options;
  return listen.call(this, pinned, ...rest);
};

const browser = process.env.MESHLIGHT_BROWSER ?? 'chromium';
if (usesGpu && browser === 'chromium') console.log(await describeChrome());

export default {
  // What no engine does differently, such as reading a file or counting leaks, is tested in one.
  files: ['test/browser/*.test.js', ...(browser === 'chromium' ? [] : ['!test/browser/*.chromium.test.js'])],
  // Runners that start side by side would all choose the default.
  port: await freePort(),
  hostname: '127.0.0.1',
  nodeResolve: true,
  concurrency: 1,
  browsers: [await LAUNCHERS[browser]()],
  plugins: [holdKeyPlugin],
  middleware: [testRoutes],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 1_500_000,
  // The limit only ends a test that hangs. On software GL and a busy machine, a sound one can take minutes.
  testFramework: { config: { timeout: 400_000 } },
  // Bad input is part of the tests, and so are the warnings that it earns.
  filterBrowserLogs: ({ args }) => !/^<[a-z]+-[a-z]+> /.test(args[0]),
};
