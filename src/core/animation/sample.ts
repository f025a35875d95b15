import type { Keys } from '../geometry/rig.js';

/** The last key that is not after `time`, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Turns `from` a fraction of the shorter way to `to`. gl-matrix's would add its modules to every page's first chunk. */
function slerp(from: number[], to: Float32Array, fraction: number): void {
  const cosine = from.reduce((sum, part, i) => sum + part * to[i], 0);
  const angle = Math.acos(Math.min(Math.abs(cosine), 1));
  const weigh = (t: number): number => (angle > 1e-6 ? Math.sin(angle * t) / Math.sin(angle) : t);
  const [own, other] = [weigh(1 - fraction), weigh(fraction) * (cosine < 0 ? -1 : 1)];
  for (let i = 0; i < 4; i++) from[i] = own * from[i] + other * to[i];
}

/** A clock that stops at a clip's end shows its last pose, not its first. Keys are 32-bit numbers. */
export const timeInLoop = (clock: number, duration: number): number =>
  Math.fround(clock) === duration ? duration : duration && clock - Math.floor(clock / duration) * duration;

/** A track's value, by glTF's rules. Before the first key and after the last, it keeps theirs. */
export function sample(
  { path, interpolation, times, values, period }: Keys & { path: unknown },
  clock: number,
): number[] {
  const time = period === undefined ? clock : timeInLoop(clock, period);
  const isSpline = interpolation === 'CUBICSPLINE';
  const stride = values.length / times.length;
  const size = isSpline ? stride / 3 : stride;
  const key = keyAt(times, time);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const from = key * stride + (isSpline ? size : 0);
  const to = from + stride;
  const result: number[] = [];
  for (let i = 0; i < size; i++) result[i] = values[from + i];

  if (t > 0 && isSpline) {
    const fraction = t * t * (3 - 2 * t);
    const [leaving, arriving] = [span * t * (1 - t) ** 2, span * t * t * (t - 1)];
    for (let i = 0; i < size; i++) {
      const tangents = leaving * values[from + size + i] + arriving * values[to - size + i];
      result[i] += fraction * (values[to + i] - result[i]) + tangents;
    }
  } else if (t > 0 && interpolation === 'LINEAR') {
    if (path === 'rotation') slerp(result, values.subarray(to), t);
    else for (let i = 0; i < size; i++) result[i] += t * (values[to + i] - result[i]);
  }
  const length = path === 'rotation' && Math.hypot(...result);
  return length ? result.map((part) => part / length) : result;
}
