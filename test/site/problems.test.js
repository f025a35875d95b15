import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../../scripts/lib/serve.js';
import {
  fragmentOf,
  noticeOf,
  openFiles,
  placeCursor,
  problemsOf,
  resultOf,
  textOf,
  TRIANGLE,
  visit,
} from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();

async function assertProblems(page, patterns) {
  // A control complains a moment after the picture is drawn.
  await until(async () => (await problemsOf(page)).length >= patterns.length);
  const problems = await problemsOf(page);
  assert.equal(problems.length, patterns.length, problems.join('\n'));
  patterns.forEach((pattern, index) => assert.match(problems[index], pattern));
}

test('what the library reports is marked on its line, and stays until it is mended', async () => {
  const markup = `<scene-viewer>
  <scene-sphere id="a" radius="0.5" uniforms="heigth: 1">
    <script type="x-shader/x-vertex">uniform float height;
      vec3 displace(vec3 p, vec3 n, vec2 uv) { return p + n * height; }</script>
  </scene-sphere>
  <scene-sphere
    radius='huge'>
    <script type="x-shader/x-fragment">
      vec4 shade(Surface s) {
        for (int i = 0; i<two; i++) {}
        return vec4(1.0);
      }
    </script>
  </scene-sphere>
  <scene-mesh src="mine.obj"></scene-mesh>
  <scene-mesh
    src="other.obj"></scene-mesh>
</scene-viewer>
<scene-control for="a" name="raduis"></scene-control>`;
  const page = await site.newPage({ height: 900 });
  await visit(site, page, fragmentOf(markup));
  const expected = {
    shader: /^Line 10: The fragment shader does not compile: .*two/,
    mine: /^Line 15: mine.obj is not among this scene’s files. Press “Open a model…”/,
    other: /^Line 17: other.obj is not among/,
    uniform: /^Line 2: .*heigth.*height/,
    value: /^Line 7: radius="huge" must be a number/,
    control: /^Line 19: name="raduis"/,
  };
  await assertProblems(page, Object.values(expected));
  assert.match(await page.$eval('.cm-lintRange-error', (mark) => mark.closest('.cm-line').textContent), /i<two/);

  await page.click('#problems .error');
  await page.keyboard.type('// ');
  await resultOf(page);
  delete expected.shader;
  await assertProblems(page, Object.values(expected));

  for (const [name, line, right] of [
    ['uniform', 'Line 2:', 'uniforms="height: 1" title'],
    ['control', 'Line 19:', 'name="radius" title'],
  ]) {
    await page.click(`#problems ::-p-text(${line})`);
    for (let left = right.indexOf('='); left; left--) await page.keyboard.press('Delete');
    await page.keyboard.sendCharacter(right);
    await resultOf(page);
    delete expected[name];
    await assertProblems(page, Object.values(expected));
  }

  const before = await textOf(page);
  await openFiles(site, page, { 'mine.obj': TRIANGLE });
  assert.equal(await textOf(page), before);
  await assertProblems(page, [expected.other, expected.value]);
});

test('a file’s warning outlives typing, half a tag included', async () => {
  const page = await site.newPage();
  await visit(site, page, fragmentOf(''));
  // One of the site's models has a library of this name.
  await openFiles(site, page, { 'a.obj': `mtllib room.mtl\n${TRIANGLE}` });
  await placeCursor(page, 0);
  await page.keyboard.type('\n');
  await resultOf(page);
  await assertProblems(page, [/^Line 2: .*room\.mtl.*Open a model…/]);
  await placeCursor(page, 0);
  await page.keyboard.sendCharacter('<p class="');
  await assertProblems(page, [/^Line 1: <p> lacks/, /^Line 2: .*room\.mtl/]);
});

test('mistakes in the text are marked, with what was probably meant', async () => {
  const markup = `<scene-viewer>
  <scene-plane widht="2" colour="red"></scene-plane>
  <scene-shpere></scene-shpere>
  <scene-group><scene-sphere /></scene-group>
  <scene-plane><script type="x-shader/fragment">float a;</script></scene-plane>
  <scene-plane><script>vec4 shade(Surface s) { return vec4(1.0); }</script></scene-plane>
  <script type="x-shader/x-vertex"></script>
</scene-viewer>
<div><scene-light></scene-light></div>
<mesh-veiwer></mesh-veiwer>`;
  const page = await site.newPage();
  await visit(site, page, fragmentOf(markup));
  await assertProblems(page, [
    /^Line 2: <scene-plane> has no attribute widht. Did you mean width\?/,
    /^Line 2: .* colour. Did you mean color\?/,
    /^Line 3: <scene-shpere> .* Did you mean <scene-sphere>\?/,
    /^Line 4: <scene-sphere> is not closed by "\/>".* Add <\/scene-sphere>/,
    /^Line 5: .* Did you mean x-shader\/x-fragment\?/,
    /^Line 6: A shader needs type="x-shader\/x-fragment"/,
    /^Line 7: A vertex shader must stand directly inside/,
    /^Line 9: <scene-light> shows nothing here. Put it inside a <scene-viewer>/,
    /^Line 10: .* Did you mean <mesh-viewer>\?/,
  ]);
});

test('an attribute’s text reaches its tag as written, whatever signs it holds', async () => {
  const text = '=a < b && (x² > 1 ? [1, 2] : "c")';
  const page = await site.newPage();
  const frame = await visit(site, page, fragmentOf(`<sphere-viewer alt='${text}'></sphere-viewer>`));
  assert.equal(await frame.$eval('sphere-viewer', (viewer) => viewer.getAttribute('alt')), text);
  assert.deepEqual(await drawAll(frame), [760]);
  assert.deepEqual(await problemsOf(page), []);
});

test('another host’s refusal is called what it is', async (t) => {
  site.expectErrors(/\/(200|403|404)\.obj/);
  const other = await serve(
    {},
    {
      handle({ url }, response) {
        const status = Number(/\d+/.exec(url));
        return response.writeHead(status, status === 200 ? {} : { 'access-control-allow-origin': '*' }).end(TRIANGLE);
      },
    },
  );
  t.after(() => other.close());
  const tags = [200, 403, 404].map((status) => `<mesh-viewer src="${other.url}/${status}.obj"></mesh-viewer>`);
  const page = await site.newPage();
  await page.goto(`${site.url}playground.html#${fragmentOf(tags.join('\n'))}`);
  await noticeOf(page, 'hosts');
  await page.click('.notice.hosts .primary');
  await assertProblems(page, [
    /^Line 1: .*\(CORS\)/,
    /^Line 2: .*answered 403/,
    /^Line 3: .*answered 404 Not Found\.$/,
  ]);
});
