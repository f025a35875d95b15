const MOST_STEPS = 2 ** 16;

/** The places of these numbers, from the least to the greatest. A counting sort, so very close ones keep their order. */
export function risingOrder(values: Float32Array): Uint32Array {
  let [least, greatest] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  const count = Math.min(256 + 4 * values.length, MOST_STEPS);
  const scale = (count - 1) / (greatest - least);
  const steps = new Uint16Array(values.length);
  const starts = new Uint32Array(count + 1);
  for (let i = 0; i < values.length; i++) {
    steps[i] = (values[i] - least) * scale;
    starts[steps[i] + 1]++;
  }
  for (let step = 1; step < count; step++) starts[step] += starts[step - 1];
  const order = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) order[starts[steps[i]]++] = i;
  return order;
}
