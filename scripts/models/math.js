export const TAU = 2 * Math.PI;

export const add = (...vectors) => vectors.reduce((sum, vector) => sum.map((value, i) => value + vector[i]));
export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const scale = (vector, factor) => vector.map((value) => value * factor);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const normalize = (vector) => scale(vector, 1 / Math.hypot(...vector));
export const mix = (a, b, fraction) => a.map((value, i) => value + (b[i] - value) * fraction);
export const faceNormal = ([a, b, c]) => normalize(cross(subtract(b, a), subtract(c, a)));
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function smoothstep(from, to, value) {
  const fraction = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return fraction * fraction * (3 - 2 * fraction);
}

/** Numbers for a text format, with no needless digits. */
export const print = (numbers, digits) => numbers.map((value) => Number(value.toFixed(digits))).join(' ');

/** The quads between two closed rings. They face outwards if the rings run anticlockwise about the way between them. */
export const band = (from, to) =>
  from.map((point, i) => [point, from[(i + 1) % from.length], to[(i + 1) % to.length], to[i]]);
