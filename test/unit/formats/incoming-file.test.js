import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { IncomingFile } from '../../../src/core/formats/incoming-file.js';
import { readGeometry } from '../../../src/core/formats/read-geometry.js';
import { lathe } from './shapes.js';
import { binaryStl, obj } from './writers.js';

const CASES = 'test/fixtures/mesh-cases';
const VASE = lathe(12, [
  [1, 0],
  [2.125, 1],
  [0.5, 3],
]);
const HEAD = 140;

const outcomeOf = (bytes, headStart) =>
  readGeometry(bytes, { name: 'model', headStart }).catch((error) => error.message);

/** `sizes` are those of the pieces after the head, over and over. */
async function arrive(file, sizes, declared = file.length) {
  const incoming = await IncomingFile.open('model', new Uint8Array(file.subarray(0, HEAD)), declared);
  for (let at = HEAD, turn = 0; at < file.length; turn++)
    incoming.add(file.subarray(at, (at += sizes[turn % sizes.length])));
  return incoming;
}

async function assertSameInPieces(file, sizes, declared) {
  const { bytes, headStart } = await arrive(file, sizes, declared);
  assert.deepEqual(await outcomeOf(bytes, headStart), await outcomeOf(new Uint8Array(file)));
}

test('an OBJ and a binary STL are read while they arrive, and a packed file is not', async () => {
  const files = [obj(VASE), binaryStl(VASE), gzipSync(obj(VASE))];
  const incoming = await Promise.all(files.map((file) => arrive(file, [7])));
  assert.deepEqual(
    incoming.map(({ headStart }) => headStart?.format.name),
    ['OBJ', 'STL', undefined],
  );
});

test('every sample file gives the same model or message, wherever its pieces end', async () => {
  for (const folder of ['obj', 'stl', 'broken']) {
    for (const name of readdirSync(`${CASES}/${folder}`)) {
      const file = readFileSync(`${CASES}/${folder}/${name}`);
      for (const size of [1, 2, 3, 50, 1000]) await assertSameInPieces(file, [size]);
    }
  }
});

test('so does a file in any spelling, damaged or cut anywhere, whatever length its server declares', async () => {
  const spellings = [
    {},
    { end: '\r\n' },
    { end: '\r' },
    { gap: ' \\\n' },
    { gap: ' \\ \r\n', end: '\r\n' },
    { end: ' # a note \\\n' },
    { end: '\ng a \\\nb\nnonsense\n' },
    { relative: true, last: '' },
  ];
  const facesFirst = Buffer.from(String(obj(VASE)).split('\n').reverse().join('\n'));
  const files = [...spellings.map((spelling) => obj(VASE, spelling)), facesFirst, binaryStl(VASE)];
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('\0\n\r \\#/-9fv'), 255)), {
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...files),
      fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 }),
      damage,
      fc.oneof(fc.constant(0), fc.nat(200)),
      fc.constantFrom(1, 1, 0, 0.3, 5),
      (whole, sizes, changes, cut, fraction) => {
        const file = Buffer.from(whole.subarray(0, whole.length - cut));
        for (const [at, byte] of changes) file[at % file.length] = byte;
        return assertSameInPieces(file, sizes, Math.round(whole.length * fraction));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
