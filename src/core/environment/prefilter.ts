import type { Vec3 } from '../geometry/types.js';
import { directionOf, LEVELS, sideOf } from './atlas.js';
import { addSample, directionAt, resized, type Sky } from './sky.js';

/** Numbers for each cell: its direction, its solid angle, and its light (radiance times solid angle) in RGB. */
const CELL = 7;
/** A cell counts as one point once it is smaller than this fraction of its distance, or of the lobe's width. */
const OPENING = 0.42;
const COARSEST_WIDTH = 16;

interface Grid {
  width: number;
  cells: Float32Array;
}

function finestGrid({ width, height, rgb }: Sky): Grid {
  const cells = new Float32Array(width * height * CELL);
  for (let y = 0, pixel = 0; y < height; y++) {
    const area = (Math.cos((y / height) * Math.PI) - Math.cos(((y + 1) / height) * Math.PI)) / (2 * width);
    for (let x = 0; x < width; x++, pixel++) {
      cells.set(directionAt((x + 0.5) / width, (y + 0.5) / height), pixel * CELL);
      cells[pixel * CELL + 3] = area;
      for (let channel = 0; channel < 3; channel++) cells[pixel * CELL + 4 + channel] = rgb[pixel * 3 + channel] * area;
    }
  }
  return { width, cells };
}

/** A cell points to the centre of its light, so that a sun stays where it is. */
function halved({ width, cells: fine }: Grid): Grid {
  const cells = new Float32Array(fine.length / 4);
  for (let cell = 0, from = 0; from < fine.length; cell++, from += CELL) {
    const to = ((Math.floor(cell / width) >> 1) * (width / 2) + ((cell % width) >> 1)) * CELL;
    const weight = fine[from + 4] + fine[from + 5] + fine[from + 6] + 1e-6 * fine[from + 3];
    for (let i = 0; i < CELL; i++) cells[to + i] += fine[from + i] * (i < 3 ? weight : 1);
  }
  for (let at = 0; at < cells.length; at += CELL) {
    const length = Math.hypot(cells[at], cells[at + 1], cells[at + 2]);
    for (let axis = 0; axis < 3; axis++) cells[at + axis] /= length;
  }
  return { width: width / 2, cells };
}

/** The sky under a GGX lobe seen head on. Far cells count as one, so there is neither noise nor a sum over all pixels. */
function blur(grids: Grid[], [x, y, z]: Vec3, alpha: number, to: Float32Array, at: number): void {
  const alpha2 = alpha * alpha;
  const sum = new Float64Array(4);
  const visit = (depth: number, column: number, row: number): void => {
    const { width, cells } = grids[depth];
    const from = (row * width + column) * CELL;
    const cosine = x * cells[from] + y * cells[from + 1] + z * cells[from + 2];
    const reach = (2 * Math.PI) / width / OPENING;
    if (depth && reach * reach > 2 - 2 * cosine + 4 * alpha2) {
      for (let child = 0; child < 4; child++) visit(depth - 1, column * 2 + (child & 1), row * 2 + (child >> 1));
    } else if (cosine > 0) {
      const spread = ((1 + cosine) / 2) * (alpha2 - 1) + 1;
      const weight = cosine / (spread * spread);
      for (let i = 0; i < 4; i++) sum[i] += weight * cells[from + 3 + i];
    }
  };
  const { width } = grids.at(-1)!;
  for (let cell = 0; cell < (width * width) / 2; cell++)
    visit(grids.length - 1, cell % width, Math.floor(cell / width));
  for (let channel = 0; channel < 3; channel++) to[at + channel] = sum[channel + 1] / sum[0];
}

/** The squares of an atlas in linear RGB, and the sky's mean radiance in its brightest channel. */
export function prefilter(source: Sky, sharpest: number): { levels: Float32Array[]; mean: number } {
  const width = 2 ** Math.round(Math.log2(Math.max(Math.min(source.width, 2.5 * sharpest), 128)));
  const sky = resized(source, width, width / 2);
  const grids = [finestGrid(sky)];
  while (grids.at(-1)!.width > COARSEST_WIDTH) grids.push(halved(grids.at(-1)!));
  // The widest lobes would show the coarsest cells as facets.
  const finer = grids.slice(0, -1);

  const levels = Array.from({ length: LEVELS }, (_, level) => {
    const side = sideOf(sharpest, level);
    const light = new Float32Array(side * side * 3);
    // A lobe narrower than a texel, of the atlas or of the sky, could miss a sun.
    const alpha = Math.max((level / (LEVELS - 1)) ** 2, 1.5 / side, 4 / width);
    for (let texel = 0; texel < side * side; texel++) {
      const direction = directionOf(texel, side);
      if (level) blur(level > 2 ? finer : grids, direction, alpha, light, texel * 3);
      else
        addSample(
          sky,
          Math.atan2(direction[2], direction[0]) / 2 / Math.PI + 0.5,
          Math.acos(direction[1]) / Math.PI,
          1,
          light,
          texel * 3,
        );
    }
    return light;
  });
  const { cells } = grids.at(-1)!;
  const total = (channel: number): number =>
    cells.reduce((sum, value, at) => sum + (at % CELL === channel ? value : 0), 0);
  return { levels, mean: Math.max(total(4), total(5), total(6)) };
}
