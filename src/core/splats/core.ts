import { emptyBounds, middleOf } from '../geometry/bounds.js';
import { GAUSSIAN_TEXELS, type Splats } from '../geometry/splats.js';

const STRIDE = GAUSSIAN_TEXELS * 4;
const MOST_SAMPLES = 10_000;
/** The share of the splats, at each end of an axis, that has no say in where the object is. */
const TAIL = 0.05;
/** A splat is a stray beyond this fraction of the object's size from it. */
const MARGIN = 0.4;

/** The box round a capture's object. Training leaves stray splats far from it. */
export function coreOf(gaussians: Float32Array, count: number): Splats['core'] {
  const length = Math.min(count, MOST_SAMPLES);
  const sorted = (read: (at: number) => number): Float32Array =>
    Float32Array.from({ length }, (_, index) => read(Math.floor((index * count) / length) * STRIDE)).sort();
  const tail = Math.floor(length * TAIL);
  const axes = [0, 1, 2].map((axis) => sorted((at) => gaussians[at + axis]));
  const margin = MARGIN * Math.max(...axes.map((values) => values[length - 1 - tail] - values[tail]));
  const low = axes.map((values) => values[tail] - margin);
  const high = axes.map((values) => values[length - 1 - tail] + margin);
  const eachKept = (visit: (at: number) => void): void => {
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      let axis = 0;
      while (axis < 3 && gaussians[at + axis] >= low[axis] && gaussians[at + axis] <= high[axis]) axis++;
      if (axis === 3) visit(at);
    }
  };

  const { min, max } = emptyBounds();
  eachKept((at) => {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], gaussians[at + axis]);
      max[axis] = Math.max(max[axis], gaussians[at + axis]);
    }
  });
  const [x, y, z] = middleOf({ min, max });
  let farthest = 0;
  eachKept((at) => {
    const squared = (gaussians[at] - x) ** 2 + (gaussians[at + 1] - y) ** 2 + (gaussians[at + 2] - z) ** 2;
    farthest = Math.max(farthest, squared);
  });
  // A typical splat reaches this far beyond its centre.
  const reach = 2 * Math.sqrt(sorted((at) => gaussians[at + 4] + gaussians[at + 7] + gaussians[at + 9])[length >> 1]);
  for (let axis = 0; axis < 3; axis++) [min[axis], max[axis]] = [min[axis] - reach, max[axis] + reach];
  return { min, max, radius: Math.sqrt(farthest) + reach };
}
