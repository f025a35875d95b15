import { TAU, times } from './math.js';
import { Model } from './model.js';

/** A crystal of 16 triangles, 1 long on y. */
export function shard() {
  const ring = (radius, y, turn) =>
    times(4, (i) => {
      const angle = (i / 4 + turn) * TAU;
      return [radius * Math.sin(angle), y + 0.03 * Math.sin(angle + 1), 0.8 * radius * Math.cos(angle)];
    });
  const lower = ring(0.15, -0.24, 0);
  const upper = ring(0.21, 0.2, 0.125);
  const model = new Model();
  lower.forEach((point, i) => {
    const next = (i + 1) % 4;
    model.add(
      'crystal',
      [[-0.02, -0.5, 0], lower[next], point],
      [point, lower[next], upper[i]],
      [lower[next], upper[next], upper[i]],
      [upper[i], upper[next], [0.03, 0.5, 0.01]],
    );
  });
  return model;
}
