import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { scrollToFigure, until, useSite } from './site.js';

const site = useSite();
const DEGREE = Math.PI / 180;
const MONTH = 29.53;
const SIZE = 200;

async function openArticle() {
  const page = await site.newPage({ width: 640, height: 500 });
  await page.goto(`${site.url}moon.html`);
  return page;
}

/** Sets variables and points of a figure, and gives its pictures, the numbers in its caption and its verdict. */
async function look(page, id, values = {}, { width = SIZE, height = SIZE } = {}) {
  const { files, ...words } = await page.$eval(
    `#${id}`,
    async (figure, values, size) => {
      const viewers = [...figure.querySelectorAll('scene-viewer')];
      await Promise.all(viewers.map((viewer) => viewer.rendered()));
      for (const [name, value] of Object.entries(values)) {
        const tag = figure.querySelector(`:is(scene-var, scene-point)[name=${name}]`) ?? viewers[0];
        tag[{ 'scene-var': 'value', 'scene-point': 'position' }[tag.localName] ?? name] = value;
      }
      const files = [];
      for (const viewer of viewers) {
        await viewer.rendered();
        files.push([...new Uint8Array(await (await viewer.toBlob({ ...size, labels: false })).arrayBuffer())]);
      }
      const verdicts = [...figure.querySelectorAll('.verdict scene-label, scene-label.verdict')];
      return {
        files,
        numbers: [...figure.querySelectorAll('scene-value')].map(({ value }) => value),
        verdict: verdicts.flatMap((label) => (label.hidden ? [] : label.textContent)).join(),
      };
    },
    values,
    { width, height },
  );
  return { ...words, pictures: files.map((bytes) => PNG.sync.read(Buffer.from(bytes))) };
}

/** The solid pixels whose colour passes: how many, and their middle, from the picture's and with y up. */
function region({ data, width, height }, passes = () => true) {
  const places = [];
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue, alpha] = data.subarray(at * 4, at * 4 + 4);
    if (alpha > 250 && passes(red, green, blue))
      places.push([(at % width) + 0.5 - width / 2, height / 2 - Math.floor(at / width) - 0.5]);
  }
  const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  return { area: places.length, x: mean(0), y: mean(1), places };
}

const isLit = (red) => red > 36;
const isSun = (red, green, blue) => red > 245 && Math.abs(green - 200) < 8 && Math.abs(blue - 87) < 8;
const isNode = (red, green, blue) => red > 245 && Math.abs(green - 143) < 10 && Math.abs(blue - 163) < 10;
const isGrey = (red, green, blue) => red > 70 && Math.abs(red - green) < 12 && Math.abs(red - blue) < 20;
const litShare = (picture, passes = isLit) => region(picture, passes).area / region(picture).area;
const shareAt = (elongation) => (1 - Math.cos(elongation)) / 2;

