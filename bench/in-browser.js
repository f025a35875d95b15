import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launchChrome } from '../scripts/lib/browsers.js';
import { root } from '../scripts/lib/bundling.js';
import { serve } from '../scripts/lib/serve.js';
import { peakOfProcesses, untilIdle } from './browser-processes.js';
import { distFolder } from './build-under-test.js';
import { cache } from './inputs/files.js';
import { bytesOf, readPictures } from './pages/pixels.js';
import { gridOf, SIZE } from './pages/setting.js';
import { SlowLink } from './slow-link.js';
import { sum } from './statistics.js';

const PAGE = '<!doctype html><link rel="icon" href="data:,"><style>body { margin: 0 } canvas { float: left }</style>';
const folders = () => ({
  '/dist/': distFolder(),
  '/occt/': join(root, 'node_modules/occt-import-js/dist'),
  '/peers/': join(root, 'bench/node_modules'),
  '/cache/': cache,
});

/** Runs `work` on an empty page in a new browser, with a list that fills with the paths that the page fetches. */
async function withPage({ viewers, bitsPerSecond, ...file }, work) {
  const fetched = [];
  const handle = ({ url }, response) => {
    if (url === '/') return !!response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    fetched.push(url);
    if (!bitsPerSecond || url !== file.url) return false;
    new SlowLink({ bitsPerSecond }).send(response, readFileSync(file.path));
    return true;
  };
  const { width, height } = viewers ? gridOf(viewers) : { width: SIZE, height: SIZE };
  const browser = await launchChrome({ defaultViewport: { width, height }, protocolTimeout: 600_000 });
  const server = await serve(folders(), { handle });
  try {
    const [page] = await browser.pages();
    await page.goto(server.url);
    return await work(page, fetched);
  } finally {
    server.close();
    await browser.close();
  }
}

/** The side's library is loaded before the clock starts; whatever it loads later is on the clock. */
function runSide(page, timing, side, options) {
  return page.evaluate(
    async (timing, [module, show], options) => {
      const timings = await import('/cache/code/timing.js');
      return timings[timing]((await import(`/cache/code/${module}.js`))[show], options);
    },
    timing,
    side.split('.'),
    options,
  );
}

/** Returns a function for how much of a metric lay between the page's time stamps, in CPU time and not in waiting. */
async function watchMainThread(page) {
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const stamps = {};
  session.on('Performance.metrics', ({ title, metrics }) => (stamps[title] = metrics));
  const at = (stamp, metric) => stamps[stamp].find(({ name }) => name === metric).value;
  return async (metric) => {
    // The session holds its events back until it has something to answer.
    await session.send('Performance.getMetrics');
    return 1000 * (at('end', metric) - at('start', metric));
  };
}

/** A side such as 'three/meshes.obj', timed by a function of pages/timing.js. */
export const inBrowser = (timing, side, options) => () =>
  withPage(options, async (page) => {
    const spent = await watchMainThread(page);
    await untilIdle(page.browser());
    const emptyPage = await peakOfProcesses(page.browser());
    const { frames, ...result } = await runSide(page, timing, side, options);
    result.addedMemory = (await peakOfProcesses(page.browser())) - emptyPage;
    if (!frames) return result;
    return {
      ...result,
      script: (await spent('ScriptDuration')) / frames,
      mainThread: (await spent('TaskDuration')) / frames,
    };
  });

function gzipped(url) {
  const [prefix, folder] = Object.entries(folders()).find(([start]) => url.startsWith(start));
  return gzipSync(readFileSync(join(folder, url.slice(prefix.length))), { level: 9 });
}

/** Counts all that a side fetches from under `prefix`, until it has drawn and the network is quiet. */
export const bytesFetched =
  (prefix, side, options = {}) =>
  () =>
    withPage(options, async (page, fetched) => {
      const { proof } = await runSide(page, 'firstPicture', side, options);
      await page.waitForNetworkIdle({ idleTime: 1000 });
      const files = fetched.filter((url) => url.startsWith(prefix));
      return { bytes: sum(files.map((url) => gzipped(url).length)) / 1000, proof };
    });

const TYPES = { '': 'text/html', '.js': 'text/javascript', '.glb': 'model/gltf-binary' };

/** Runs in the page, with none of its own requests. It keeps the time since navigation at which the picture could be read. */
const STOPWATCH = `<script>
  ${bytesOf}
  ${readPictures}
  window.result = new Promise((resolve) => (window.drawn = resolve)).then(async (canvas) => {
    let pictures;
    while (!(pictures = readPictures([canvas()])).allDrawn && performance.now() < 30000) await new Promise(requestAnimationFrame);
    return { time: performance.now(), proof: pictures.red };
  });
</script>`;

/** A first visit to a page over a slow link. An untimed visit comes before it, so that the server has gzipped its files. */
export function visit(markup, link) {
  const files = new Map([['/', gzipSync(PAGE + STOPWATCH + markup)]]);
  async function once() {
    const slowLink = new SlowLink(link);
    const handle = ({ url }, response) => {
      if (!files.has(url)) files.set(url, gzipped(url));
      return slowLink.send(response, files.get(url), {
        'content-encoding': 'gzip',
        'content-type': TYPES[extname(url)],
      });
    };
    const browser = await launchChrome({ defaultViewport: { width: SIZE, height: SIZE } });
    const server = await serve({}, { handle });
    try {
      const [page] = await browser.pages();
      await untilIdle(browser);
      await page.goto(server.url);
      return await page.evaluate('result');
    } finally {
      server.close();
      await browser.close();
    }
  }
  return async () => {
    if (files.size === 1) await once();
    return once();
  };
}
