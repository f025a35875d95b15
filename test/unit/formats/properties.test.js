import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { assertClose, atCorners, read } from './helpers.js';
import { binaryPly, binaryStl, Gltf, obj, textPly, textStl } from './writers.js';

const SETTINGS = { seed: 20261225, numRuns: 150 };

const coordinate = fc.integer({ min: -64000, max: 64000 }).map((value) => value / 64);
const meshes = fc
  .array(fc.tuple(coordinate, coordinate, coordinate), { minLength: 3, maxLength: 20 })
  .chain((vertices) => {
    const index = fc.nat(vertices.length - 1);
    return fc.record({
      vertices: fc.constant(vertices),
      triangles: fc.array(fc.tuple(index, index, index), { minLength: 1, maxLength: 30 }),
    });
  });
const end = fc.constantFrom('\n', '\r\n', '\r');
const spellings = fc.record({
  end: fc.oneof(end, fc.constantFrom(' \n\n', '\t\r\n  ')),
  gap: fc.constantFrom(' ', '\t', '   ', ' \t'),
  start: fc.constantFrom('', '\ufeff', '\n'),
  last: fc.constantFrom('', '\n', '\r\n\r\n', '\n\x1a', '\n\0\0\0'),
  keyword: fc.constantFrom(
    (word) => word,
    (word) => word.toUpperCase(),
  ),
  relative: fc.boolean(),
  number: fc.constantFrom(
    String,
    (value) => value.toFixed(20),
    (value) => value.toExponential(12).toUpperCase(),
    (value) => value.toExponential(12).replace('e', 'D'),
    (value) => value.toFixed(6).replace('.', ','),
    (value) => (value < 0 ? '' : '+') + value,
    (value) => String(value).replace(/^(-?)0\./, '$1.'),
  ),
});
const plyLayouts = fc.record({
  end,
  bigEndian: fc.boolean(),
  coordinate: fc.constantFrom('float', 'double'),
  length: fc.constantFrom('uchar', 'char', 'ushort', 'int'),
  index: fc.constantFrom('int', 'uint', 'short', 'uchar', 'float'),
});
const formats = {
  OBJ: [obj, spellings],
  'text STL': [textStl, spellings],
  'binary STL': [
    binaryStl,
    fc.record({ header: fc.constantFrom('', 'solid part', 'solid a\nfacet normal', '{', '<b>') }),
  ],
  'text PLY': [textPly, spellings],
  'binary PLY': [binaryPly, plyLayouts],
  glTF: [(mesh) => new Gltf(mesh).text(), fc.constant()],
  GLB: [(mesh) => new Gltf(mesh).glb(), fc.constant()],
};

const damages = fc.record({
  cut: fc.option(fc.nat(), { freq: 2 }),
  changes: fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0919 -\n/\\e.')))), {
    maxLength: 4,
  }),
});

async function readDamaged(sound, { cut, changes }) {
  const bytes = Buffer.from(sound);
  for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
  try {
    await read(bytes.subarray(0, cut === null ? undefined : cut % bytes.length));
  } catch (error) {
    // Only a fault of the file as a whole has no place.
    const located = /^model, (line \d+|byte \d+|header|at [^:]+): /;
    const whole = /^model: (it is|its JSON text is damaged|the model is empty|nothing can be shown)/;
    assert.ok(located.test(error.message) || whole.test(error.message), error.stack);
    assert.ok(error.message.length < 300);
  }
}

for (const [name, [write, options]] of Object.entries(formats)) {
  test(`${name}: a random mesh in any spelling reads back`, () =>
    fc.assert(
      fc.asyncProperty(meshes, options, async (mesh, spelling) => {
        const data = await read(write(mesh, spelling));
        const corners = atCorners(data, 'positions').flatMap((corner) =>
          corner.map((value, axis) => value + data.origin[axis]),
        );
        assertClose(
          corners,
          mesh.triangles.flat().flatMap((index) => mesh.vertices[index]),
          0,
        );
        assert.deepEqual(data.warnings, []);
      }),
      SETTINGS,
    ));

  test(`${name}: cut or corrupted, it gives a sound mesh or a located error`, () =>
    fc.assert(
      fc.asyncProperty(meshes, options, damages, (mesh, spelling, damage) =>
        readDamaged(write(mesh, spelling), damage),
      ),
      { ...SETTINGS, numRuns: 500 },
    ));
}

for (const name of ['draco', 'meshopt', 'textured']) {
  const sound = readFileSync(`test/fixtures/gltf/${name}.glb`);
  test(`${name}.glb: cut or corrupted, it gives a sound mesh or a located error`, () =>
    fc.assert(
      fc.asyncProperty(damages, (damage) => readDamaged(sound, damage)),
      SETTINGS,
    ));
}

test('a polygon that is not convex keeps its area and its side, whichever corner it starts from', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 40 }),
      fc.nat(2),
      fc.boolean(),
      async (radii, axis, reverse) => {
        const step = (2 * Math.PI) / radii.length;
        const area = radii.reduce((sum, radius, i) => sum + (radius * radii.at(i - 1) * Math.sin(step)) / 2, 0);
        const turned = (vector) => vector.map((_, i) => vector[(i + axis) % 3]);
        const vertices = radii.map((radius, i) =>
          turned([radius * Math.cos(i * step), radius * Math.sin(i * step), 1]),
        );
        const mesh = { vertices, triangles: [reverse ? [...radii.keys()].reverse() : [...radii.keys()]] };
        for (const write of [obj, textPly, textStl]) {
          const { measured } = await read(write(mesh));
          assertClose(
            [measured.triangles, measured.area, measured.volume],
            [radii.length - 2, area, (reverse ? -area : area) / 3],
            1e-3,
          );
        }
      },
    ),
    SETTINGS,
  ));
