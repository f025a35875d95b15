import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from './support.js';

const STORY = '<scene-viewer><scene-sphere></scene-sphere><scene-step>a {=1+1}</scene-step></scene-viewer>';

test('rendered() resolves when the last code to arrive is that of a caption', { timeout: 120_000 }, async () => {
  const page = await open('<sphere-viewer id="viewer"></sphere-viewer>');
  const caption = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const viewer = document.body.firstElementChild;
    await viewer.rendered();
    return viewer.shadowRoot.querySelector('[part~=caption]').textContent.trim();
  }, STORY);
  assert.equal(caption, 'a 2');
  await page.close();
});
