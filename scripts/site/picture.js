// Writes the README's docs/picture.png from the front page's six figures. Needs dist/, which `npm run build` writes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { launchTestChrome } from '../lib/browsers.js';
import { root } from '../lib/bundling.js';
import { serve } from '../lib/serve.js';
import { readDemoFile, readJobs } from './examples.js';

const SIZE = { width: 1260, height: 640 };

/** A tour shows its second step, in which something has happened. */
const tile = ({ title, example }) =>
  `<section><b>${title}</b>${readDemoFile(`examples/${example}.html`).replace(/<\w+-viewer/, '$& step="2"')}</section>`;

const html = `<!doctype html><meta charset="utf-8"><script type="module" src="dist/meshlight.js"></script>
<style>
  body { display: grid; grid: repeat(2, 1fr) / repeat(3, minmax(0, 1fr)); gap: 2px; height: 100vh; margin: 0; background: #fff;
    color: #131826; font: 14px system-ui }
  section { display: flex; flex-direction: column; min-height: 0; background: #eef2f9 }
  section > b { padding: 12px 16px 0; font-size: 18px }
  scene-viewer, mesh-viewer { flex: 1 1 0; min-height: 0 }
  p { display: none }
</style>${readJobs().map(tile).join('')}`;

const server = await serve(
  { '/dist/': join(root, 'dist'), '/': join(root, 'demo/models') },
  { handle: ({ url }, response) => url === '/' && response.setHeader('content-type', 'text/html').end(html) },
);
const browser = await launchTestChrome();
try {
  const page = await browser.newPage();
  await page.setViewport(SIZE);
  await page.goto(server.url);
  await page.$$eval('scene-viewer, mesh-viewer', async (viewers) => {
    for (const viewer of viewers) {
      viewer.removeAttribute('ruler');
      await viewer.rendered();
    }
  });
  const picture = PNG.sync.read(Buffer.from(await page.screenshot()));
  // Six bits a channel look the same, and make a smaller file.
  picture.data = picture.data.map((byte) => byte | 3);
  writeFileSync(
    join(root, 'docs/picture.png'),
    PNG.sync.write(picture, { colorType: 2, deflateStrategy: 0, filterType: 0 }),
  );
} finally {
  await browser.close();
  server.close();
}
