// Column-major 4 × 4 matrices in double precision. Any of them may be flattened by a zero scale.

export function blend(out: Float64Array, from: Float64Array, to: Float64Array, fraction: number): void {
  for (let i = 0; i < out.length; i++) out[i] = from[i] + (to[i] - from[i]) * fraction;
}

/** The ellipsoid that a matrix makes of the unit sphere. */
export class PrincipalAxes {
  readonly radii = new Float64Array(3);
  /** Three unit vectors at right angles, one a radius. */
  readonly directions = new Float64Array(9);
  readonly #rows = new Float64Array(9);

  /** One-sided Jacobi: turns the matrix's rows in pairs until they are at right angles. */
  measure(matrix: Float64Array): void {
    const { directions, radii } = this;
    const rows = this.#rows;
    for (let i = 0; i < 9; i++) {
      rows[i] = matrix[(i % 3) * 4 + Math.floor(i / 3)];
      directions[i] = i % 4 === 0 ? 1 : 0;
    }
    for (let turn = 0; turn < 18; turn++) {
      const a = (turn % 3) * 3;
      const b = (a + 3) % 9;
      const aa = dot(rows, a, a);
      const bb = dot(rows, b, b);
      const ab = dot(rows, a, b);
      if (ab * ab <= 1e-28 * aa * bb) continue;
      const angle = Math.atan2(2 * ab, aa - bb) / 2;
      rotate(rows, a, b, angle);
      rotate(directions, a, b, angle);
    }
    for (let axis = 0; axis < 3; axis++) radii[axis] = Math.sqrt(dot(rows, axis * 3, axis * 3));
  }

  /** The inverse of the matrix last measured. What a zero scale has flattened maps to zero. */
  invert(out: Float64Array, matrix: Float64Array): void {
    const { directions, radii } = this;
    const rows = this.#rows;
    const flat = Math.max(radii[0], radii[1], radii[2]) * 1e-7;
    out.fill(0);
    for (let axis = 0; axis < 3; axis++) {
      if (radii[axis] <= flat) continue;
      const weight = 1 / (radii[axis] * radii[axis]);
      for (let column = 0; column < 3; column++) {
        for (let row = 0; row < 3; row++) {
          out[column * 4 + row] += rows[axis * 3 + row] * directions[axis * 3 + column] * weight;
        }
      }
    }
    for (let row = 0; row < 3; row++) {
      out[12 + row] = -(out[row] * matrix[12] + out[4 + row] * matrix[13] + out[8 + row] * matrix[14]);
    }
    out[15] = 1;
  }
}

function dot(vectors: Float64Array, a: number, b: number): number {
  return vectors[a] * vectors[b] + vectors[a + 1] * vectors[b + 1] + vectors[a + 2] * vectors[b + 2];
}

function rotate(vectors: Float64Array, a: number, b: number, angle: number): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  for (let i = 0; i < 3; i++) {
    const first = vectors[a + i];
    vectors[a + i] = cos * first + sin * vectors[b + i];
    vectors[b + i] = cos * vectors[b + i] - sin * first;
  }
}
