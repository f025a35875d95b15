import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fragmentOf, placeCursor, resultOf, textOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();
const cameraOf = (frame) => frame.$eval('sphere-viewer', (viewer) => viewer.cameraPosition);
const problemsOf = (page) => page.$$eval('#problems li', (rows) => rows.map((row) => row.textContent));

test('typing changes the picture and keeps the camera, which can then be written down', async () => {
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf('<sphere-viewer rings="2"></sphere-viewer>'));
  const first = await cameraOf(frame);
  await page.mouse.click(850, 400);
  await page.keyboard.press('ArrowLeft');
  await until(async () => `${await cameraOf(frame)}` !== `${first}`);
  await drawAll(frame);
  const turned = await cameraOf(frame);

  await placeCursor(page, '<sphere-viewer'.length);
  await page.keyboard.type(' segments="5"');
  await placeCursor(page, 0);
  await page.keyboard.sendCharacter('<p>Before it</p>');
  assert.deepEqual(await drawAll(await resultOf(page)), [2 * 5 * (2 - 1)]);
  assert.equal(await frame.$eval('p', (p) => p.textContent), 'Before it');
  assert.deepEqual(await cameraOf(frame), turned);

  await page.click('#camera');
  await until(async () => (await textOf(page)).includes('camera-position'));
  const written = /camera-position="([^"]*)"/.exec(await textOf(page))[1].split(' ');
  written.forEach((part, axis) => assert.ok(Math.abs(part - turned[axis]) < 0.01));
  assert.deepEqual(page.logged, []);
});

test('a panel edit rewrites one attribute, survives a reload, and is undone', async () => {
  const markup = `<!-- mine -->\n<sphere-viewer   rings='4' segments=6\n    panel="segments edges"></sphere-viewer>`;
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf(markup));
  const field = await frame.waitForSelector('>>> input[type=text][aria-label=segments]');
  await field.evaluate((input) => (input.focus(), input.select()));
  await page.keyboard.type('9\n');
  const edited = markup.replace('segments=6', 'segments="9"');
  await until(async () => (await textOf(page)) !== markup);
  assert.equal(await textOf(page), edited);

  await page.click('#undo');
  assert.equal(await textOf(page), markup);
  assert.deepEqual(await drawAll(await resultOf(page)), [2 * 6 * 3]);
  await page.click('#redo');
  await page.reload();
  assert.deepEqual(await drawAll(await resultOf(page)), [2 * 9 * 3]);
  assert.equal(await textOf(page), edited);
});

test('a drag on a child tag’s control is one step of the history', async () => {
  const markup = `<scene-viewer>
  <scene-sphere></scene-sphere>
  <scene-sphere id="b"></scene-sphere>
</scene-viewer>
<p><scene-control for="b" name="radius"></scene-control></p>`;
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf(markup));
  const slider = await frame.waitForSelector('scene-control >>> input');
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width / 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 5, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await until(async () => (await textOf(page)).includes('radius="2"'));
  assert.equal(await textOf(page), markup.replace('id="b"', 'id="b" radius="2"'));
  await page.click('#undo');
  assert.equal(await textOf(page), markup);
});

test('tags, attributes and values are completed', async () => {
  const page = await site.newPage();
  await visit(site, page, fragmentOf('\n'));
  const offers = async (typed, expected) => {
    await page.keyboard.type(typed);
    const labels = () => page.$$eval('.cm-completionLabel', (all) => all.map((each) => each.textContent));
    await until(async () => (await labels())[0] === expected);
  };
  await placeCursor(page, 0);
  await offers('<sphere-v', 'sphere-viewer');
  await offers('iewer subd', 'subdivisions');
  await offers('ivisions="1" kind="i', 'ico');
  assert.deepEqual(page.logged, []);
});

test('a shader error, a bad value and an unknown attribute are marked on their lines', async () => {
  const markup = `<scene-viewer>
  <scene-plane widht="2"></scene-plane>
  <scene-sphere rings="many">
    <script type="x-shader/x-fragment">
      vec4 shade(Surface s) {
        for (int i = 0; i<two; i++) {}
        return vec4(1.0);
      }
    </script>
  </scene-sphere>
</scene-viewer>`;
  const page = await site.newPage();
  await visit(site, page, fragmentOf(markup));
  const [shader, value, attribute] = await problemsOf(page);
  assert.match(shader, /^Line 6: The fragment shader does not compile: .*two/);
  assert.match(value, /^Line 3: .*rings="many"/);
  assert.equal(attribute, 'Line 2: "widht" is not an attribute of <scene-plane>.');
  const marked = await page.$eval('.cm-lintRange-error', (mark) => mark.closest('.cm-line').textContent);
  assert.match(marked, /i<two/);

  await page.click('#problems .error');
  await page.keyboard.type('// ');
  await resultOf(page);
  assert.deepEqual(await problemsOf(page), [value, attribute]);
});
