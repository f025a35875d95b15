import { gzipSync } from 'node:zlib';
import { niftiFile } from './nifti-file.js';

const SIZE = [72, 88, 72];
const SPACING = 2.2;

/** Each is a centre, three radii and a value, in millimetres. A later one lies over the earlier. */
const ORGANS = [
  [[0, 0, 0], [70, 88, 68], 60],
  [[0, 0, 0], [66, 84, 64], 235],
  [[0, 0, 0], [61, 79, 59], 40],
  [[-27, 0, 4], [29, 68, 48], 110],
  [[27, 0, 4], [29, 68, 48], 110],
  [[-26, 0, 6], [20, 54, 35], 150],
  [[26, 0, 6], [20, 54, 35], 150],
  [[-14, 2, 6], [6, 30, 11], 35],
  [[14, 2, 6], [6, 30, 11], 35],
  [[0, -42, -34], [32, 20, 15], 130],
  // Only the right side has this, which shows whether a picture is mirrored.
  [[32, 28, 16], [11, 13, 11], 205],
];

/** A head made of ellipsoids, with rims as soft as a scanner leaves them. */
export function phantom() {
  const origin = SIZE.map((side) => ((1 - side) * SPACING) / 2);
  const voxels = new Uint8Array(SIZE[0] * SIZE[1] * SIZE[2]).map((_, at) => {
    const indices = [at % SIZE[0], Math.floor(at / SIZE[0]) % SIZE[1], Math.floor(at / SIZE[0] / SIZE[1])];
    const point = indices.map((index, axis) => origin[axis] + index * SPACING);
    const value = ORGANS.reduce((under, [centre, radii, own]) => {
      const scaled = point.map((part, axis) => (part - centre[axis]) / radii[axis]);
      const reach = Math.hypot(...scaled);
      const beyond = ((reach - 1) * reach) / Math.hypot(...scaled.map((part, axis) => part / radii[axis]));
      const within = Math.min(Math.max(0.5 - beyond / (2.2 * SPACING), 0), 1);
      return under + (own - under) * within * within * (3 - 2 * within);
    }, 0);
    return Math.round(value);
  });
  const rows = origin.map((start, row) => [...[0, 1, 2].map((axis) => (axis === row ? SPACING : 0)), start]);
  return gzipSync(niftiFile({ size: SIZE, voxels, rows }), { level: 9 });
}
