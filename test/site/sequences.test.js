// Seeded random sequences of what a person does in the playground. SEED and RUNS in the environment try others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { fragmentOf, openFiles, pressWith, problemsOf, resultOf, TRIANGLE, visit } from './playground.js';
import { PATIENCE_MS, until, useSite, VIEWERS } from './site.js';

const site = useSite();
const SIZE = { width: 900, height: 420 };

const START = `<scene-viewer view="top" panel="k">
  <scene-var name="k" value="1" min="0.5" max="2"></scene-var>
  <scene-sphere id="ball" radius="=k" segments="6" rings="4"></scene-sphere>
  <scene-mesh src="a.obj"></scene-mesh>
  <scene-curve of="(t, k t, 0)" range="t: 0..1"></scene-curve>
</scene-viewer>
<p><scene-control name="k"></scene-control></p>
`;

/** Each edit swaps two texts, so that a second one mends the mistake that the first has made. */
const SWAPS = [
  ['name="k" value', 'name="q" value'],
  ['radius="=k"', 'radius="=(k, k)"'],
  ['view="top"', 'view="tpo"'],
  ['panel="k"', 'panel="k fvo"'],
  ['segments="6"', 'segments="six"'],
  ['<scene-mesh src', '<scene-mesh variant="Sky" src'],
  ['src="a.obj"', 'src="cube.obj"'],
  ['range="t: 0..1"', 'range="t: 0..1" segments="4 4"'],
  ['(t, k t, 0)', '(t, k t, )'],
  ['<scene-control name="k"', '<scene-control for="ball" name="k"'],
  ['</scene-viewer>\n', '</scene-viewer></p>\n'],
  ['<scene-sphere', '<scene-box size="huge"></scene-box><scene-sphere'],
];
const FILES = { 'a.obj': TRIANGLE, 'b.obj': `mtllib b.mtl\n${TRIANGLE}`, 'c.csv': 'x,y,z\n0,0,0\n1,2,3\n2,1,1\n' };

/** The whole text, also where the editor draws only some of its lines. */
const textOf = (page) => page.$eval('.cm-content', (content) => content.cmTile.root.view.state.doc.toString());
const addressOf = (page) => page.evaluate(() => location.hash.slice(1));
const press = (page, selector) => page.$eval(selector, (button) => button.click());

/** Selects a part of the text, and types over it. */
async function typeOver(page, from, to, text) {
  await page.focus('.cm-content');
  await page.$eval('.cm-content', (content, selection) => content.cmTile.root.view.dispatch({ selection }), {
    anchor: from,
    head: to,
  });
  await page.keyboard.sendCharacter(text);
}

/** Does something that opens a scene, and waits until the old result has gone. */
async function leave(page, action) {
  const frame = await page.$('.result iframe');
  await action();
  await until(() => frame.evaluate((each) => !each.isConnected));
}

/** Each tag with its attributes, of the result if no markup is given. */
function outline(markup) {
  const root = markup === undefined ? document.querySelector('.stage') : document.createElement('template');
  if (markup !== undefined) root.innerHTML = markup;
  return [...(root.content ?? root).querySelectorAll('*')].map(({ localName, attributes }) => {
    const texts = [...attributes].map(({ name, value }) => `${name}=${value}`);
    return [localName, ...texts.filter((text) => !text.startsWith('data-source=')).sort()].join(' ');
  });
}

/** Some warnings wait a moment for the rest of a page, so this tries again until the assertion holds. */
async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE_MS / 6;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** The model holds the text of every address that has been seen, and the browser's history of addresses. */
async function assertAgreement(model, { page, fresh }) {
  await resultOf(page);
  const [text, address] = [await textOf(page), await addressOf(page)];
  await eventually(async () => {
    const frame = await resultOf(page);
    assert.deepEqual(await frame.evaluate(outline), await page.evaluate(outline, text), 'The result is not the text.');
  });

  const drafts = await page.evaluate(() => ({ ...localStorage }));
  const storedAt = (at) => JSON.parse(drafts[`meshlight.${at.replace('=', '.')}`] ?? '{}').markup;
  model.history[model.history.length - 1] = address;
  if (address.startsWith('draft=')) model.texts.set(address, text);
  assert.equal(text, model.texts.get(address), 'An edit has made no draft.');
  for (const [at, markup] of model.texts) if (at.startsWith('draft=')) assert.equal(storedAt(at), markup);

  // A fresh load costs most of the time, so each text gets one for each set of files.
  const key = JSON.stringify([text, model.filesOpened]);
  const isNew = !model.marks.has(key);
  if (isNew) {
    await fresh.bringToFront();
    await visit(site, fresh, address);
    await page.bringToFront();
  }
  await eventually(async () => {
    if (isNew) model.marks.set(key, await problemsOf(fresh));
    assert.deepEqual(await problemsOf(page), model.marks.get(key), `The marks are not those of a fresh load:\n${text}`);
  });
}

