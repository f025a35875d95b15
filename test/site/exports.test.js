import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { download, fragmentOf, noticeOf, placeCursor, resultOf, textOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();
const middleOf = ({ data, width, height }) => [
  ...data.subarray(((height >> 1) * width + (width >> 1)) * 4).slice(0, 4),
];

function write(name, contents) {
  writeFileSync(join(site.scratch, name), contents);
  return join(site.scratch, name);
}

async function middlePixel(page) {
  const bytes = await page.$eval('mesh-viewer', async (viewer) => {
    const blob = await viewer.toBlob({ width: 32, height: 32 });
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  return middleOf(PNG.sync.read(Buffer.from(bytes)));
}

test('Share, Copy HTML and Save PNG give the present scene', async () => {
  const markup = '<sphere-viewer color="#00ff00" shading="unlit" alt="Grön ✓"></sphere-viewer>';
  const page = await site.newPage();
  await page.browserContext().overridePermissions(site.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await visit(site, page, fragmentOf(markup));
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

  await page.click('#copy');
  await noticeOf(page, 'done');
  assert.equal(await clipboard(), `<script type="module" src="meshlight.js"></script>\n${markup}`);
  const picture = PNG.sync.read(readFileSync(await download(site, page, '#png', 'scene.png')));
  assert.deepEqual(middleOf(picture), [0, 255, 0, 255]);

  await placeCursor(page, 0);
  await page.keyboard.sendCharacter('<p>Hej</p>');
  await page.click('#share');
  await page.waitForSelector('.notice input');
  const link = await clipboard();
  assert.ok(link.startsWith(`${site.url}playground.html#v1=`));
  await page.evaluate(() => localStorage.clear());
  await visit(site, page, link.split('#')[1]);
  assert.equal(await textOf(page), `<p>Hej</p>${markup}`);
  assert.deepEqual(page.logged, []);
});

test('a model with side files opens, outlives a reload, and works from disk once downloaded', async () => {
  const red = Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([255, 0, 0, 255]) });
  const square = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nusemtl paint\nf 1/1 2/1 3/1 4/1\n';
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf('<mesh-viewer shading="unlit"></mesh-viewer>'));
  await frame.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'], 'private.obj'));
    document.querySelector('mesh-viewer').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await until(async () => (await textOf(page)).includes('private.obj'));
  assert.deepEqual(await drawAll(await resultOf(page)), [1]);

  const paths = [
    write('my square.obj', `mtllib paint.mtl\n${square}`),
    write('paint.mtl', 'newmtl paint\nmap_Kd maps/red.png\n'),
    write('red.png', PNG.sync.write(red)),
  ];
  await (await page.$('#chooser')).uploadFile(...paths);
  await until(async () => (await textOf(page)).includes('my%20square.obj'));
  assert.deepEqual(await middlePixel(await resultOf(page)), [255, 0, 0, 255]);
  const saved = await download(site, page, '#download', 'scene.html');
  assert.doesNotMatch(readFileSync(saved, 'utf8'), /private\.obj/);
  await page.reload();
  assert.deepEqual(await middlePixel(await resultOf(page)), [255, 0, 0, 255]);

  await page.goto(pathToFileURL(saved).href);
  assert.deepEqual(await drawAll(page), [2]);
  assert.deepEqual(await middlePixel(page), [255, 0, 0, 255]);
  assert.deepEqual(page.logged, []);
});

test('a demo’s script runs in the playground and in its download', async () => {
  const page = await site.newPage();
  const frame = await visit(site, page, 'example=pyramid');
  await until(async () => (await drawAll(frame))[0] === 8);
  await page.goto(pathToFileURL(await download(site, page, '#download', 'scene.html')).href);
  await until(async () => (await drawAll(page))[0] === 8);
  assert.deepEqual(page.logged, []);
});
