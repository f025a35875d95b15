// New, Add and Export, and the selection that the text and the picture share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { download, fragmentOf, noticeOf, placeCursor, problemsOf, resultOf, textOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();
const SMALL = { width: 800, height: 500 };
/** The picture is 4 units high, about the origin. */
const FLAT = 'camera-position="0 0 2" camera-target="0 0 0" fov="90" projection="orthographic"';
const manifest = JSON.parse(readFileSync(new URL('../../dist/custom-elements.json', import.meta.url), 'utf8'));
const TAGS = manifest.modules.flatMap((module) => module.declarations).flatMap(({ tagName }) => tagName ?? []);

async function choose(page, menu, item) {
  await page.click(`#${menu}`);
  await page.click(`#${item}`);
}

async function add(page, tag) {
  const count = async () => (await (await resultOf(page)).$$(tag)).length;
  const before = await count();
  await choose(page, 'add', `add-${tag}`);
  await until(async () => (await count()) > before);
  return resultOf(page);
}

const selectedLine = (page) =>
  page.evaluate(() => document.querySelector('.selected-tag')?.closest('.cm-line').textContent.trim());

async function clickAt(page, x, y) {
  const box = await (await (await resultOf(page)).$('scene-viewer, mesh-viewer')).boundingBox();
  await page.mouse.click(box.x + box.width / 2 + (x * box.height) / 4, box.y + box.height / 2 - (y * box.height) / 4);
}

/** Waits until the screen has an outline with these left, bottom, right and top, or none. */
async function expectOutline(page, expected) {
  const clip = await (await (await resultOf(page)).$('scene-viewer, mesh-viewer')).boundingBox();
  const unit = clip.height / 4;
  await until(async () => {
    const { data, width, height } = PNG.sync.read(Buffer.from(await page.screenshot({ clip })));
    const [xs, ys] = [[], []];
    for (let at = 0; at < width * height; at++) {
      if (data.readUIntBE(at * 4, 3) !== 0xff8c1a) continue;
      xs.push((at % width) + 0.5 - width / 2);
      ys.push(height / 2 - 0.5 - Math.floor(at / width));
    }
    const found = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return expected ? expected.every((side, index) => Math.abs(found[index] - side * unit) < 4) : !xs.length;
  });
}

test('New has a scene for each job, which draws with no problem', async () => {
  const page = await site.newPage(SMALL);
  await visit(site, page, fragmentOf(''));
  const jobs = {
    explain: '<scene-point',
    steps: '<scene-step',
    plot: '<scene-surface',
    model: '<scene-mesh',
    cad: '.step"',
    assembly: '<scene-part',
    simulation: '.vtu"',
    volume: '<scene-volume',
    scan: '.las"',
  };
  for (const [job, text] of Object.entries(jobs)) {
    await choose(page, 'new', `new-${job}`);
    await until(async () => (await textOf(page)).includes(text));
    assert.ok((await drawAll(await resultOf(page)))[0] > 0, job);
    assert.deepEqual(await problemsOf(page), [], job);
  }
  assert.deepEqual(page.logged, []);
});

test('Add writes every tag so that it works, from an empty text on', async () => {
  const page = await site.newPage(SMALL);
  await visit(site, page, fragmentOf(''));
  const offered = await page.$$eval('#add-menu button', (buttons) => buttons.map((button) => button.textContent));
  assert.deepEqual([...offered].sort(), [...TAGS].sort());
  for (const tag of offered) {
    const frame = await add(page, tag);
    assert.deepEqual(await problemsOf(page), [], tag);
    assert.ok((await selectedLine(page)).startsWith(`<${tag}`), tag);
    if (!/var|control|value|view$|label|dimension|light|step/.test(tag)) assert.ok((await drawAll(frame))[0] > 0, tag);
    await page.click('#undo');
    await until(async () => (await textOf(page)) === '');
  }
  assert.deepEqual(page.logged, []);
});

test('Add fits a tag to the scene: its place, its up axis, its names and its parts', async () => {
  const page = await site.newPage(SMALL);
  await visit(site, page, fragmentOf('<scene-viewer up="z"><scene-var name="k" value="2"></scene-var></scene-viewer>'));
  for (const tag of ['scene-box', 'scene-label', 'scene-cone', 'scene-var', 'scene-value']) await add(page, tag);
  assert.equal(
    await textOf(page),
    `<scene-viewer up="z"><scene-var name="k" value="2"></scene-var>
  <scene-box position="0 0 0" size="1" color="#f08a4b">
    <scene-label leader>A label</scene-label>
  </scene-box>
  <scene-cone position="1.6 0 0" rotation="90 0 0" radius="0.5" height="1" color="#e5484d"></scene-cone>
  <scene-var name="m" value="1" min="0" max="2"></scene-var>
</scene-viewer>
<p>
  <scene-value of="k"></scene-value>
</p>
`,
  );
  await visit(site, page, fragmentOf('<mesh-viewer src="pulley.3mf"></mesh-viewer>'));
  await add(page, 'scene-part');
  const frame = await add(page, 'scene-part');
  const [parts, named] = await frame.$eval('mesh-viewer', (mesh) =>
    [mesh.parts, [...mesh.children]].map((list) => list.map(({ name }) => name)),
  );
  assert.deepEqual(named, parts.slice(0, 2));
});

