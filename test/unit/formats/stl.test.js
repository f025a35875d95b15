import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, atCorners, read } from './helpers.js';
import { BOX, lathe } from './shapes.js';
import { binaryStl, textStl } from './writers.js';

const MAGICS = 'COLOR=\x00\x80\xff\xff';
const firstColors = async (options) => {
  const colors = atCorners(await read(binaryStl(BOX, options)), 'colors');
  return [colors[0], colors[3]];
};

test('padding after the last triangle is not read as triangles', async () => {
  for (const padding of [Buffer.alloc(100), Buffer.alloc(63, ' '), Buffer.alloc(50, 0xff), Buffer.from('\r\n')]) {
    for (const count of [12, 0]) {
      const { measured, warnings } = await read(
        Buffer.concat([binaryStl(BOX, { count, header: 'solid box' }), padding]),
      );
      assert.deepEqual([measured.triangles, warnings], [12, []]);
    }
  }
});

test('triangles past too low a count are shown, with a warning', async () => {
  const { measured, warnings } = await read(binaryStl(BOX, { count: 5 }));
  assertClose(measured.volume, 6);
  assert.match(warnings.join(), /states 5 triangles but holds 12/);
});

test('facet colours follow the convention that the header shows', async () => {
  assert.deepEqual(await firstColors({ header: MAGICS, words: [0x001f, 0x8000] }), [
    [255, 0, 0],
    [0, 128, 255],
  ]);
  assert.deepEqual(await firstColors({ words: [0x801f, 0x001f] }), [
    [0, 0, 255],
    [255, 255, 255],
  ]);
});

test('words that were never filled in give the default colour, or none', async () => {
  assertClose((await read(binaryStl(BOX, { header: MAGICS }))).parts[0].material.color, [0, 128 / 255, 1]);
  const { parts, colors } = await read(binaryStl(BOX, { words: Array(12).fill(0x2020) }));
  assert.deepEqual([parts[0].material, colors], [{}, undefined]);
});

test('text may be on one line, or have a solid named like a keyword', async () => {
  for (const text of [textStl(BOX, { end: ' ' }), String(textStl(BOX)).replaceAll('solid a', 'solid vertex facet 1')]) {
    assertClose((await read(text)).measured.volume, 6);
  }
});

test('text with no "endsolid" is shown with a warning', async () => {
  const { measured, warnings } = await read(String(textStl(BOX)).replace('endsolid a', ''));
  assert.equal(measured.triangles, 12);
  assert.match(warnings.join(), /truncated/);
});

test('loose triangles outgrow the first table of vertices, and 16-bit indices', async () => {
  const vertices = Array.from({ length: 66000 }, (_, i) => [
    Math.floor(i / 3) * 2 + Number(i % 3 === 1),
    Number(i % 3 === 2),
    0,
  ]);
  const triangles = Array.from({ length: 22000 }, (_, i) => [i * 3, i * 3 + 1, i * 3 + 2]);
  const { measured, positions } = await read(binaryStl({ vertices, triangles: [...triangles, triangles[0]] }));
  assertClose([measured.area, positions.length / 3], [11000.5, 66000]);
});

test('a cylinder of twelve sides has round sides and sharp rims', async () => {
  const data = await read(
    binaryStl(
      lathe(12, [
        [1, 0],
        [1, 3],
      ]),
    ),
  );
  const positions = atCorners(data, 'positions');
  atCorners(data, 'normals').forEach((normal, corner) => {
    const [x, y, z] = positions[corner];
    assertClose(normal, corner < 72 ? [x, y, 0] : [0, 0, z ? 1 : -1], 2e-3);
  });
});
