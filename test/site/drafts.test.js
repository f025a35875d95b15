import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  fragmentOf,
  middleColor,
  noticeOf,
  openFiles,
  placeCursor,
  pngOf,
  problemsOf,
  resultOf,
  SQUARE,
  textOf,
  titlesOf,
  TRIANGLE,
  visit,
} from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();
const [RED, GREEN] = [
  [255, 0, 0],
  [0, 255, 0],
];
const MODEL = { 'a.obj': `mtllib a.mtl\n${SQUARE}` };
const LIBRARY = { 'a.mtl': 'newmtl paint\nmap_Kd red.png\n' };
const PICTURE = { 'red.png': pngOf(RED) };
const tagFor = (src) => `<mesh-viewer src="${src}" panel></mesh-viewer>\n`;

async function type(page, text) {
  await placeCursor(page, 0);
  await page.keyboard.sendCharacter(text);
}

async function reload(page) {
  await page.bringToFront();
  await page.reload();
  return resultOf(page);
}

/** Two tabs on one draft, which has a model. */
async function twoTabs(prepare) {
  const a = await site.newPage();
  await visit(site, a, fragmentOf(''));
  await openFiles(site, a, MODEL);
  const b = await site.newPage();
  await prepare?.(b);
  await visit(site, b, a.url().split('#')[1]);
  return [a, b];
}

test('two tabs on one draft follow each other’s text and files', async () => {
  const [a, b] = await twoTabs();
  await type(a, '<p>From A</p>');
  await until(async () => (await textOf(b)).includes('From A'));
  await type(b, ' ');
  await openFiles(site, b, LIBRARY);
  await a.bringToFront();
  await openFiles(site, a, PICTURE);
  await b.bringToFront();
  await until(async () => `${await middleColor(await resultOf(b)).catch(String)}` === `${RED}`);

  assert.deepEqual(await middleColor(await reload(a)), RED);
  assert.equal(await textOf(a), ` <p>From A</p>${tagFor('a.obj')}`);
  assert.deepEqual(await titlesOf(a), ['a.obj']);
});

test('a tab that has missed the other’s edit goes on as a draft of its own', async () => {
  // As a frozen tab does.
  const deafen = () => addEventListener('storage', (event) => event.stopImmediatePropagation());
  const [a, b] = await twoTabs((page) => page.evaluateOnNewDocument(deafen));
  await type(a, 'A');
  await until(() => b.evaluate(() => Object.values(localStorage)[0].includes('A<mesh')));
  await type(b, 'B');
  assert.match(await noticeOf(b, 'draft'), /Another tab has changed “a.obj”, so this one goes on as “a.obj 2”/);
  await resultOf(b);
  for (const [page, letter] of [
    [a, 'A'],
    [b, 'B'],
  ]) {
    assert.deepEqual(await drawAll(await reload(page)), [2]);
    assert.equal(await textOf(page), letter + tagFor('a.obj'));
  }
});

test('a draft deleted in one tab comes back from the other only by an edit, and then whole', async () => {
  const [a, b] = await twoTabs();
  await a.bringToFront();
  a.once('dialog', (dialog) => dialog.accept());
  await a.click('#delete');
  await b.bringToFront();
  assert.match(await noticeOf(b, 'draft'), /deleted in another tab/);
  assert.deepEqual(await titlesOf(b), []);
  await type(b, ' ');
  await resultOf(b);
  assert.deepEqual(await drawAll(await reload(b)), [2]);
});

