import type { Vec3 } from '../geometry/types.js';

const BUCKETS = 2 ** 16;

/** The numbers of the points, farthest first. A radix sort of whole floats, so that far strays cost no precision. */
export function sortSplats(positions: Float32Array, [x, y, z]: Vec3): Uint32Array {
  const count = positions.length / 3;
  const nearness = new Float32Array(count);
  const keys = new Uint32Array(nearness.buffer);
  const [low, high] = [new Uint32Array(BUCKETS + 1), new Uint32Array(BUCKETS + 1)];
  for (let i = 0; i < count; i++) {
    nearness[i] = positions[i * 3] * x + positions[i * 3 + 1] * y + positions[i * 3 + 2] * z;
    // With these bits flipped, floats are in the order of whole numbers.
    keys[i] ^= (keys[i] >> 31) | 0x80000000;
    low[(keys[i] & 0xffff) + 1]++;
    high[(keys[i] >>> 16) + 1]++;
  }
  for (let bucket = 1; bucket < BUCKETS; bucket++) {
    low[bucket] += low[bucket - 1];
    high[bucket] += high[bucket - 1];
  }
  const [halfway, order] = [new Uint32Array(count), new Uint32Array(count)];
  for (let i = 0; i < count; i++) halfway[low[keys[i] & 0xffff]++] = i;
  for (let i = 0; i < count; i++) order[high[keys[halfway[i]] >>> 16]++] = halfway[i];
  return order;
}
