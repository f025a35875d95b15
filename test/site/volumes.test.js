import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fragmentOf, openFiles, problemsOf, textOf, visit } from './playground.js';
import { drawAll, until, useSite } from './site.js';

const site = useSite();

test('the playground opens a volume in its own tag', async () => {
  const page = await site.newPage({ width: 700, height: 400 });
  await visit(site, page, fragmentOf(''));
  const scan = readFileSync(new URL('../../demo/models/phantom.nii.gz', import.meta.url));
  const frame = await openFiles(site, page, { 'scan.nii.gz': scan });
  assert.match(await textOf(page), /<scene-volume src="scan.nii.gz"/);
  assert.ok((await drawAll(frame))[0] > 0);
  assert.deepEqual(await problemsOf(page), []);
});

test('the playground opens VTK image data as a volume, unless it is flat', async () => {
  const page = await site.newPage({ width: 700, height: 400 });
  await visit(site, page, fragmentOf(''));
  const legacy = (depth) =>
    `# vtk DataFile Version 3.0\nheat\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 ${depth}\nORIGIN 0 0 0\nSPACING 1 1 1
POINT_DATA ${4 * depth}\nSCALARS T float\nLOOKUP_TABLE default\n${'1 2 3 4 '.repeat(depth)}\n`;
  const xml = (
    depth,
  ) => `<VTKFile type="ImageData"><ImageData WholeExtent="0 1 0 1 0 ${depth - 1}" Origin="0 0 0" Spacing="1 1 1">
<Piece Extent="0 1 0 1 0 ${depth - 1}"><PointData><DataArray type="Float32" Name="T" format="ascii">${'1 2 3 4 '.repeat(depth)}</DataArray>
</PointData></Piece></ImageData></VTKFile>`;
  for (const [name, contents, tag] of [
    ['solid.vtk', legacy(2), 'scene-volume'],
    ['flat.vtk', legacy(1), 'mesh-viewer'],
    ['solid.vti', xml(2), 'scene-volume'],
    ['flat.vti', xml(1), 'mesh-viewer'],
  ]) {
    const frame = await openFiles(site, page, { [name]: contents });
    assert.ok((await textOf(page)).includes(`<${tag} src="${name}"`), name);
    assert.ok((await drawAll(frame))[0] > 0, name);
    assert.deepEqual(await problemsOf(page), [], name);
  }
});

test('a finger moves the slices', async () => {
  const page = await site.newPage({ width: 360, height: 700, hasTouch: true, isMobile: true });
  const volume = '<scene-volume of="x" mode="slices" slice="0 0 0" segments="8"></scene-volume>';
  const frame = await visit(site, page, fragmentOf(`<scene-viewer view="front">${volume}</scene-viewer>`));
  const { x, y, width, height } = await (await frame.waitForSelector('>>> [part=handle]:not([hidden])')).boundingBox();
  await page.touchscreen.touchStart(x + width / 2, y + height / 2);
  for (const across of [15, 30]) await page.touchscreen.touchMove(x + width / 2 + across, y + height / 2);
  await page.touchscreen.touchEnd();
  await until(() => frame.$eval('scene-volume', ({ slice }) => slice[0] > 0.1));
});
