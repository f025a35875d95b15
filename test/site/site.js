import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { connect } from 'puppeteer-core';
import { serve } from '../../scripts/lib/serve.js';

export const VIEWERS = 'scene-viewer, mesh-viewer, sphere-viewer, particle-viewer';
export const SITE_FOLDER = process.env.SITE_FOLDER;
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
/** Not the root, to show that the site works under any path. */
const BASE_PATH = '/some/base/';

/**
 * Serves the built site for the tests of one file. `handle` may answer requests first. An uncaught error or a console
 * error in any tab or frame fails the test, unless the test has named it with `site.expectErrors()`.
 */
export function useSite({ handle } = {}) {
  let server, browser, context;
  let [errors, expected] = [[], []];
  const site = {
    /** Lets this test's pages log errors that match any of these patterns. */
    expectErrors: (...patterns) => void expected.push(...patterns),
    /** A tab that shares storage with this test's other tabs alone, and whose `logged` lists every error and warning. */
    async newPage({ width = 1200, height = 700, scheme = 'light' } = {}) {
      if (!context) site.downloads = mkdtempSync(join(site.scratch, 'downloads-'));
      context ??= await browser.createBrowserContext({
        downloadBehavior: { policy: 'allow', downloadPath: site.downloads },
      });
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.logged = [];
      page.on('pageerror', (error) => {
        page.logged.push(error.message);
        errors.push(`Uncaught: ${error.stack ?? error}`);
      });
      page.on('console', (message) => {
        if (!['error', 'warn'].includes(message.type()) || message.text().includes('GL Driver Message')) return;
        page.logged.push(message.text());
        if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
      });
      await page.setViewport({ width, height });
      // Figures stand still for a reader who prefers that, which spares software GL.
      await page.emulateMediaFeatures([
        { name: 'prefers-color-scheme', value: scheme },
        { name: 'prefers-reduced-motion', value: 'reduce' },
      ]);
      return page;
    },
  };
  before(async () => {
    server = await serve(
      { [BASE_PATH]: SITE_FOLDER },
      {
        // The browser asks for this by itself, on any page that names no icon.
        handle: (request, response) =>
          request.url === '/favicon.ico' ? response.writeHead(204).end() : handle?.(request, response),
      },
    );
    site.url = server.url + BASE_PATH;
    site.scratch = mkdtempSync(join(tmpdir(), 'meshlight-site-'));
    browser = await connect({ browserWSEndpoint: process.env.BROWSER_ENDPOINT });
  });
  afterEach(async () => {
    await context?.close();
    const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
    [context, errors, expected] = [undefined, [], []];
    assert.deepEqual(unexpected, [], `The page logged errors:\n${unexpected.join('\n')}`);
  });
  after(async () => {
    await browser?.disconnect();
    server?.close();
    rmSync(site.scratch, { recursive: true, force: true });
  });
  return site;
}

/** Waits for every viewer of a page or frame, and gives how many things each drew. Check how many there are. */
export const drawAll = (page) =>
  page.$$eval(VIEWERS, async (viewers) => {
    const counts = [];
    for (const viewer of viewers) {
      await viewer.rendered();
      const { triangles, lines, points, passes } = viewer.stats;
      counts.push(triangles + lines + points + passes.filter((name) => name.startsWith('volume')).length);
    }
    return counts;
  });

/** Scrolls to a part of a page, and gives its first viewer once that is drawn. */
export async function scrollToFigure(page, selector) {
  await page.$eval(selector, (element) => element.scrollIntoView({ block: 'center' }));
  const viewer = await page.waitForSelector(`${selector} :is(${VIEWERS}):defined`);
  await viewer.evaluate((element) => element.rendered());
  return viewer;
}

export async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`This never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
