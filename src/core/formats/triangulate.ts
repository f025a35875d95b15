import earcut from 'earcut';
import { faceNormal } from '../geometry/face-normal.js';
import { MAX_CONCAVE_CORNERS } from './limits.js';

export type Coordinates = Float32Array | Float64Array;

const UNSEEN_FRACTION = 1e-4;

/**
 * A polygon of `size` corners was written as a fan at `start`. Where it is concave so that the fan folds over itself,
 * this writes as many triangles that do cover it. Returns false if it is too large for that.
 */
export function repairFan(indices: Uint32Array, start: number, size: number, p: Coordinates): boolean {
  const end = start + (size - 2) * 3;
  const hub = indices[start] * 3;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  // How far the fan runs backwards, as an area times an area.
  let folded = 0;
  for (let i = start; i < end; i += 3) {
    const { x: nx, y: ny, z: nz } = faceNormal(p, hub, indices[i + 1] * 3, indices[i + 2] * 3);
    folded -= Math.min(nx * sumX + ny * sumY + nz * sumZ, 0);
    sumX += nx;
    sumY += ny;
    sumZ += nz;
  }
  if (!folded || !Number.isFinite(sumX + sumY + sumZ)) return true;
  // Rounded coordinates fold even a fine circle a little, and that does not show.
  if (size > MAX_CONCAVE_CORNERS) return folded < (sumX ** 2 + sumY ** 2 + sumZ ** 2) * UNSEEN_FRACTION;

  const corners = [indices[start], indices[start + 1]];
  for (let i = start + 2; i < end; i += 3) corners.push(indices[i]);
  // A folded quad needs only its other diagonal.
  const triangles = size === 4 ? [1, 2, 3, 1, 3, 0] : cutEars(corners, p, [sumX, sumY, sumZ]);
  for (let i = 0; i < end - start; i++) indices[start + i] = corners[triangles[i] ?? 0];
  return true;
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
