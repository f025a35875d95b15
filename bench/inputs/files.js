import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { root } from '../../scripts/lib/bundling.js';
import { ballGlb } from './ball.js';
import { WRITERS } from './formats.js';
import { groupedLines, matrixLines, tableLines } from './table.js';
import { torus } from './torus.js';
import { wormGlb } from './worm.js';

export const cache = join(root, '.cache/bench');

function* inBatches(pieces) {
  let batch = [];
  for (const piece of pieces) {
    if (batch.push(Buffer.from(piece)) < 4096) continue;
    yield Buffer.concat(batch);
    batch = [];
  }
  yield Buffer.concat(batch);
}

export async function generated(name, makePieces) {
  const path = join(cache, name);
  if (!existsSync(path)) {
    console.log(`Generating ${name}.`);
    mkdirSync(cache, { recursive: true });
    await pipeline(inBatches(await makePieces()), createWriteStream(`${path}.part`));
    renameSync(`${path}.part`, path);
  }
  return { path, url: `/cache/${name}` };
}

export async function torusFile(triangles, ending) {
  const shape = torus(triangles);
  const file = await generated(`torus-${triangles}.${ending}`, () => WRITERS[ending](shape));
  return { ...file, triangles: shape.faceCount };
}

export const ballFile = ({ textured }) =>
  generated(textured ? 'textured-ball.glb' : 'ball.glb', async () => [await ballGlb(textured)]);

export const wormFile = (joints) => generated(`worm-${joints}.glb`, async () => [await wormGlb(joints)]);

export const tableFile = (rows) => generated(`table-${rows}.csv`, () => tableLines(rows));
export const groupedFile = (rows) => generated(`grouped-${rows}.csv`, () => groupedLines(rows));
export const matrixFile = (side) => generated(`matrix-${side}.csv`, () => matrixLines(side));
