import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withCreaseAngle } from '../../../src/core/geometry/crease.js';
import { assertClose, assertSound, atCorners, read } from './helpers.js';
import { BOX, lathe } from './shapes.js';
import { obj } from './writers.js';

const countVertices = async (mesh, creaseAngle) => (await read(obj(mesh), { creaseAngle })).positions.length / 3;

test('a box is sharp unless the angle is above 90', async () => {
  assert.deepEqual(
    await Promise.all([undefined, 0, 89, 91, 180].map((angle) => countVertices(BOX, angle))),
    [24, 24, 24, 8, 8],
  );
});

test('a bend of 45° is sharp as a chamfer and smooth on an organic shape', async () => {
  assert.equal(
    await countVertices(
      lathe(24, [
        [1, 0],
        [1, 1],
        [0.8, 1.2],
      ]),
    ),
    24 * 6,
  );
  const profile = Array.from({ length: 41 }, (_, i) => [
    Math.sin((i * Math.PI) / 40) + (i === 20 ? 0.035 : 0),
    -Math.cos((i * Math.PI) / 40),
  ]);
  const ridged = lathe(40, profile.slice(1, -1));
  assert.equal(await countVertices(ridged), ridged.vertices.length);
  assert.ok((await countVertices(ridged, 35)) > ridged.vertices.length);
});

test('normals are smooth across a texture seam and across repeated vertices', async () => {
  const roof = 'v -9 0 0\nv 0 0 1\nv 0 1 1\nv 9 0 0\nv 0 1 1\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 2/2 4/2 5/2\n';
  const normals = atCorners(await read(roof), 'normals');
  for (const corner of [1, 2, 3, 5]) assertClose(normals[corner], [0, 0, 1], 1e-3);
});

test('sound normals are kept and the rest computed, unless an angle is given', async () => {
  const text = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 3 0 0\nvn 0 0 0\nvn -1.#IND00 nan inf\nf 1//1 2//2 3//3\n';
  assertClose((await read(text)).normals, [1, 0, 0, 0, 0, 1, 0, 0, 1]);
  assertClose((await read(text, { creaseAngle: 30 })).normals, [0, 0, 1, 0, 0, 1, 0, 0, 1]);
});

test('a face and its back keep opposite normals, beside faces with no area', async () => {
  const data = await read('v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nf 1 2 3\nf 3 2 1\nf 1 2 4\nf 4 4 4\n');
  assert.deepEqual(
    atCorners(data, 'normals')
      .slice(0, 6)
      .map((normal) => normal[2]),
    [1, 1, 1, -1, -1, -1],
  );
});

test('very many faces may meet at one vertex', async () => {
  const sides = 20000;
  assert.equal(
    await countVertices(
      lathe(sides, [
        [1, 0],
        [1, 1],
      ]),
    ),
    sides * 4,
  );
});

test('withCreaseAngle leaves its input as it was', async () => {
  const smooth = await read(obj(BOX), { creaseAngle: 180 });
  const before = structuredClone(smooth);
  const sharp = withCreaseAngle(smooth, undefined);
  assertSound(sharp);
  assert.deepEqual(smooth, before);
  assert.deepEqual(atCorners(sharp, 'positions'), atCorners(smooth, 'positions'));
  assertClose(atCorners(sharp, 'normals')[0], [0, 0, -1]);
});
