import { readFileSync } from 'node:fs';

const SIDE = 10;
/** Of a tile, in the file's steps of a centimetre. */
const WIDTH = 10_000;

export const SCAN_POINTS = 5_000_000;

/** A LAZ file of a hundred tiles. Each point of a chunk is measured from the one before, so the first moves them all. */
export function* scanPieces() {
  const tile = readFileSync(new URL('scan-tile.laz', import.meta.url));
  const start = tile.readUInt32LE(96) + 8;
  const end = start + (tile.readUInt32LE(start - 8) - start) / SIDE ** 2;
  for (const at of [179, 195]) tile.writeDoubleLE(tile.readDoubleLE(at) + ((SIDE - 1) * WIDTH) / 100, at);
  yield tile.subarray(0, start);
  for (let index = 0; index < SIDE ** 2; index++) {
    const chunk = Buffer.from(tile.subarray(start, end));
    chunk.writeInt32LE(chunk.readInt32LE(0) + (index % SIDE) * WIDTH, 0);
    chunk.writeInt32LE(chunk.readInt32LE(4) + Math.floor(index / SIDE) * WIDTH, 4);
    yield chunk;
  }
  yield tile.subarray(end);
}
