import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arc, block, objOf, prism } from '../fixtures/measured-shapes.js';
import { open } from './support.js';

const PARTS = {
  Base: block([-40, -30, -20], [40, -20, 20]),
  Post: block([-30, -20, -10], [-10, 20, 10]),
  Pin: prism(arc(12, 16, 0, 360, [20, 10]), -10, 10),
};
/** Seen along z, with 4 pixels to a unit. */
const FRONT = 'camera-position="0 0 50" camera-target="0 0 0" fov="90" projection="orthographic"';

async function figure(attributes, camera = FRONT, parts = PARTS) {
  const page = await open(
    `<scene-viewer id="viewer" ${camera} style="width: 400px; height: 400px"><scene-mesh ruler></scene-mesh></scene-viewer>`,
    { hasTouch: true, isMobile: true },
  );
  await page.evaluate(
    async (text, attributes) => {
      const mesh = (window.mesh = window.viewer.firstElementChild);
      Object.assign(mesh, { src: URL.createObjectURL(new Blob([text])), ...attributes });
      window.heard = [];
      for (const type of ['measure', 'change']) mesh.addEventListener(type, ({ detail }) => window.heard.push(detail));
      await window.viewer.rendered();
    },
    objOf(parts),
    attributes,
  );
  return page;
}
const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) + 0 : value);
const lastHeard = async (page) =>
  JSON.parse(JSON.stringify((await page.evaluate(() => window.heard.pop())) ?? null, rounded));
const reading = (page) => page.$eval('>>> [part=ruler-reading]', (chip) => (chip.hidden ? '' : chip.textContent));
async function tap(page, ...points) {
  for (const [x, y] of points) {
    await page.touchscreen.tap(200 + x * 4, 200 - y * 4);
    // Two quick taps would be a double tap.
    await new Promise((resolve) => setTimeout(resolve, 350));
  }
  return lastHeard(page);
}
async function choose(page, index) {
  await (await page.$$('>>> [part=ruler]'))[index].tap();
  await page.evaluate(() => window.viewer.rendered());
  return lastHeard(page);
}

test('clicks on a large part wait for its survey, and then count', async () => {
  const page = await figure({}, FRONT, {
    Disc: prism(arc(30, 8000, 0, 360, [0, 0]), -10, 10),
    Post: block([34, -20, -10], [44, 20, 10]),
  });
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...given) {
      if (given[0].kind === 'survey') window.answer = () => postMessage.apply(this, given);
      else postMessage.apply(this, given);
    };
  });
  assert.equal(await tap(page, [1, 1], [43, 19]), null);
  assert.equal(await reading(page), 'Preparing to measure…');
  await page.waitForFunction('window.answer');
  await page.evaluate('answer()');
  await page.waitForFunction('heard.length');
  const { from, to } = await lastHeard(page);
  assert.deepEqual(
    [from, to],
    [
      [0, 0, 10],
      [44, 20, 10],
    ],
  );
});

test('a finger measures on a cut face', async () => {
  const page = await figure({ section: [0, 0, 1, 3] });
  const exact = { kind: 'distance', approximate: false };
  assert.deepEqual(await tap(page, [-29, 19], [-11, 18]), {
    ...exact,
    from: [-30, 20, 3],
    to: [-10, 20, 3],
    distance: 20,
  });
  assert.equal((await tap(page, [-29, 5], [-11, -6])).distance, 20);
  assert.equal(await reading(page), '20\nGap');
  assert.deepEqual(await tap(page, [21, 11], [-11, 19]), {
    ...exact,
    from: [20, 10, 3],
    to: [-10, 20, 3],
    distance: 31.623,
  });
  assert.equal((await tap(page, [-20, 0], [-11, 19])).approximate, true);
  const onEdge = await tap(page, [-29, 5], [-11, 19]);
  assert.deepEqual([onEdge.from[0], onEdge.approximate], [-30, true]);
  assert.match(await reading(page), /^≈ .*Approximate$/s);

  assert.deepEqual(await choose(page, 1), { name: 'ruler-tool', value: 'diameter' });
  assert.deepEqual(await tap(page, [31, 11]), {
    kind: 'diameter',
    diameter: 24,
    centre: [20, 10, 3],
    approximate: false,
  });
  assert.equal(await tap(page, [-20, 0]), null);
  assert.equal(await reading(page), 'No circle or cylinder here');
  await page.close();
});

test('faces give gaps and angles, and a hidden corner is not taken', async () => {
  // From 45° above, so a point shows at the height (y - z) / √2.
  const page = await figure({}, FRONT.replace('0 0 50', '0 35.35534 35.35534'));
  const at = (x, y, z) => [x, (y - z) * Math.SQRT1_2];
  assert.equal((await tap(page, at(-20, 20, 0), at(10, -20, 10))).distance, 40);
  const { from, approximate } = await tap(
    page,
    at(-10, -20, -10).map((value, axis) => value - (axis ? 0 : 2)),
    at(-10, 20, 10),
  );
  assert.deepEqual([from[2], approximate], [10, true]);
  await choose(page, 2);
  assert.deepEqual(await tap(page, at(-20, 20, 0), at(-20, 0, 10)), { kind: 'angle', angle: 90, approximate: false });
  assert.equal(await tap(page, at(21, 21.8, 0)), null);
  assert.equal(await reading(page), 'No flat face here');
  await page.close();
});

test('the keyboard previews and measures a diameter of a part that has moved', async () => {
  const page = await figure({
    rulerTool: 'diameter',
    explode: 0.2,
    innerHTML: '<scene-part name="Pin" position="-12 -13 0"></scene-part>',
  });
  await page.focus('>>> [part=crosshair]');
  await page.waitForFunction(() => window.viewer.shadowRoot.querySelector('[part=ruler-fit]').getBBox().width > 95, {
    timeout: 5000,
  });
  assert.equal(await lastHeard(page), null);
  await page.keyboard.press('Enter');
  assert.deepEqual(await lastHeard(page), { kind: 'diameter', diameter: 24, centre: [20, 10, 10], approximate: false });
  await page.close();
});
