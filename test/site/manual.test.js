import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { marked } from 'marked';
import { readManual } from '../../scripts/site/manual.js';
import { drawAll, useSite } from './site.js';

const manifest = JSON.parse(readFileSync(new URL('../../dist/custom-elements.json', import.meta.url), 'utf8'));
const attributesByTag = Object.fromEntries(
  manifest.modules
    .flatMap((module) => module.declarations)
    .map(({ tagName, attributes = [] }) => [tagName, attributes.map(({ name }) => name)]),
);

let served;
const site = useSite({
  handle(request, response) {
    if (!request.url.endsWith('/example.html')) return false;
    const library = /<script[^>]*src="[^"]*meshlight/.test(served)
      ? ''
      : '<script type="module" src="meshlight.js"></script>';
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html><link rel="icon" href="icon.svg">${library}${served}`);
    return true;
  },
});

/** Misspelt tags and attributes, of which the browser says nothing. */
const unknownNames = (page) =>
  page.$$eval(
    'body *',
    (elements, known) =>
      elements
        .filter(({ localName }) => localName.includes('-'))
        .flatMap((element) => {
          const allowed = known[element.localName];
          if (!allowed) return element.localName;
          const isGlobal = (name) => /^(id|class|style|slot|title|hidden|aria-.*|data-.*)$/.test(name);
          return element.getAttributeNames().filter((name) => !allowed.includes(name) && !isGlobal(name));
        }),
    attributesByTag,
  );

for (const { path, text } of readManual()) {
  const examples = [];
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'code' && token.lang === 'html') examples.push(token.text);
  });
  if (!examples.length) continue;

  test(`the markup in ${path} renders with no error or warning`, async () => {
    const page = await site.newPage({ width: 640, height: 420 });
    for (served of examples) {
      await page.goto(`${site.url}example.html`);
      const counts = await drawAll(page).catch((error) => assert.fail(`${error.message}\n${served}`));
      assert.deepEqual(await unknownNames(page), [], served);
      assert.deepEqual(page.logged, [], `${page.logged}\n${served}`);
      assert.equal(counts.length, served.match(/<\w+-viewer/g)?.length ?? 0, served);
    }
  });
}
