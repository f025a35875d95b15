// What only a driver can arrange: touch, zoom, printing, the reader's preferences and pages on disk.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { browser, open, screenColor } from './support.js';

const PHONE = { hasTouch: true, isMobile: true };
const TALL = '<div style="height: 3000px"></div>';

test('the canvas has a pixel for each of the screen’s, and follows a change of zoom', async () => {
  const page = await open('<sphere-viewer id="viewer" style="width: 200px; height: 100px"></sphere-viewer>', {
    deviceScaleFactor: 2,
  });
  const hasSize = (size) => {
    const { width, height } = window.viewer.shadowRoot.querySelector('canvas');
    return `${width} ${height}` === size;
  };
  assert.ok(await page.evaluate(hasSize, '400 200'));
  await page.setViewport({ width: 401, height: 400, deviceScaleFactor: 1.5 });
  await page.waitForFunction(hasSize, {}, '300 150');
});

async function swipe(page, ...fingers) {
  const session = await page.createCDPSession();
  const at = (share) => fingers.map(([x, y, dx, dy], id) => ({ x: x + dx * share, y: y + dy * share, id }));
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (let step = 1; step <= 10; step++)
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(step / 10) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a sideways swipe turns, a pinch zooms, and a vertical swipe scrolls the page', async () => {
  const page = await open(`<sphere-viewer id="viewer" camera-position="0 0 4"></sphere-viewer>${TALL}`, PHONE);
  await swipe(page, [200, 200, 100, 0]);
  await page.waitForFunction(() => window.viewer.cameraPosition[0] < -2);
  await swipe(page, [200, 170, 0, -30], [200, 230, 0, 30]);
  await page.waitForFunction(() => Math.hypot(...window.viewer.cameraPosition) < 2.3);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale, window.viewer.resetCamera()]), [
    0,
    1,
    null,
  ]);
  await swipe(page, [200, 300, 3, -200]);
  await page.waitForFunction(() => scrollY > 100);
  assert.deepEqual(await page.evaluate(() => window.viewer.cameraPosition), [0, 0, 4]);
});

test('a finger drags a point over the surface that it is on, and the page stays', async () => {
  const page = await open(
    `<scene-viewer id="viewer" camera-position="0 0 4" style="width: 400px; height: 400px"><scene-sphere id="ball"></scene-sphere>
      <scene-point id="dot" on="ball" position="0 0 2" drag></scene-point></scene-viewer>${TALL}`,
    PHONE,
  );
  await page.evaluate(() => window.viewer.rendered());
  await swipe(page, [205, 205, 0, -70]);
  const [x, y, z, scrolled] = await page.evaluate(() => [...window.dot.position, scrollY]);
  assert.ok(
    y > 0.3 && Math.abs(x) < 0.02 && Math.abs(Math.hypot(x, y, z) - 1) < 1e-9 && !scrolled,
    `${[x, y, z, scrolled]}`,
  );
});

test('a vertical swipe scrolls from on top of a cloth, and a sideways one drags it', async () => {
  const page = await open(
    `<scene-viewer id="viewer" camera-position="0 0 4"><scene-cloth pins="none" gravity="0 0 0" rotation="90 0 0" segments="8"></scene-cloth></scene-viewer>${TALL}`,
    PHONE,
  );
  await swipe(page, [200, 250, 3, -100]);
  await page.waitForFunction(() => scrollY > 50);
  const right = () => window.viewer.firstElementChild.measure().max[0];
  assert.ok(Math.abs((await page.evaluate(right)) - 1) < 1e-3);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForFunction(
    () => new Promise((resolve) => setTimeout(() => resolve(!scrollY || scrollTo(0, 0)), 200)),
  );
  const session = await page.createCDPSession();
  for (const x of [200, 230, 300, 380])
    await session.send('Input.dispatchTouchEvent', {
      type: x > 200 ? 'touchMove' : 'touchStart',
      touchPoints: [{ x, y: 200 }],
    });
  await page.waitForFunction(`(${right})() > 1.3`);
  assert.deepEqual(await page.evaluate(() => window.viewer.cameraPosition), [0, 0, 4]);
});

test('a vertical swipe on a slider scrolls the phone’s panel; a sideways one, or a tap, moves the slider', async () => {
  const page = await open('<sphere-viewer id="viewer" panel style="height: 600px"></sphere-viewer>', {
    ...PHONE,
    height: 600,
  });
  await page.tap('#viewer >>> .tp-rotv_b');
  const slider = await page.$('#viewer >>> [role="slider"][aria-label="rings"]');
  const rings = () => page.evaluate(() => window.viewer.rings);
  const { x, y, width, height } = await slider.boundingBox();
  await swipe(page, [x + 10, y + height / 2, width, 0]);
  assert.equal(await rings(), 128);
  await slider.tap();
  await page.waitForFunction(() => Math.abs(window.viewer.rings - 65) < 3);
  const before = await rings();
  await swipe(page, [x + 10, y + height / 2, 2, -80]);
  await page.waitForFunction(() => window.viewer.shadowRoot.querySelector('#panel').scrollTop > 40);
  assert.equal(await rings(), before);
});

