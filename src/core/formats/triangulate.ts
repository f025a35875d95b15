import earcut from 'earcut';

export type Coordinates = Float32Array | Float64Array;

/**
 * A polygon of `size` corners was written as a fan at `start`. Where it is concave so that the fan folds over itself,
 * this writes as many triangles that do cover it.
 */
export function repairFan(indices: Uint32Array, start: number, size: number, p: Coordinates): void {
  const end = start + (size - 2) * 3;
  const hub = indices[start] * 3;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  let folded = false;
  for (let i = start; i < end; i += 3) {
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const ux = p[b] - p[hub];
    const uy = p[b + 1] - p[hub + 1];
    const uz = p[b + 2] - p[hub + 2];
    const vx = p[c] - p[hub];
    const vy = p[c + 1] - p[hub + 1];
    const vz = p[c + 2] - p[hub + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    if (nx * sumX + ny * sumY + nz * sumZ < 0) folded = true;
    sumX += nx;
    sumY += ny;
    sumZ += nz;
  }
  if (!folded || !Number.isFinite(sumX + sumY + sumZ)) return;

  const corners = [indices[start], indices[start + 1]];
  for (let i = start + 2; i < end; i += 3) corners.push(indices[i]);
  // A folded quad needs only its other diagonal.
  const triangles = size === 4 ? [1, 2, 3, 1, 3, 0] : cutEars(corners, p, [sumX, sumY, sumZ]);
  for (let i = 0; i < end - start; i++) indices[start + i] = corners[triangles[i] ?? 0];
}

/** Triangles as offsets into `corners`, wound as the polygon is. */
function cutEars(corners: number[], p: Coordinates, normal: number[]): number[] {
  const sizes = normal.map(Math.abs);
  const across = sizes.indexOf(Math.max(...sizes));
  // Seen from the side that the normal points to, the outline runs anticlockwise, as earcut's triangles do.
  const u = (across + (normal[across] > 0 ? 1 : 2)) % 3;
  const v = 3 - across - u;
  const outline = new Float64Array(corners.length * 2);
  corners.forEach((vertex, i) => {
    outline[i * 2] = p[vertex * 3 + u] - p[corners[0] * 3 + u];
    outline[i * 2 + 1] = p[vertex * 3 + v] - p[corners[0] * 3 + v];
  });
  const triangles = earcut(outline);
  return triangles.concat(sliversForSkipped(triangles, corners.length));
}

/** Earcut skips corners on a straight stretch. Neighbouring faces still end there, so slivers keep the mesh closed. */
function sliversForSkipped(triangles: number[], size: number): number[] {
  const used = new Uint8Array(size);
  for (const corner of triangles) used[corner] = 1;
  const slivers: number[] = [];
  let anchor = used.indexOf(1);
  for (let step = 1, first = anchor; first >= 0 && step < size; step++) {
    const corner = (first + step) % size;
    if (used[corner]) anchor = corner;
    else slivers.push(anchor, corner, (corner + 1) % size);
  }
  return slivers;
}
