/**
 * `count` of the numbers below `total`, in rising order: one from each of as many equal runs. Its place in the run is
 * scattered, since every nth point of a scanner's rows would make stripes.
 */
export function evenSubset(total: number, count: number): Uint32Array {
  const subset = new Uint32Array(count);
  for (let i = 0, seed = 1; i < count; i++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    const [start, end] = [Math.floor((i * total) / count), Math.floor(((i + 1) * total) / count)];
    subset[i] = start + Math.floor((seed / 2 ** 32) * (end - start));
  }
  return subset;
}