function assertNear(actual, expected, tolerance, what) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, and not ${expected}`);
}

test('the article has twelve figures or more and no script for them, and asks for no frame at rest', async () => {
  const page = await site.newPage();
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'no-preference' }]);
  await page.evaluateOnNewDocument(() => {
    const request = requestAnimationFrame;
    window.requests = 0;
    window.requestAnimationFrame = (callback) => (window.requests++, request(callback));
    window.requestsInFrames = async (count) => {
      const before = window.requests;
      for (let frame = 0; frame < count; frame++) await new Promise(request);
      return window.requests - before;
    };
  });
  await page.goto(`${site.url}moon.html`);
  assert.ok((await page.$$('figure:has(scene-viewer):has(figcaption)')).length >= 12);
  assert.deepEqual(await page.$$eval('script', (all) => all.map((each) => each.getAttribute('src'))), [
    'meshlight.js',
    'assets/figures.js',
  ]);
  const comesToRest = () => until(async () => (await page.evaluate(() => window.requestsInFrames(30))) === 0);
  await scrollToFigure(page, '#month');
  await comesToRest();

  await scrollToFigure(page, '#phases');
  await (await page.waitForSelector('#phases scene-control >>> input')).press('End');
  assert.equal((await look(page, 'phases')).verdict, 'New moon');
  await comesToRest();
  assert.ok((await page.evaluate(() => window.requests)) > 0);
  assert.deepEqual(page.logged, []);
});

test('each phase has its name, its share of light and its side', async () => {
  const page = await openArticle();
  const names =
    'New moon,Waxing crescent,First quarter,Waxing gibbous,Full moon,Waning gibbous,Last quarter,Waning crescent';
  for (const [eighth, name] of names.split(',').entries()) {
    const turn = eighth * 45 * DEGREE;
    const { pictures, verdict } = await look(page, 'phases', { age: (MONTH * eighth) / 8 });
    assert.equal(verdict, name);
    assertNear(litShare(pictures[1]), shareAt(turn), 0.05, `The lit share at ${name}`);
    if (eighth % 4) assert.equal(region(pictures[1], isLit).x > 0, eighth < 4, `The lit side at ${name}`);
  }

  const month = await look(page, 'month', { time: MONTH / 3 });
  assertNear(litShare(month.pictures[0]), 0.75, 0.05, 'The lit share a third of the way through the month');

  // The Sun is towards −x, so this eye is 60° round from it.
  const halves = await look(page, 'two-halves', { eye: [-1, 0, Math.sqrt(3)] });
  assertNear(halves.numbers[0], 120, 0.01, 'The overlap');
  assertNear(litShare(halves.pictures[1]), 0.75, 0.03, 'The lit share');

  const graph = await look(page, 'lit-share', { E: 240 });
  assertNear(graph.numbers[0], 75, 0.01, 'The stated share');
  assertNear(litShare(graph.pictures[1]), 0.75, 0.05, 'The lit share');

  const { numbers, pictures } = await look(page, 'earthshine', { age: MONTH / 6 });
  assert.deepEqual(numbers.map(Math.round), [25, 75]);
  assertNear(
    litShare(pictures[1], (...color) => Math.max(...color) > 30),
    0.75,
    0.05,
    'The Earth’s lit share',
  );
  assert.ok(region(pictures[1], (...color) => Math.max(...color) > 30).x < 0, 'The Earth is lit on the other side');
});

test('the Moon stands in the sky where the prose puts it', async () => {
  const page = await openArticle();
  // Near sunset, the first quarter is high in the south.
  const [dusk] = (await look(page, 'day-and-night', { age: MONTH / 4, hour: 16 })).pictures;
  const sun = region(dusk, isSun);
  const horizon = (-0.12 / 2.1) * (SIZE / 2);
  assertNear(Math.atan2(sun.x, sun.y - horizon) / DEGREE, 60, 2, 'The Sun’s hour angle at 16 h');
  const [midnight] = (await look(page, 'day-and-night', { age: MONTH / 2, hour: 0 })).pictures;
  const moon = region(midnight, isGrey);
  assertNear(Math.atan2(moon.x, moon.y - horizon) / DEGREE, 0, 3, 'The full moon’s hour angle at midnight');

  for (const latitude of [50, 0, -50]) {
    const [picture] = (await look(page, 'latitude', { latitude }, { width: 400 })).pictures;
    const [disc, crescent] = [region(picture, (red, _, blue) => blue >= red - 20), region(picture, isGrey)];
    const lean = Math.atan2(crescent.x - disc.x, disc.y - crescent.y) / DEGREE;
    assertNear(lean, latitude, 10, `The crescent’s lean at ${latitude}°`);
  }

  assertNear((await look(page, 'two-months', { days: 27.32 })).numbers[0], 360, 0.1, 'A turn against the stars');
  assertNear((await look(page, 'two-months', { days: 29.5 })).numbers[1], 360, 0.5, 'A turn against the Sun');
});

test('the shadows fall as the captions say', async () => {
  const page = await openArticle();
  for (const eye of [
    [1.5, 0, 0],
    [2.2, 0.6, 0],
    [4.2, 0, 0],
    [2, 2, 0],
  ]) {
    const { numbers, pictures } = await look(page, 'umbra', { eye });
    const halfAngle = Math.asin(0.9 / Math.hypot(eye[0] + 3, eye[1]));
    const wholeSun = Math.PI * ((Math.tan(halfAngle) / Math.tan(24 * DEGREE)) * (SIZE / 2)) ** 2;
    const seen = region(pictures[1], (red) => red > 142).area / wholeSun;
    assertNear(100 - 100 * seen, numbers[0], 4, `The hidden share from ${eye}`);
  }

  const limits = [
    [4.5, 'Total eclipse'],
    [5.5, 'Partial eclipse'],
    [10.4, 'Partial eclipse'],
    [11, 'Penumbral eclipse'],
    [16.5, 'Penumbral eclipse'],
    [17, 'No eclipse'],
  ];
  for (const [away, expected] of limits) {
    const { verdict, pictures } = await look(page, 'lunar-eclipse', { away, hours: 0 });
    assert.equal(verdict, expected);
    const isCopper = (red, _, blue) => red > 30 && red > 2.2 * blue;
    assert.equal(region(pictures[0], isCopper).area > 0, away < 11, `Copper at ${away}°`);
    assert.equal(region(pictures[0], isGrey).area > 0, away > 5, `Sunlight at ${away}°`);
  }

  for (const [away, expected] of [
    [10.5, 'Total or annular eclipse'],
    [11, 'Partial eclipse'],
    [17, 'No eclipse'],
  ])
    assert.equal((await look(page, 'solar-eclipse', { away })).verdict, expected);

  const near = await look(page, 'annular', { far: 357 });
  assert.deepEqual([near.verdict, region(near.pictures[0], isSun).area], ['Total eclipse', 0]);
  const far = await look(page, 'annular', { far: 406 });
  assert.equal(far.verdict, 'Annular eclipse');
  const ring = region(far.pictures[0], (red) => red > 130).area / (Math.PI * (SIZE / 2 / 1.9) ** 2);
  assertNear(ring, 1 - (far.numbers[0] / 100) ** 2, 0.03, 'The ring’s share of the Sun');

  for (const [day, expected] of [
    [10, 'Eclipse season'],
    [91, ''],
    [183, 'Eclipse season'],
    [205, ''],
  ])
    assert.equal((await look(page, 'seasons', { day })).verdict, expected);
});

test('the scale is true, and a tilt lifts the full moon out of the shadow', async () => {
  const page = await openArticle();
  const { places } = region((await look(page, 'true-scale', {}, { width: 1500, height: 500 })).pictures[0]);
  const [earth, moon] = [(x) => x < -560, (x) => x > 565].map((holds) => places.map(([x]) => x).filter(holds));
  const widthOf = (xs) => Math.max(...xs) - Math.min(...xs) + 1;
  const middleOf = (xs) => (Math.max(...xs) + Math.min(...xs)) / 2;
  const kmPerPixel = 384_400 / (middleOf(moon) - middleOf(earth));
  assertNear(widthOf(earth) * kmPerPixel, 12_742, 2 * kmPerPixel, 'The Earth’s diameter');
  assertNear(widthOf(moon) * kmPerPixel, 3475, 2 * kmPerPixel, 'The Moon’s diameter');

  const litMoon = async (age) => {
    const [picture] = (await look(page, 'flat-orbit', { age }, { width: 400 })).pictures;
    // Right of the Earth, which is in the middle.
    return region(picture, isGrey).places.filter(([x]) => x > 60).length;
  };
  assert.ok((await litMoon(12)) > 50);
  assert.equal(await litMoon(14.8), 0);

  const isWhite = (...color) => Math.min(...color) > 250;
  for (const tilt of [5.1, 0]) {
    const { numbers, pictures } = await look(page, 'true-tilt', { tilt }, { width: 900, height: 300 });
    assertNear(numbers[0], 384.4 * Math.sin(tilt * DEGREE), 0.1, 'The Moon’s height');
    assert.equal(
      region(pictures[0], isWhite).places.some(([x]) => x > 300),
      tilt > 0,
    );
  }
});

test('the calendar marks the real eclipses, on their dates', async () => {
  // From the ephemeris Astronomy Engine. 2038 has seven, the most that a year can.
  const eclipses = {
    2026: ['02-17', '03-03', '08-12', '08-28'],
    2038: ['01-05', '01-21', '06-17', '07-02', '07-16', '12-11', '12-26'],
  };
  const page = await openArticle();
  const [width, height] = [640, 400];
  for (const [year, dates] of Object.entries(eclipses)) {
    const [picture] = (await look(page, 'forecast', { year: Number(year) }, { width, height })).pictures;
    const columns = [...new Set(region(picture, isNode).places.map(([x]) => x))].sort((a, b) => a - b);
    const starts = columns.filter((x, index) => !(x - columns[index - 1] < 4));
    const ends = columns.filter((x, index) => !(columns[index + 1] - x < 4));
    assert.equal(starts.length, dates.length, year);
    for (const [index, date] of dates.entries()) {
      // The camera looks at x = 3.35, and sees 2.6 up and down. The year is 7.2 wide.
      const day = ((3.35 + ((starts[index] + ends[index]) / height) * 2.6) / 7.2) * 365.25;
      assertNear(day, (Date.parse(`${year}-${date}T12:00Z`) - Date.UTC(year, 0)) / 864e5, 1.5, `${year}-${date}`);
    }
  }
  assert.deepEqual(page.logged, []);
});
