import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fragmentOf, middleColor, noticeOf, resultOf, SQUARE, textOf, visit } from './playground.js';
import { until, useSite } from './site.js';

const site = useSite();

test('what a reader hides in the list of parts is written into the text, and taken out again', async () => {
  const markup = '<mesh-viewer src="pulley.3mf" panel="parts"></mesh-viewer>';
  const withParts = (...tags) =>
    markup.replace('></', `>${tags.map((tag) => `\n  <scene-part ${tag}></scene-part>`).join('')}\n</`);
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf(markup));
  const becomes = (text) => until(async () => (await textOf(page)) === text);
  await (await frame.waitForSelector('>>> [role=treeitem]:nth-child(3) .tick')).click();
  await becomes(withParts('name="Bolt[2]" hidden'));
  await page.keyboard.press('i');
  await becomes(withParts('name="*" hidden', 'name="Bolt[2]" hidden="false"'));
  await (await frame.$('>>> .parts button:last-child')).click();
  await becomes(withParts());
  assert.deepEqual(page.logged, []);
});

test('a dropped folder opens as its model, with the files in it', async () => {
  const folder = join(site.scratch, 'dropped');
  mkdirSync(join(folder, 'materials'), { recursive: true });
  writeFileSync(join(folder, 'square.obj'), `mtllib materials/paint.mtl\n${SQUARE}`);
  writeFileSync(join(folder, 'materials/paint.mtl'), 'newmtl paint\nKd 0 1 0\n');
  const page = await site.newPage();
  await visit(site, page, fragmentOf('<sphere-viewer></sphere-viewer>'));
  const session = await page.createCDPSession();
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 400, data });
  assert.match(await noticeOf(page, 'draft'), /Opened square.obj/);
  assert.deepEqual(await middleColor(await resultOf(page)), [0, 255, 0]);
});

test('a click on a model offers a label there, in the model’s units', async () => {
  const src = `data:,${encodeURIComponent('o Plate\nv 0 0 7\nv 200 0 7\nv 200 100 7\nv 0 100 7\nf 1 2 3 4')}`;
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf(`<mesh-viewer src="${src}" view="front"></mesh-viewer>`));
  await (await frame.$('mesh-viewer')).click();
  await (await page.waitForSelector('.notice.done ::-p-text(Add a label here)')).click();
  const [, position] = /<scene-label space="model" position="(.*)" leader>Plate</.exec(await textOf(page));
  position.split(' ').forEach((at, axis) => assert.ok(Math.abs(at - [100, 50, 7][axis]) < 1, position));
  assert.deepEqual(page.logged, []);
});
