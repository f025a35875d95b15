import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { splatPly, splatSpz } from '../../../scripts/models/splat-files.js';
import { parseModel } from '../../../src/core/index.ts';
import { readHalf } from '../../../src/core/data/half.ts';
import { sortSplats } from '../../../src/core/splats/sort.ts';

const [w, x, y, z] = [0.8, 0.2, -0.4, 0.4];
const SPLAT = {
  position: [1, 2, -3],
  scale: [0, -1, -2].map(Math.exp),
  rotation: [w, x, y, z],
  color: [0.8, 0.4, 0.2],
  opacity: 0.6,
  harmonics: [0.25, -0.5, 0.125].map((value) => [value, value / 2, -value]),
};
const words = (Type, ...values) => Buffer.from(Type.from(values).buffer);

/** The streams of SPZ from version 3 on. */
function spzStreams() {
  const body = Buffer.from(splatSpz([SPLAT]).subarray(16));
  const tenBits = (value) => Math.round(Math.abs(value) * Math.SQRT2 * 511) | (value < 0 ? 512 : 0);
  const rotation = words(Uint32Array, (3 << 30) | (tenBits(x) << 20) | (tenBits(y) << 10) | tenBits(z));
  const part = (start, end) => body.subarray(start, end);
  return [part(0, 9), part(9, 10), part(10, 13), part(13, 16), rotation, part(19)];
}

const spzHeader = (version, streams) =>
  Buffer.concat([Buffer.from('NGSP'), words(Uint32Array, version, 1), Buffer.of(1, 12, 0, streams)]);

function spz4() {
  // A Zstandard frame of one raw block.
  const frame = (bytes) =>
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes);
  const table = spzStreams().map((bytes) => words(Uint32Array, frame(bytes).length, 0, bytes.length, 0));
  return Buffer.concat([spzHeader(4, 6), words(Uint32Array, 32, 0, 0, 0), ...table, ...spzStreams().map(frame)]);
}

function compressedPly() {
  const ranges = ['x y z', 'scale_x scale_y scale_z', 'r g b'].flatMap((names) =>
    ['min', 'max'].flatMap((end) => names.split(' ').map((name) => `property float ${end}_${name}`)),
  );
  const packed = ['position', 'rotation', 'scale', 'color'].map((name) => `property uint packed_${name}`);
  const rest = Array.from({ length: 9 }, (_, i) => `property uchar f_rest_${i}`);
  const lines = ['element chunk 1', ...ranges, 'element vertex 1', ...packed, 'element sh 1', ...rest];
  const tenBits = (value) => Math.round((value / Math.SQRT2 + 0.5) * 1023);
  const harmonics = [0, 1, 2].flatMap((channel) => SPLAT.harmonics.map((rgb, i) => rgb[channel] * (i < 2 ? -1 : 1)));
  return Buffer.concat([
    Buffer.from(`ply\nformat binary_little_endian 1.0\n${lines.join('\n')}\nend_header\n`),
    words(Float32Array, 0, -2, 0, 1, 5, 3, 0, -9, -2, 1, -1, 1, 0, 0, 0, 1, 1, 1),
    words(Uint32Array, 0xffe007ff, (tenBits(x) << 20) | (tenBits(-y) << 10) | tenBits(-z), 1023 << 11, 0xcc663399),
    Buffer.from(harmonics.map((value) => (value + 4) * 32)),
  ]);
}

const FILES = {
  'a.ply': splatPly([SPLAT]),
  'a.compressed.ply': compressedPly(),
  'a.splat': Buffer.concat([
    words(Float32Array, 1, -2, 3, ...SPLAT.scale),
    Buffer.of(204, 102, 51, 153, ...[w, x, -y, -z].map((value) => Math.round(value * 128 + 128))),
  ]),
  'v2.spz': gzipSync(splatSpz([SPLAT])),
  'v3.spz': gzipSync(Buffer.concat([spzHeader(3, 0), ...spzStreams()])),
  'v4.spz': spz4(),
};

const assertNear = (actual, expected, name) =>
  expected.forEach((value, i) => assert.ok(Math.abs(actual[i] - value) < 0.02, `${name}: ${actual} for ${expected}`));

test('every format gives the same upright splat', async () => {
  // The columns of the rotation's matrix.
  const axes = [
    [0.36, 0.48, 0.8],
    [-0.8, 0.6, 0],
    [-0.48, -0.64, 0.6],
  ];
  const entry = ([i, j]) => axes.reduce((sum, axis, k) => sum + axis[i] * axis[j] * SPLAT.scale[k] ** 2, 0);
  const covariance = ['00', '01', '02', '11', '12', '22'].map(entry);
  const harmonics = [0, 1, 2].flatMap((channel) => [...SPLAT.harmonics.map((rgb) => rgb[channel]), 0]);
  for (const [name, bytes] of Object.entries(FILES)) {
    const { splats, meshes, warnings } = await parseModel(bytes, { name });
    assert.deepEqual(warnings, []);
    assertNear(splats.gaussians, [...SPLAT.position, SPLAT.opacity, ...covariance], name);
    assertNear(
      Array.from(meshes[0].streams.colors, (byte) => byte / 255),
      SPLAT.color,
      name,
    );
    if (name !== 'a.splat') assertNear(Array.from(splats.harmonics, readHalf), harmonics, name);
  }
});

test('a truncated file, or a count that it cannot hold, is refused', async () => {
  for (const [name, bytes] of Object.entries(FILES))
    await assert.rejects(parseModel(bytes.subarray(0, -3), { name }), /truncated/, name);
  for (const bytes of [Buffer.from(splatSpz([SPLAT])), spz4()]) {
    bytes.writeUInt32LE(9e6, 8);
    await assert.rejects(parseModel(bytes), /does not hold the 9,000,000 splats/);
    bytes.writeUInt32LE(4e9, 8);
    await assert.rejects(parseModel(bytes), /limit of 10 million/);
  }
});

test('a splat that is not a number is left out, with a warning', async () => {
  const { splats, warnings } = await parseModel(splatPly([{ ...SPLAT, scale: [NaN, 1, 1] }, SPLAT]));
  assert.equal(splats.count, 1);
  assert.match(warnings[0], /leaves out 1 splat/);
});

test('the sort is exact beside a far stray', () => {
  const depths = [0.00002, -1e9, 0.00001, -0.5, 7, 0];
  const positions = Float32Array.from(depths.flatMap((depth) => [1, 2, depth]));
  assert.deepEqual([...sortSplats(positions, [0, 0, 1])], [1, 3, 5, 2, 0, 4]);
});
