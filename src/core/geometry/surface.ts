import { faceNormal } from './face-normal.js';
import { isZero, normalize } from './unit-vectors.js';

/** Triangles over welded vertices. A place is the first vertex at a position; a corner is an offset into `places`. */
export interface Surface {
  positions: Float32Array;
  /** The place of each corner, three a triangle. */
  places: Uint32Array;
  /** Three a triangle: of unit length, or zero where it has no area. */
  faceNormals: Float32Array;
  /** Three a place: the mean of the faces round it, of unit length or zero. */
  placeNormals: Float32Array;
  /** The fraction of the area that lies in runs of three or more triangles in one plane. */
  flatFraction: number;
}

const SAME_PLANE = Math.cos(0.001);

/** `Math.atan2` for y > 0, to 0.002 and several times faster. */
function angleOf(y: number, x: number): number {
  const size = Math.abs(x);
  const ratio = (size - y) / (size + y);
  const square = ratio * ratio;
  const fromRightAngle = Math.PI / 4 + ratio * (Math.PI / 4 + (1 - square) * (0.2105 - 0.079 * square));
  return Math.PI / 2 + (2 * Number(x < 0) - 1) * fromRightAngle;
}

/**
 * A face counts by its area, which keeps a large flat face flat beside a small fillet, and by its angle at the
 * corner, which makes the result the same however a quad was cut in two.
 */
export function cornerWeight({ positions: p, places }: Surface, corner: number): number {
  const first = corner - (corner % 3);
  const a = places[corner] * 3;
  const b = places[first + ((corner + 1) % 3)] * 3;
  const c = places[first + ((corner + 2) % 3)] * 3;
  const { x: nx, y: ny, z: nz, abDotAc } = faceNormal(p, a, b, c);
  const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
  return area * angleOf(area, abDotAc);
}

/** Weighs as `cornerWeight` does, but a whole triangle at a time. */
export function measureFaces(p: Float32Array, places: Uint32Array): Surface {
  const faceNormals = new Float32Array(places.length);
  const sums = new Float32Array(p.length);
  const flatFraction = sumFaces(p, places, faceNormals, sums);
  normalize(sums);
  return { positions: p, places, faceNormals, placeNormals: sums, flatFraction };
}

function sumFaces(p: Float32Array, places: Uint32Array, faceNormals: Float32Array, sums: Float32Array): number {
  let totalArea = 0;
  let flatArea = 0;
  let flatRun = 0;
  let lastX = 0;
  let lastY = 0;
  let lastZ = 0;
  for (let i = 0; i < places.length; i += 3) {
    const a = places[i] * 3;
    const b = places[i + 1] * 3;
    const c = places[i + 2] * 3;
    const { x: nx, y: ny, z: nz, abDotAc, abDotAb } = faceNormal(p, a, b, c);
    const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
    if (!(area > 0 && area < Infinity)) continue;

    const scale = 1 / area;
    flatRun = (nx * lastX + ny * lastY + nz * lastZ) * scale > SAME_PLANE ? flatRun + 1 : 0;
    totalArea += area;
    if (flatRun > 1) flatArea += area;
    faceNormals[i] = lastX = nx * scale;
    faceNormals[i + 1] = lastY = ny * scale;
    faceNormals[i + 2] = lastZ = nz * scale;

    const angleA = angleOf(area, abDotAc);
    const angleB = angleOf(area, abDotAb - abDotAc);
    const angleC = Math.abs(Math.PI - angleA - angleB);
    sums[a] += nx * angleA;
    sums[a + 1] += ny * angleA;
    sums[a + 2] += nz * angleA;
    sums[b] += nx * angleB;
    sums[b + 1] += ny * angleB;
    sums[b + 2] += nz * angleB;
    sums[c] += nx * angleC;
    sums[c + 1] += ny * angleC;
    sums[c + 2] += nz * angleC;
  }
  return flatArea / (totalArea || 1);
}

/**
 * Marks the places that may lie on a sharp edge, or gives nothing if there are none. Faces within half the angle of
 * their mean are within the angle of each other, and that settles most places without a look at their edges.
 */
export function findBentPlaces(
  { places, faceNormals, placeNormals }: Surface,
  degrees: number,
): Uint8Array | undefined {
  const bent = new Uint8Array(placeNormals.length / 3);
  const limit = Math.cos((degrees * Math.PI) / 360);
  let found = false;
  for (let first = 0; first < places.length; first += 3) {
    const x = faceNormals[first];
    const y = faceNormals[first + 1];
    const z = faceNormals[first + 2];
    for (let corner = first; corner < first + 3; corner++) {
      const at = places[corner] * 3;
      if (x * placeNormals[at] + y * placeNormals[at + 1] + z * placeNormals[at + 2] > limit) continue;
      // A face with no area is harmless, unless it leaves its place with no normal at all.
      if (x === 0 && y === 0 && z === 0 && !isZero(placeNormals, at)) continue;
      bent[places[corner]] = 1;
      found = true;
    }
  }
  return found ? bent : undefined;
}
