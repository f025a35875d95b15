import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readJobs } from '../../scripts/site/examples.js';
import { LIBRARY_SCRIPT } from '../../scripts/site/layout.js';
import { readManual } from '../../scripts/site/manual.js';
import { serve } from '../../scripts/lib/serve.js';
import { codeBlocks } from './code-blocks.js';
import { drawAll, SITE_FOLDER, until, useSite } from './site.js';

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

const GUIDE = 'docs/guide.md';
const JOB_PAGES = readJobs().map(({ manual }) => `docs/${manual}.md`);
const blocksOf = (page) => codeBlocks(readManual().find(({ path }) => path === page).text);

test('the guide’s snippets, and the first of each job, draw in a blank page with the library and the demos’ files', async (t) => {
  const inGuide = blocksOf(GUIDE).filter(({ lang }) => lang !== 'text');
  assert.ok(inGuide.length >= 5 && JOB_PAGES.length >= 4);
  const snippets = [
    ...inGuide.map(({ lang, text }) => ({ lang, text: LIBRARY_SCRIPT + text })),
    ...JOB_PAGES.map((page) => blocksOf(page)[0]),
  ];
  const server = await serve(
    { '/': SITE_FOLDER },
    {
      handle({ url }, response) {
        if (url.includes('.')) return false;
        const snippet = snippets[url.slice(1)];
        if (!snippet) return response.writeHead(404).end();
        const head = '<!doctype html><link rel="icon" href="data:,">';
        return response.setHeader('content-type', 'text/html; charset=utf-8').end(head + snippet.text);
      },
    },
  );
  t.after(() => server.close());
  const page = await site.newPage({ width: 640, height: 420 });
  for (const [index, { lang, text }] of snippets.entries()) {
    assert.equal(lang, 'html', text);
    await page.goto(`${server.url}/${index}`);
    const counts = await drawAll(page).catch((error) => assert.fail(`${error.message}\n${text}`));
    assert.ok(counts.length && counts.every(Boolean), `${page.logged}\n${text}`);
    await until(() =>
      page.$$eval('scene-control', (all) => all.every((each) => each.shadowRoot.querySelector('input'))),
    );
    assert.deepEqual(await unknownNames(page), [], text);
    assert.deepEqual(page.logged, [], text);
  }
});

for (const { path, text } of readManual()) {
  const examples = codeBlocks(text)
    .slice(JOB_PAGES.includes(path) ? 1 : 0)
    .flatMap((block) => (block.lang === 'html' ? block.text : []));
  if (!examples.length || path === GUIDE) continue;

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
