import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { playgroundLink } from '../../scripts/site/link.js';
import { until } from './site.js';

export const fragmentOf = (markup) => playgroundLink(markup).split('#')[1];

/** Waits until the result shows the present text, and gives its frame. */
export async function resultOf(page) {
  await page.waitForSelector('.result:is([data-state=drawn], [data-state=failed])');
  return (await page.$('iframe')).contentFrame();
}

/** Loads the playground afresh. */
export async function visit(site, page, fragment = '') {
  await page.goto('about:blank');
  await page.goto(`${site.url}playground.html#${fragment}`);
  return resultOf(page);
}

/** For texts short enough that the editor draws every line. */
export const textOf = (page) => page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n'));

export const noticeOf = async (page, topic) =>
  (await page.waitForSelector(`.notice.${topic} span`)).evaluate((span) => span.textContent);

/** Puts the cursor after this many characters of the first line. */
export async function placeCursor(page, column) {
  await page.bringToFront();
  await page.focus('.cm-content');
  await page.keyboard.press('PageUp');
  await page.keyboard.press('Home');
  for (let step = 0; step < column; step++) await page.keyboard.press('ArrowRight');
}

export async function pressWith(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

export const problemsOf = (page) => page.$$eval('#problems li', (rows) => rows.map((row) => row.textContent));

/** The menu's drafts, newest first. */
export const titlesOf = (page) =>
  page.$$eval('#drafts option', (options) => options.map(({ text }) => text.replace(/ · [^·]*$/, '')));

/** Chooses files, given by name and contents, and removes them from the disk once the playground has answered. */
export async function openFiles(site, page, files) {
  const folder = mkdtempSync(join(site.scratch, 'files-'));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  for (const dismiss of await page.$$('.notice [aria-label=Dismiss]')) await dismiss.evaluate((each) => each.click());
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('#open')]);
  await chooser.accept(Object.keys(files).map((name) => join(folder, name)));
  await page.waitForSelector('.notice:is(.done, .draft)');
  rmSync(folder, { recursive: true });
  return resultOf(page);
}

export const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
export const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nusemtl paint\nf 1/1 2/1 3/1 4/1\n';

export const pngOf = (color) =>
  PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([...color, 255]) }));

export const middleOf = ({ data, width, height }) => [
  ...data.subarray(((height >> 1) * width + (width >> 1)) * 4).slice(0, 4),
];

/** The colour of the middle of a model, without light. */
export async function middleColor(frame) {
  const bytes = await frame.$eval('mesh-viewer', async (viewer) => {
    viewer.shading = 'unlit';
    const blob = await viewer.toBlob({ width: 32, height: 32, labels: false });
    return [...new Uint8Array(await blob.arrayBuffer())];
  });
  return middleOf(PNG.sync.read(Buffer.from(bytes))).slice(0, 3);
}

export async function download(site, page, button, name) {
  const path = join(site.downloads, name);
  rmSync(path, { force: true });
  await page.click(button);
  await until(() => existsSync(path));
  return path;
}
