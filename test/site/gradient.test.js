import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { pressWith } from './playground.js';
import { scrollToFigure, until, useSite } from './site.js';

const site = useSite();

async function openArticle(screen) {
  const page = await site.newPage(screen);
  await page.goto(`${site.url}gradient.html`);
  await page.waitForSelector('#walk:defined');
  return page;
}

/** Turns the wheel until the step's top has just crossed the middle of the window. */
async function scrollToStep(page, number) {
  const step = (await page.$$('scene-step'))[number - 1];
  await page.mouse.move(200, 100);
  await page.mouse.wheel({
    deltaY: await step.evaluate((each) => each.getBoundingClientRect().top - innerHeight * 0.45),
  });
  await until(() => page.$eval('#walk', (viewer, number) => viewer.step === number, number));
  await page.$eval('#walk', (viewer) => viewer.rendered());
  return step;
}

const valuesOf = (page, selector) => page.$$eval(selector, (all) => all.map(({ value }) => value));

function assertNear(actual, expected, tolerance = 1e-4) {
  const isNear = expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance);
  assert.ok(isNear, `${actual} is not ${expected}`);
}

/** The pixels of the story's picture that have the gradient's colour, from its middle and with y up. */
async function gradientPixels(page) {
  const bytes = await page.$eval('#walk', async (viewer) => [
    ...new Uint8Array(await (await viewer.toBlob({ labels: false, background: 'white' })).arrayBuffer()),
  ]);
  const { data, width, height } = PNG.sync.read(Buffer.from(bytes));
  const places = [];
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue] = data.subarray(at * 4);
    if (red > green + 80 && red > blue + 50 && blue > green + 20)
      places.push([(at % width) - width / 2, height / 2 - Math.floor(at / width)]);
  }
  return places;
}

test('the story’s numbers and arrow are those of the hill, wherever the reader stands', async () => {
  const page = await openArticle({ width: 900, height: 500 });
  assert.deepEqual(await page.$$eval('script', (all) => all.map((each) => each.getAttribute('src'))), ['meshlight.js']);
  await scrollToStep(page, 1);
  assert.equal((await gradientPixels(page)).length, 0);
  assertNear(await valuesOf(page, '#height, #east, #north'), [1.32, 0.6, 0.8]);
  for (const [step, slope] of [
    [3, 0.6],
    [4, 0.8],
    [7, 1],
  ]) {
    await scrollToStep(page, step);
    assertNear(await valuesOf(page, '#slope'), [slope]);
  }
  assertNear(await valuesOf(page, '#steepest, #length'), [53.1301, 1]);

  await scrollToStep(page, 6);
  await (await page.waitForSelector('#story scene-control >>> input')).press('Home');
  await until(async () => Math.abs((await valuesOf(page, '#slope'))[0] - 0.6) < 1e-4);

  // The first question's place. The arrow runs from (2, −1) to (1, 0), and shows through the hill.
  await scrollToStep(page, 8);
  await page.$eval('#story [name=p]', (point) => (point.position = [2, -1, 0]));
  const arrow = await gradientPixels(page);
  assertNear(await valuesOf(page, '#steepest, #length'), [135, Math.SQRT2]);
  const [tipX, tipY] = arrow.reduce((best, place) => (place[1] - place[0] > best[1] - best[0] ? place : best));
  const unit =
    (await page.$eval('#walk', ({ clientHeight }) => clientHeight)) / (2 * 12.5 * Math.tan((16 * Math.PI) / 180));
  assertNear([tipX / unit, tipY / unit], [1, 0], 0.1);
  assert.deepEqual(page.logged, []);
});

test('on a phone, each step takes over while its text is in view below the figure', async () => {
  const page = await openArticle({ width: 390, height: 760 });
  for (const number of [2, 5, 9]) {
    const text = await (await (await scrollToStep(page, number)).$('h2')).boundingBox();
    const figure = await (await page.$('#walk')).boundingBox();
    assert.equal(Math.round(figure.y), 0);
    assert.ok(text.y > figure.height && text.y + text.height < 760, `Step ${number} is at ${text.y}`);
  }
});

test('the cosine and a typed function give their slopes', async () => {
  const page = await openArticle({ width: 700, height: 600 });
  await scrollToFigure(page, '#cosine');
  assertNear(await valuesOf(page, '#cosine scene-value'), [Math.cos((50 * Math.PI) / 180)]);

  await scrollToFigure(page, '#field');
  const twist = Math.sin(1) * Math.cos(1);
  assertNear(await valuesOf(page, '#field scene-value'), [-twist, twist]);
  await (await page.waitForSelector('#field scene-control >>> input')).focus();
  await pressWith(page, 'Control', 'a');
  await page.keyboard.type('(x^2 - y^2)/5\n');
  await until(async () => (await valuesOf(page, '#field scene-value')).every((part) => Math.abs(part - 0.4) < 1e-4));
  assert.deepEqual(page.logged, []);
});