test('a model starts a new draft, and Back returns to the old one as it was', async () => {
  const page = await site.newPage();
  await visit(site, page);
  await placeCursor(page, '<mesh-viewer'.length);
  await page.keyboard.sendCharacter(' up="z"');
  const old = await textOf(page);
  await resultOf(page);

  // The demo has a file of this name too.
  assert.deepEqual(await drawAll(await openFiles(site, page, { 'knot.obj': TRIANGLE })), [1]);
  assert.equal(await textOf(page), tagFor('knot.obj'));
  assert.match(
    await noticeOf(page, 'draft'),
    /Opened knot.obj as a new draft. Back returns to “A model in one line, edited”/,
  );
  await page.click('.notice.draft ::-p-text(Use that scene)');
  assert.equal(await textOf(page), old);
  assert.deepEqual(await drawAll(await resultOf(page)), [1]);

  await page.goBack();
  await page.waitForFunction(() => document.querySelector('#scenes').selectedOptions[0].text.includes('edited'));
  assert.equal(await textOf(page), old);
  assert.ok((await drawAll(await resultOf(page)))[0] > 1000);
  await page.goForward();
  await page.waitForFunction(() => document.querySelector('#scenes').selectedOptions[0].text.includes('knot.obj'));
  assert.deepEqual(await drawAll(await resultOf(page)), [1]);
  assert.deepEqual(page.logged, []);
});

test('a model dropped on the result opens too', async () => {
  const page = await site.newPage();
  await visit(site, page, fragmentOf('<sphere-viewer></sphere-viewer>'));
  const data = { items: [], files: [join(site.scratch, 'dropped.obj')], dragOperationsMask: 1 };
  writeFileSync(data.files[0], TRIANGLE);
  const session = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 850, y: 400, data });
  await noticeOf(page, 'draft');
  assert.deepEqual(await drawAll(await resultOf(page)), [1]);
  await page.click('.notice.draft ::-p-text(Back):is(button)');
  await until(async () => (await textOf(page)) === '<sphere-viewer></sphere-viewer>');
});

test('drafts are made, told apart and renamed', async () => {
  const page = await site.newPage();
  await visit(site, page, fragmentOf(''));
  for (const button of ['#new', '#new-blank', '#new', '#new-blank']) await page.click(button);
  assert.deepEqual(await titlesOf(page), ['Untitled 2', 'Untitled']);
  page.once('dialog', (dialog) => dialog.accept(' <b>Moon</b> '));
  await page.click('#rename');
  await type(page, ' ');
  assert.deepEqual(await drawAll(await reload(page)), [760]);
  assert.deepEqual(await titlesOf(page), ['<b>Moon</b>', 'Untitled']);
});

test('a model and its side files may be opened one by one, in any order', async () => {
  const page = await site.newPage();
  for (const order of [
    [MODEL, LIBRARY, PICTURE],
    [MODEL, PICTURE, LIBRARY],
    [LIBRARY, MODEL, PICTURE],
  ]) {
    await visit(site, page, fragmentOf(''));
    for (const files of order) await openFiles(site, page, files);
    assert.deepEqual(await middleColor(await reload(page)), RED);
    assert.equal(await textOf(page), tagFor('a.obj'));
    assert.deepEqual(await problemsOf(page), []);
  }
  assert.deepEqual(await middleColor(await openFiles(site, page, { 'green.png': pngOf(GREEN) })), GREEN);
  assert.match(await textOf(page), /texture="green.png"/);
});

test('a table that is opened gets the tag and the axes that suit it', async () => {
  const page = await site.newPage();
  await visit(site, page, fragmentOf(''));
  const cases = [
    [
      'towns.csv',
      'kind,size,b,c\nold,1,1,2\nnew,20,2,1\nold,3,3,3\nnew,9000,1,1',
      /log="x">\s*<scene-scatter src="towns.csv" color-by="kind"/,
    ],
    ['hill.csv', `V1,V2,V3,V4\n${'1,2,3,1\n2,4,5,2\n'.repeat(2)}`, /<scene-surface src="hill.csv"/],
    ['wind.json', '{"x":[0,1],"y":[0,1],"z":[0,1],"u":[1,0],"v":[0,1],"w":[0,0]}', /<scene-field src="wind.json"/],
    ['scan.xyz', '0 0 0\n1 1 1\n', /<scene-mesh src="scan.xyz"/],
  ];
  for (const [name, text, markup] of cases) {
    const frame = await openFiles(site, page, { [name]: text });
    assert.match(await textOf(page), markup);
    await drawAll(frame);
    assert.ok(await frame.$eval('scene-axes > *', (tag) => tag.measure().max[0] > 0));
    assert.deepEqual(await problemsOf(page), []);
  }
});
