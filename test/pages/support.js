import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { PNG } from 'pngjs';
import { launchTestChrome } from '../../scripts/lib/browsers.js';
import { root } from '../../scripts/lib/bundling.js';
import { serve } from '../../scripts/lib/serve.js';

const HEAD =
  '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>body { margin: 0 }</style>';

/** Every address that the server has been asked for. */
export const requests = [];
/** While this is set, the server answers nothing but pages, and keeps the other requests here. */
let held;

const server = await serve(
  { '/': root },
  {
    handle(request, response, next) {
      requests.push(request.url);
      const { html, query = '' } = Object.fromEntries(new URL(request.url, 'http://127.0.0.1').searchParams);
      const script = `<script type="module" src="/dist/meshlight.js${query}"></script>`;
      if (html) response.setHeader('Content-Type', 'text/html').end(HEAD + script + html);
      else held?.push({ url: request.url, answer: next });
      return !!(html ?? held);
    },
  },
);
export const browser = await launchTestChrome();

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

/**
 * Loads a page whose server answers in rounds, and returns the addresses of each. A round is answered only once the page
 * has nothing left to do, so the count is that of the round trips in a row, however slow the machine is.
 */
export async function openInRounds(html, query = '') {
  const page = await browser.newPage();
  await page.setCacheEnabled(false);
  held = [];
  const watcher =
    '<script>viewer.addEventListener("load", () => viewer.rendered().then(() => (window.isDone = true)))</script>';
  const loading = page.goto(`${server.url}/?${new URLSearchParams({ html: html + watcher, query })}`);
  const rounds = [];
  const settle = () =>
    page.evaluate(async () => {
      for (let turn = 0; turn < 8; turn++)
        await new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve, { timeout: 100 })));
      return window.isDone;
    });
  while (!held.length) await new Promise((resolve) => setTimeout(resolve, 10));
  for (let count = held.length; !(await settle()); count = held.length) {
    if (!count || count < held.length) continue;
    const round = held.splice(0);
    rounds.push(round.map(({ url }) => url));
    for (const { answer } of round) answer();
  }
  for (const { answer } of held) answer();
  held = undefined;
  await loading;
  await page.close();
  return rounds;
}
