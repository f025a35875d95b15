import { Server } from 'node:net';
import { launchersFor } from './scripts/lib/launchers.js';
import { holdKeyPlugin } from './test/browser/support/hold-key.js';
import { testRoutes } from './test/browser/support/routes.js';

// The runner listens on every interface whatever `hostname` says.
const { listen } = Server.prototype;
Server.prototype.listen = function (options, ...rest) {
  const pinned = typeof options === 'object' && 'port' in options ? { ...options, host: '127.0.0.1' } : options;
  return listen.call(this, pinned, ...rest);
};

export default {
  files: 'test/browser/*.test.js',
  hostname: '127.0.0.1',
  nodeResolve: true,
  concurrency: 1,
  concurrentBrowsers: 1,
  browsers: await launchersFor((process.env.BROWSERS ?? 'chromium').split(',')),
  plugins: [holdKeyPlugin],
  middleware: [testRoutes],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 900_000,
  testFramework: { config: { timeout: 120_000 } },
  // Bad input is part of the tests, and so are the warnings that it earns.
  filterBrowserLogs: ({ args }) => !/^<[a-z]+-[a-z]+> /.test(args[0]),
};