const command = (name, run, check = () => true) => ({
  check,
  toString: () => name,
  async run(model, tabs) {
    await run(model, tabs.page);
    await assertAgreement(model, tabs);
  },
});

const type = (index) =>
  command(`type ${index}`, async (model, page) => {
    const text = await textOf(page);
    const swaps = [...SWAPS.slice(index), ...SWAPS.slice(0, index)].flatMap(([a, b]) => [
      [b, a],
      [a, b],
    ]);
    const [old, typed] = swaps.find(([each]) => text.includes(each)) ?? [text, START];
    await typeOver(page, text.indexOf(old), text.indexOf(old) + old.length, typed);
    await until(async () => (await textOf(page)) === text.replace(old, typed));
  });

const start = (name) =>
  command(`New ${name}`, async (model, page) => {
    await leave(page, () => press(page, `#new-${name}`));
    model.history.push('');
  });

const chooseDraft = (index) =>
  command(`choose draft ${index}`, async (model, page) => {
    const others = [...model.texts.keys()].filter((at) => at.startsWith('draft=') && at !== model.history.at(-1));
    if (!others.length) return;
    const address = others[index % others.length];
    await leave(page, () => page.select('#scenes', address));
    assert.equal(await textOf(page), model.texts.get(address));
    model.history.push(address);
  });

const openFile = (name) =>
  command(`open ${name}`, async (model, page) => {
    await openFiles(site, page, { [name]: FILES[name] });
    if (await page.$('.notice.draft')) model.history.push('');
    model.filesOpened++;
  });

const slide = (key) =>
  command(`slide ${key}`, async (model, page) => {
    const frame = await resultOf(page);
    const slider = await frame.$('scene-control >>> input[type=range]');
    if (!slider) return;
    const [text, value] = [await textOf(page), await slider.evaluate((input) => input.value)];
    await slider.press(key);
    if (value !== (await slider.evaluate((input) => input.value)))
      await until(async () => (await textOf(page)) !== text);
  });

const keepView = command('Keep this view', async (model, page) => {
  const frame = await resultOf(page);
  const viewer = await frame.$(VIEWERS);
  const eye = () =>
    viewer.evaluate((each) =>
      each
        .rendered()
        .catch(() => {})
        .then(() => each.cameraPosition),
    );
  const text = await textOf(page);
  await viewer.evaluate((each) => each.focus());
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowLeft');
  await eye();
  await press(page, '#camera');
  await until(async () => (await textOf(page)) !== text);
  await resultOf(page);
  const written = /camera-position="([^"]*)"/.exec(await textOf(page))[1].split(' ');
  assert.doesNotMatch(await textOf(page), / view=/);
  (await eye()).forEach((part, axis) => assert.ok(Math.abs(part - written[axis]) < 0.01));
});

const undo = command('Undo', async (model, page) => {
  await page.focus('.cm-content');
  await pressWith(page, 'Control', 'z');
});

const back = command(
  'Back',
  async (model, page) => {
    await leave(page, () => page.evaluate(() => history.back()));
    model.history.pop();
    assert.equal(await addressOf(page), model.history.at(-1));
    assert.equal(await textOf(page), model.texts.get(model.history.at(-1)));
  },
  ({ history }) => history.length > 1,
);

const reload = command('reload', async (model, page) => {
  const text = await textOf(page);
  await page.reload();
  await resultOf(page);
  assert.equal(await textOf(page), text);
});

const typing = fc.nat(SWAPS.length - 1).map(type);
const commands = [
  ...Array(6).fill(typing),
  fc.constantFrom('blank', 'plot').map(start),
  fc.nat(5).map(chooseDraft),
  fc.constantFrom(...Object.keys(FILES)).map(openFile),
  fc.constantFrom('Home', 'End').map(slide),
  ...[keepView, undo, back, reload].map((each) => fc.constant(each)),
];

test('after any sequence, the editor, the result and the draft agree, and the marks are those of a fresh load', async () => {
  const tabs = { fresh: await site.newPage(SIZE), page: await site.newPage(SIZE) };
  const address = fragmentOf(START);
  async function setUp() {
    await tabs.page.goto(`${site.url}icon.svg`);
    await tabs.page.evaluate(() => localStorage.clear());
    await visit(site, tabs.page, address);
    const model = { history: [address], texts: new Map([[address, START]]), marks: new Map(), filesOpened: 0 };
    return { model, real: tabs };
  }
  const sequences = fc.commands(commands, { maxCommands: 20, size: 'max' });
  await fc.assert(
    fc.asyncProperty(sequences, (sequence) => fc.asyncModelRun(setUp, sequence)),
    // Shrinking would take minutes in a browser, and the report lists the commands that ran.
    {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 3),
      endOnFailure: true,
      includeErrorInReport: true,
      verbose: true,
    },
  );
});
