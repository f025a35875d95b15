import { existsSync } from 'node:fs';
import { join } from 'node:path';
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
  await page.focus('.cm-content');
  await page.keyboard.press('PageUp');
  await page.keyboard.press('Home');
  for (let step = 0; step < column; step++) await page.keyboard.press('ArrowRight');
}

export async function download(site, page, button, name) {
  const path = join(site.downloads, name);
  await page.click(button);
  await until(() => existsSync(path));
  return path;
}
