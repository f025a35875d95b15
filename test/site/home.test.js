import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readExamples, readJobs } from '../../scripts/site/examples.js';
import { scrollToFigure, until, useSite, VIEWERS } from './site.js';

const site = useSite();
const examples = readExamples();
const markupOf = (example) => examples.find(({ name }) => name === example).markup.trimEnd();
const codeOf = (page, job) => page.$eval(`#${job} code`, (code) => code.textContent);

test('the front page leads with the jobs, and offers every other demo under its job', async () => {
  const page = await site.newPage();
  await page.goto(site.url);
  const jobs = readJobs();
  assert.deepEqual(
    await page.$$eval('.job', (all) => all.map(({ id }) => id)),
    jobs.map(({ name }) => name),
  );
  for (const { name, example } of jobs) assert.equal(await codeOf(page, name), markupOf(example));

  const offered = await page.$$eval('a[href*="#example="]', (links) =>
    links.map((link) => {
      const { id } = link.closest('.job') ?? link.closest('.cards').previousElementSibling;
      return `${id.replace('gallery-', '')} ${link.hash.split('=')[1]}`;
    }),
  );
  assert.deepEqual(offered.sort(), examples.map(({ job, name }) => `${job} ${name}`).sort());

  await page.$eval('[popovertarget=source-gyroid]', (button) => button.click());
  assert.equal(await page.$eval(':popover-open code', (code) => code.textContent), markupOf('gyroid'));
});

test('a figure fetches nothing until it nears the screen', async () => {
  const page = await site.newPage();
  const files = [];
  page.on('request', (request) => files.push(request.url().slice(site.url.length)));
  const models = () => files.filter((file) => /\.(png|obj|glb|stl|ply|3mf|csv)$/.test(file));
  await page.goto(site.url);
  await scrollToFigure(page, '#explain');
  await page.waitForNetworkIdle();
  assert.ok(models().includes('earth.png'));
  assert.deepEqual(
    models().filter((file) => !['earth.png', 'chest.glb'].includes(file)),
    [],
  );
  assert.equal((await page.$$(`#gallery :is(${VIEWERS})`)).length, 0);

  await scrollToFigure(page, '.card:has(#source-table)');
  assert.ok(models().includes('lorenz.csv') && !models().includes('flag.png'));
  assert.deepEqual(page.logged, []);
});

test('the markup beside a figure follows what the reader does to it', async () => {
  const page = await site.newPage();
  await page.goto(site.url);
  await scrollToFigure(page, '#explain');
  await (await page.waitForSelector('#explain scene-point >>> [part=handle]')).press('ArrowUp');
  await until(async () => (await codeOf(page, 'explain')) !== markupOf('daylight'));
  assert.match(await codeOf(page, 'explain'), /name="sun" position="(-?\d(\.\d{1,3})? ?){3}" drag/);

  await scrollToFigure(page, '#assembly');
  await (await page.waitForSelector('#assembly scene-control >>> input')).press('End');
  const exploded = markupOf('exploded').replace('explode="0.9"', 'explode="1.2"');
  await until(async () => (await codeOf(page, 'assembly')) === exploded);

  const viewer = await page.$('#assembly mesh-viewer');
  await viewer.click({ offset: { x: 20, y: 220 } });
  await page.keyboard.press('f');
  await until(async () => (await codeOf(page, 'assembly')).includes(' ruler wireframe>'));
  await page.keyboard.press('g');
  await until(async () => (await codeOf(page, 'assembly')) === exploded);
  assert.deepEqual(page.logged, []);
});
