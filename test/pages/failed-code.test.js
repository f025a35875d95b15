import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, screenColor } from './support.js';

const FIGURE = `<scene-var name="k" value="0.3"></scene-var>
  <scene-viewer id="viewer" camera-position="0 0 4" camera-target="0 0 0" view-buttons style="width: 400px">
    <scene-sphere radius="=k" color="red" shading="unlit"></scene-sphere>
    <scene-arrow from="0 1 0" to="1 1 0" label="a"></scene-arrow>
  </scene-viewer>
  <script>viewer.addEventListener('error', ({ detail }) => (window.heard = detail.message))</script>`;

const chunkOf = (request) => /\/chunks\/([^?]*)/.exec(request.url())?.[1];

test('whichever chunk fails to download, the viewer says so, and Retry mends it', async () => {
  const chunks = new Set();
  const first = await open(FIGURE, {}, (page) => page.on('request', (request) => chunks.add(chunkOf(request))));
  await first.close();
  // The code for printing is only asked for ahead of need.
  const lazy = [...chunks].filter((chunk) => chunk && !chunk.startsWith('print'));
  assert.ok(lazy.length >= 2);

  for (const chunk of lazy) {
    let isOffline = true;
    async function block(page) {
      await page.setRequestInterception(true);
      page.on('request', (request) => (isOffline && chunkOf(request) === chunk ? request.abort() : request.continue()));
    }
    const page = await open(FIGURE, {}, block, { mayFail: true });
    const { failure, heard } = await page.evaluate(() => ({ failure: window.failure, heard: window.heard }));
    assert.match(`${failure}`, /did not load|Failed to fetch/, chunk);
    assert.match(`${heard}`, /did not load|Failed to fetch/, chunk);
    // A radius of 1, which is the default, would reach this far.
    assert.deepEqual(await screenColor(page, 280, 200), [255, 255, 255], chunk);
    isOffline = false;
    await page.click('#viewer >>> [aria-label=Retry]');
    await page.evaluate(() => window.viewer.rendered());
    assert.deepEqual(await screenColor(page, 200, 200), [255, 0, 0], chunk);
    assert.equal(await page.$('#viewer >>> [part=error]'), null, chunk);
    await page.close();
  }
});

test('a built-in shader that the device rejects is an error, with the driver’s reason', async () => {
  const spoilShaders = (page) =>
    page.evaluateOnNewDocument(() => {
      const { prototype } = WebGL2RenderingContext;
      const { shaderSource } = prototype;
      prototype.shaderSource = function (shader, text) {
        shaderSource.call(this, shader, window.isMended ? text : `${text}\nunheardOf;`);
      };
    });
  const page = await open(FIGURE, {}, spoilShaders, { mayFail: true });
  const [failure, heard] = await page.evaluate(() => [window.failure, window.heard]);
  assert.match(failure, /rejected a shader: .*unheardOf/);
  assert.equal(heard, failure);
  await page.evaluate(() => (window.isMended = true));
  await page.click('#viewer >>> [aria-label=Retry]');
  await page.evaluate(() => window.viewer.rendered());
  assert.deepEqual(await screenColor(page, 200, 200), [255, 0, 0]);
});
