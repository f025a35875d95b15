import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fragmentOf, resultOf, textOf, visit } from './playground.js';
import { until, useSite } from './site.js';

const site = useSite();

test('Add a step takes over the camera and the changed values, and shows the new step', async () => {
  const markup =
    '<scene-viewer view="top">\n  <scene-box size="1"></scene-box>\n  <scene-step>One</scene-step>\n</scene-viewer>';
  const page = await site.newPage();
  let frame = await visit(site, page, fragmentOf(markup));
  await frame.$eval('scene-box', (box) => box.edit('size', [2, 1, 1]));
  await frame.$eval('scene-viewer', (viewer) => viewer.edit('view', 'left'));
  await until(async () => (await textOf(page)).includes('size="2 1 1"'));
  await page.click('#step');
  await until(async () => (await textOf(page)).includes('Say what'));
  await page.keyboard.type('Two');
  const step = '<scene-step set="#box.size: 2 1 1" view="left">Two</scene-step>';
  const expected = markup.replace('size="1"', '$& id="box"').replace('One</scene-step>', `$&\n  ${step}`);
  assert.equal(await textOf(page), expected);
  frame = await resultOf(page);
  await frame.waitForFunction(() => `${document.querySelector('scene-box').size}` === '2,1,1');
  await (await frame.$('>>> [part=step-back]')).click();
  await frame.waitForFunction(() => `${document.querySelector('scene-box').size}` === '1,1,1');
  assert.deepEqual([await textOf(page), page.logged], [expected, []]);
});

test('steps answer to a finger on a phone, and jump under reduced motion', async () => {
  const page = await site.newPage({ width: 360, height: 700, hasTouch: true, isMobile: true });
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const steps = '<scene-step>One</scene-step><scene-step set="radius: 2" duration="60">Two</scene-step>';
  const frame = await visit(site, page, fragmentOf(`<sphere-viewer>${steps}</sphere-viewer>`));
  await (await frame.waitForSelector('>>> [part=step-next]')).tap();
  await frame.waitForFunction(() => document.querySelector('sphere-viewer').step === 2);
  assert.equal(await frame.$eval('sphere-viewer', ({ radius }) => radius), 2);
});
