import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { niftiFile } from '../../scripts/models/nifti-file.js';
import { frameOf, valueIn } from '../../src/core/volume/field.js';
import * as surfaces from '../../src/core/volume/level-surface.js';
import { readVolume } from '../../src/core/volume/read/read-volume.js';
import { texelsOf } from '../../src/core/volume/texels.js';
import { whole } from './sliced.js';

const levelSurface = whole(surfaces.levelSurface);

const size = [2, 3, 4];
/** The voxel (1, 2, 1) holds 11. */
const voxels = Int16Array.from({ length: 24 }, (_, at) => at);
const rows = [0, 1, 2].map((row) => [...[0, 1, 2].map((axis) => (axis === row ? [-2, 3, 4][row] : 0)), 10]);
const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1'))));
const fieldOf = async (bytes) => (await readVolume('file', new Uint8Array(bytes))).field;

test('NIfTI is placed by its sform or its qform, and scaled, in both versions and byte orders', async () => {
  for (const version of [1, 2])
    for (const isLittle of [true, false]) {
      const file = { size, voxels, version, isLittle, scaling: [2, 1] };
      assert.equal(valueIn(await fieldOf(gzipSync(niftiFile({ ...file, rows }))), [8, 16, 14]), 23);
      const turned = await fieldOf(niftiFile({ ...file, quaternion: [0, 1, 0, 10, 10, 10], pixdim: [-1, 2, 3, 4] }));
      assert.equal(valueIn(turned, [9, 16, 14]), 22);
      assert.equal(valueIn(turned, [11, 16, 14]), null);
    }
});

test('NRRD frames may run fastest, a .npy is indexed as x, y, z, and VTK has its origin', async () => {
  const head = 'NRRD0004\ntype: short\ndimension: 4\nsizes: 2 3 2 2\nspace directions: none (1,0,0) (0,2,0) (0,0,1)\n';
  for (const rest of [
    [`encoding: ascii\n\n${voxels.join(' ')}`],
    ['encoding: gzip\nendian: little\n\n', gzipSync(voxels)],
  ])
    assert.equal(valueIn(frameOf(await fieldOf(join(head, ...rest)), 1), [2, 2, 0]), 11);
  const header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3, 4), }".padEnd(118);
  assert.equal(
    valueIn(await fieldOf(join('\x93NUMPY\x01\0\x76\0', header, new Uint8Array(voxels.buffer))), [1, 0, 2]),
    14,
  );
  const vtk = `# vtk DataFile Version 3.0\nx\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 3 4\nORIGIN 5 0 0\nSPACING 1 1 1\nPOINT_DATA 24\nSCALARS t float\nLOOKUP_TABLE default\n${voxels.join(' ')}\n`;
  assert.equal(valueIn(await fieldOf(join(vtk)), [6, 2, 1]), 11);
});

test('a header that promises too much is refused', async () => {
  await assert.rejects(fieldOf(niftiFile({ size: [500, 500, 500], voxels, rows })), /truncated/);
  await assert.rejects(fieldOf(niftiFile({ size: [9000, 9000, 9000], voxels, rows })), /limit of 1 GiB/);
});

test('a field that is too large is averaged, and keeps its extremes', async () => {
  const texels = texelsOf(await fieldOf(niftiFile({ size, voxels, rows })), 2);
  assert.deepEqual(
    [texels.size, texels.extremes, texels.bricks.extremes[0]],
    [[2, 2, 2], [0, 23], (0 + 2 + 6 + 8) / 4],
  );
});

test('the level surface of a distance is a closed ball that faces outwards, also when mirrored', async () => {
  const near = new Float32Array(21 ** 3).map(
    (_, at) => -Math.hypot((at % 21) - 10, (Math.floor(at / 21) % 21) - 10, Math.floor(at / 441) - 10),
  );
  const field = await fieldOf(niftiFile({ size: [21, 21, 21], voxels: near, rows }));
  const plot = levelSurface(field, -8.2);
  const { volume, watertight } = plot.measure();
  assert.ok(watertight && Math.abs(volume / ((4 / 3) * Math.PI * 8.2 ** 3 * 24) - 1) < 0.02);
  assert.ok(plot.normals.every((part, at) => part * plot.positions[at] > -1e-6));
  // A draft, from every second voxel, has the same ends on the axes.
  const draft = levelSurface(field, -8.2, 0.2);
  assert.ok(draft.indices.length < plot.indices.length / 3);
  for (const end of ['min', 'max'])
    draft.bounds[end].forEach((at, axis) => assert.ok(Math.abs(at - plot.bounds[end][axis]) < 1e-4));
});