test('a finger 20 pixels off a point drags it, also straight up, and the page stays', async () => {
  const page = await open(
    `<scene-viewer id="viewer" projection="orthographic" fov="90" camera-position="0 0 2"><scene-point drag></scene-point></scene-viewer>${TALL}`,
    PHONE,
  );
  await swipe(page, [220, 220, 0, -100]);
  await page.waitForFunction(() => window.viewer.firstElementChild.position.join() === '0,1,0');
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('under reduced motion a view is reached at once', async () => {
  const page = await open(
    '<sphere-viewer id="viewer" camera-position="0 0 4" view="front"></sphere-viewer>',
    {},
    (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
  );
  const eye = await page.evaluate(async () => {
    await Object.assign(window.viewer, { view: 'right' }).updateComplete;
    return window.viewer.cameraPosition;
  });
  assert.deepEqual(eye, [4, 0, 0]);
});

test('a pinch walks the fly camera', async () => {
  const page = await open('<sphere-viewer id="viewer" camera="fly" camera-position="0 0 4"></sphere-viewer>', PHONE);
  await swipe(page, [170, 200, -60, 0], [230, 200, 60, 0]);
  await page.waitForFunction(() => window.viewer.cameraPosition[2] < 3.6);
  assert.ok((await page.evaluate(() => window.viewer.cameraTarget[2])) < -0.4);
});

test('the real wheel scrolls the page, also after a drag, and zooms with Ctrl', async () => {
  const page = await open(`<sphere-viewer id="viewer" camera-position="0 0 4"></sphere-viewer>${TALL}`);
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(220, 200);
  await page.mouse.up();
  await page.mouse.wheel({ deltaY: 50 });
  await page.waitForFunction(() => scrollY === 50);
  await page.keyboard.down('Control');
  await page.mouse.wheel({ deltaY: 100 });
  await page.keyboard.up('Control');
  await page.waitForFunction(() => Math.hypot(...window.viewer.cameraPosition) > 4.5);
  assert.equal(await page.evaluate(() => scrollY), 50);
});

test('under reduced motion a full fountain stands still until the reader presses play', async () => {
  const page = await open('<particle-viewer id="viewer" lifetime="2"></particle-viewer>', {}, (page) =>
    page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
  );
  await sleep(300);
  assert.equal(await page.evaluate(() => window.viewer.time), 2);
  assert.ok((await screenColor(page, 200, 200))[0] < 150);
  await page.click('#viewer >>> [part="play"]');
  await page.waitForFunction(() => window.viewer.time > 2.2);
});

test('printing draws a viewer that has never been near the screen', async () => {
  const page = await open(
    `<sphere-viewer id="viewer"></sphere-viewer>${TALL}<sphere-viewer id="far" edges shading="unlit" color="red"></sphere-viewer>`,
  );
  const triangles = () => page.evaluate(() => document.querySelector('#far').stats.triangles);
  await page.waitForFunction(() =>
    performance.getEntriesByType('resource').some(({ name }) => name.includes('/lines-')),
  );
  await page.waitForNetworkIdle();
  assert.equal(await triangles(), 0);
  await page.pdf();
  assert.equal(await triangles(), 760);
});

test('the standalone script works from a page on disk, panel, worker and Draco included', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'meshlight-'));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync('dist/meshlight.standalone.js', join(folder, 'meshlight.js'));
  const model = `data:model/gltf-binary;base64,${readFileSync('test/fixtures/gltf/draco.glb', 'base64')}`;
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><script src="meshlight.js" data-global="figures"></script><body style="margin: 0">
     <mesh-viewer panel shading="unlit" src="${model}" style="width: 400px"></mesh-viewer><mesh-viewer src="beside.obj"></mesh-viewer>`,
  );
  const page = await browser.newPage();
  let workers = 0;
  page.on('workercreated', () => workers++);
  await page.goto(pathToFileURL(join(folder, 'index.html')).href);
  const results = await page.$$eval('mesh-viewer', (viewers) =>
    Promise.all(viewers.map((viewer) => viewer.rendered().catch((error) => error.message))),
  );
  assert.match(results[1], /opened from disk/);
  assert.deepEqual(await screenColor(page, 200, 200), [204, 102, 51]);
  assert.ok(workers > 0 && (await page.$('mesh-viewer >>> [part="panel"]')));
  assert.equal(await page.evaluate(() => typeof window.figures.Mesh), 'function');
});
