import assert from 'node:assert/strict';
import { after, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serve } from '../../scripts/lib/serve.js';
import { download, fragmentOf, noticeOf, resultOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();

/** Stands for a third party, and records what reaches it. */
let other, requests;
before(async () => {
  const handle = (request, response) => {
    requests.push([request.url, request.headers.referer]);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
    return true;
  };
  other = await serve({}, { handle });
});
beforeEach(() => void (requests = []));
after(() => other.close());

test('markup from a link runs no script and makes no request, there or in its download', async () => {
  site.expectErrors(/Content Security Policy/);
  const run = 'window.ran=1;top.ran=1';
  const markup = `<sphere-viewer onload="${run}" poster="${other.url}/poster" style="background: url(${other.url}/css)">
  <scene-label><img src="${other.url}/image" onerror="${run}"><a href="javascript:${run}">a</a></scene-label>
</sphere-viewer>
<script>${run}</script><script src="${other.url}/script"></script>
<svg onload="${run}"><script type="x-shader/x-vertex">${run}</script></svg>
<iframe srcdoc="<script>${run}</script>"></iframe><object data="${other.url}/object"></object>
<meta http-equiv="refresh" content="0;url=${other.url}/refresh"><link rel="prefetch" href="${other.url}/link">
<base href="${other.url}/"><form action="${other.url}/form"><input autofocus onfocus="${run}"></form>
<style>@import "${other.url}/sheet";</style>
<noscript><p title="</noscript><img src=x onerror='${run}'>"></noscript>`;
  const page = await site.newPage();
  async function assertContained(frame) {
    assert.deepEqual(await drawAll(frame), [760]);
    const left = await frame.$$eval('.stage *', (all) =>
      all.flatMap((each) => [each.localName, ...each.getAttributeNames()]),
    );
    assert.deepEqual(
      left.filter((name) => /^(on.*|a|img|svg|script|iframe|object|meta|link|base|form|input)$/.test(name)),
      [],
    );
    assert.equal(await frame.evaluate(() => window.ran), undefined);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.deepEqual(requests, []);
  }
  await assertContained(await visit(site, page, fragmentOf(markup)));
  assert.match(await noticeOf(page, 'script'), /has not been run/);
  await page.goto(pathToFileURL(await download(site, page, '#download', 'scene.html')).href);
  await assertContained(page);
});

test('a script that the reader runs has no origin, storage or network, and cannot leave', async () => {
  site.expectErrors(/Content Security Policy/, /Unsafe attempt to initiate navigation/);
  const markup = `<script type="module">
  const attempt = async (work) => { try { await work(); return 'allowed'; } catch { return 'refused'; } };
  window.outcomes = [
    origin,
    await attempt(() => top.document.title),
    await attempt(() => localStorage.length),
    await attempt(() => (top.location = '${other.url}/top')),
    await attempt(() => import('${other.url}/module')),
    await attempt(() => Object.assign(new Image(), { src: '${other.url}/image' }).decode()),
  ];
</script>`;
  const page = await site.newPage();
  await visit(site, page, fragmentOf(markup));
  await page.click('.notice.script .primary');
  const frame = await resultOf(page);
  await until(() => frame.evaluate(() => window.outcomes));
  assert.deepEqual(await frame.evaluate(() => window.outcomes), ['null', ...Array(5).fill('refused')]);

  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', (event) => (window.barred = event.violatedDirective)),
  );
  await frame.evaluate((url) => void setTimeout(() => (location = url)), `${other.url}/away`);
  await until(() => page.evaluate(() => window.barred === 'frame-src'));
  assert.deepEqual(requests, []);
});

test('a model on another host is fetched only with consent, and without a referrer', async () => {
  const page = await site.newPage();
  await page.goto(`${site.url}playground.html#${fragmentOf(`<mesh-viewer src="${other.url}/a.obj"></mesh-viewer>`)}`);
  assert.equal(await noticeOf(page, 'hosts'), `This scene asks for files from ${other.url}.`);
  assert.deepEqual(requests, []);
  await page.click('.notice.hosts .primary');
  assert.deepEqual(await drawAll(await resultOf(page)), [1]);
  assert.deepEqual(requests, [['/a.obj', undefined]]);
});

test('the result page shows nothing outside its sandbox', async () => {
  site.expectErrors(/only inside the playground/);
  const page = await site.newPage();
  await page.goto(`${site.url}sandbox.html`);
  await until(() => page.logged.length);
  assert.match(page.logged.join(), /only inside the playground/);
});
