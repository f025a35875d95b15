import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { PNG } from 'pngjs';
import { launchChrome } from '../../scripts/lib/browsers.js';
import { root } from '../../scripts/lib/bundling.js';
import { serve } from '../../scripts/lib/serve.js';

const HEAD =
  '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>body { margin: 0 }</style>';

/** Every address that the server has been asked for. */
export const requests = [];

const server = await serve(
  { '/': root },
  {
    handle(request, response) {
      requests.push(request.url);
      const html = new URL(request.url, 'http://127.0.0.1').searchParams.get('html');
      if (html)
        response
          .setHeader('Content-Type', 'text/html')
          .end(`${HEAD}<script type="module" src="/dist/meshlight.js"></script>${html}`);
      return !!html;
    },
  },
);
export const browser = await launchChrome();

after(async () => {
  await browser.close();
  server.close();
});

const errors = [];
afterEach(() => assert.deepEqual(errors.splice(0), [], 'uncaught errors and console errors'));

/** A plain page with the drop-in bundle. `prepare` runs before it loads. */
export async function open(html, viewport = {}, prepare, { mayFail = false } = {}) {
  const page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => {
    // The browser logs each request that a test has made fail.
    if (message.type() === 'error' && !message.text().includes('net::ERR_FAILED')) errors.push(message.text());
  });
  await page.setViewport({ width: 400, height: 400, ...viewport });
  await prepare?.(page);
  await page.goto(`${server.url}/?${new URLSearchParams({ html })}`);
  await page.evaluate(() =>
    (window.viewer = document.querySelector('#viewer')).rendered().catch((error) => (window.failure = error.message)),
  );
  if (!mayFail) assert.equal(await page.evaluate(() => window.failure), undefined);
  return page;
}

/** The colour that the reader sees at a point. */
export async function screenColor(page, x, y) {
  return [
    ...PNG.sync.read(Buffer.from(await page.screenshot({ clip: { x, y, width: 1, height: 1 } }))).data.subarray(0, 3),
  ];
}
