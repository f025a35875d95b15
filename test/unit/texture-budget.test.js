import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { sizeOfImage } from '../../src/load/image-size.ts';
import { inTurn, reductionFor, whyTooLarge } from '../../src/load/texture-budget.ts';

/** Only its header has that size. */
function png(width, height = width) {
  const bytes = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return { name: 'a.png', bytes };
}

test('an image’s size is read from its header', () => {
  const [bmp, tga] = [Buffer.alloc(54), Buffer.alloc(40)];
  bmp.write('BM');
  [40, 30_000, -20_000].forEach((number, index) => bmp.writeInt32LE(number, 14 + index * 4));
  tga[2] = 10;
  [30_000, 20_000].forEach((number, index) => tga.writeUInt16LE(number, 12 + index * 2));
  for (const bytes of [png(30_000, 20_000).bytes, bmp, tga]) {
    const { width, height } = sizeOfImage(bytes);
    assert.deepEqual([width, height], [30_000, 20_000]);
    assert.match(whyTooLarge({ bytes }), /30000 × 20000 pixels, and the limit/);
  }
  assert.equal(whyTooLarge(png(16_384)), undefined);
});

test('the textures of a model are scaled down together, or refused', () => {
  const reductions = [0, 2, 4, 8, 9, 32].map((count) => reductionFor(Array.from({ length: count }, () => png(8192))));
  assert.deepEqual(reductions, [1, 1, 2, 2, 4, 4]);
  assert.equal(reductionFor([png(20_000), png(64)]), 1);
  assert.throws(() => reductionFor(Array(33).fill(png(8192))), /more pixels than the limit/);
});

test('large images are decoded one at a time, also after a failure', async () => {
  const log = [];
  const decode = (name) => async () => {
    log.push(`start ${name}`);
    await new Promise(setImmediate);
    log.push(`end ${name}`);
    throw new Error(name);
  };
  await Promise.allSettled([inTurn(decode('a')), inTurn(decode('b'))]);
  assert.deepEqual(log, ['start a', 'end a', 'start b', 'end b']);
});