test('a click on an object selects its tag, and the cursor in a tag outlines its object', async () => {
  const left = '<scene-box position="-1 0 0" color="blue"></scene-box>';
  const right = '<scene-box position="1 1 0" size="0.5" color="blue"></scene-box>';
  const page = await site.newPage(SMALL);
  await visit(site, page, fragmentOf(`<scene-viewer ${FLAT}>\n${left}\n${right}\n</scene-viewer>`));
  await clickAt(page, 1, 1);
  await expectOutline(page, [0.75, 0.75, 1.25, 1.25]);
  assert.equal(await selectedLine(page), right);

  await page.focus('.cm-content');
  await page.keyboard.type(' scale="2"');
  await expectOutline(page, [0.5, 0.5, 1.5, 1.5]);
  await page.click('.cm-line:nth-child(2) .tok-typeName');
  await expectOutline(page, [-1.5, -0.5, -0.5, 0.5]);

  await page.click('#export');
  const { data } = PNG.sync.read(readFileSync(await download(site, page, '#png', 'scene.png')));
  assert.ok(!data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 3] > 200), 'the outline was exported');

  await clickAt(page, 0, -1.5);
  await expectOutline(page);
  assert.equal(await selectedLine(page), undefined);
  assert.deepEqual(page.logged, []);
});

test('a part of a model is selected by itself', async () => {
  const square = (name, x) =>
    `o ${name}%0Av ${x} 0 0%0Av ${x + 1} 0 0%0Av ${x + 1} 1 0%0Av ${x} 1 0%0Af -4 -3 -2 -1%0A`;
  const part = '<scene-part name="R*"></scene-part>';
  const page = await site.newPage(SMALL);
  await visit(
    site,
    page,
    fragmentOf(`<scene-viewer ${FLAT}>
<scene-mesh src="data:,${square('Left', -1.5)}${square('Right', 0.5)}">\n${part}\n</scene-mesh></scene-viewer>`),
  );
  await clickAt(page, 1, 0.5);
  await expectOutline(page, [0.5, 0, 1.5, 1]);
  assert.equal(await selectedLine(page), part);
  await clickAt(page, -1, 0.5);
  await expectOutline(page, [-1.5, 0, 1.5, 1]);
});

test('Export saves models, and a video that shows its progress and can be cancelled', async () => {
  const scene = (duration) =>
    fragmentOf(`<scene-viewer duration="${duration}"><scene-box color="red" spin="0 90 0"></scene-box></scene-viewer>`);
  const page = await site.newPage(SMALL);
  await visit(site, page, scene(0.1));
  const saved = async (item, name) => (
    await page.click('#export'),
    readFileSync(await download(site, page, item, name))
  );
  assert.equal((await saved('#glb', 'scene.glb')).toString('latin1', 0, 4), 'glTF');
  assert.equal((await saved('#stl', 'scene.stl')).readUInt32LE(80), 12);
  assert.equal(await noticeOf(page, 'done'), 'Saved. The STL file leaves out: colours and textures.');
  assert.deepEqual(await problemsOf(page), []);

  const hasH264 = await page.evaluate(
    async () => (await VideoEncoder.isConfigSupported({ codec: 'avc1.640028', width: 1280, height: 1280 })).supported,
  );
  const source = new BufferSource(await saved('#video', hasH264 ? 'scene.mp4' : 'scene.webm'));
  const track = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
  assert.equal((await track.computePacketStats()).packetCount, 3);

  const frame = await visit(site, page, scene(500));
  await choose(page, 'export', 'video');
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  await page.click('.notice.video ::-p-text(Cancel)');
  await frame.waitForFunction(() => document.querySelector('scene-viewer').time === 0);
  assert.equal(await page.$('.notice'), null);
});

test('the menus work by keyboard, fit a phone, and axe finds nothing in them', async () => {
  const page = await site.newPage({ width: 390, height: 700, scheme: 'dark' });
  await visit(site, page, fragmentOf('<scene-viewer></scene-viewer>'));
  await placeCursor(page, 3);
  await page.evaluate(axe.source);
  const focused = () => page.evaluate(() => document.activeElement.id);
  for (const [menu, last] of Object.entries({ new: 'new-blank', export: 'stl', add: 'add-particle-viewer' })) {
    await page.focus(`#${menu}`);
    await page.keyboard.press('Enter');
    await page.keyboard.press('ArrowUp');
    assert.equal(await focused(), last);
    const { x, y, width, height } = await (await page.$(`#${menu}-menu`)).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 700);
    const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
    assert.deepEqual(
      violations.map(({ id }) => id),
      [],
    );
    await page.keyboard.press('Escape');
    assert.equal(await focused(), menu);
  }
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await until(async () => (await textOf(page)).includes('<scene-box'));
  assert.equal(await focused(), 'add');
});
