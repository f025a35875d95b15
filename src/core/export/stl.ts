import { emptyBounds } from '../geometry/bounds.js';
import { originFor, sizeOf } from '../geometry/origin.js';
import { transformPoints } from '../geometry/transform.js';
import type { Vec3 } from '../geometry/types.js';
import { isMirroring, type Mat4 } from '../math.js';
import type { ExportedNode, ExportedPart, ExportedScene } from './exported.js';

/** A gigabyte. */
const MAX_TRIANGLES = 20_000_000;
const [HEADER_BYTES, FACET_BYTES] = [80, 50];
/** The faces of a closed surface cancel, to within this fraction of their area. */
const CLOSED = 1e-4;
/** The most that rounding to 32 bits may move a vertex, as a fraction of the scene's size. */
const TOLERATED_ERROR = 1e-6;

const facesOf = ({ parts }: ExportedNode): ExportedPart[] => parts.filter(({ primitive }) => primitive === 'triangles');

/** Calls `visit` with the nine coordinates of each triangle, wound as in its mesh, and its normal times twice its area. */
function eachTriangle(nodes: ExportedNode[], visit: (corners: Float64Array, normal: Float64Array) => void): void {
  const [corners, normal] = [new Float64Array(9), new Float64Array(3)];
  const visitPart = ({ indices, streams: { positions } }: ExportedPart, matrix: Mat4): void => {
    const order = isMirroring(matrix) ? [0, 2, 1] : [0, 1, 2];
    for (let first = 0; first < indices.length; first += 3) {
      for (let at = 0; at < 9; at++) corners[at] = positions[indices[first + order[(at / 3) | 0]] * 3 + (at % 3)];
      transformPoints(matrix, corners, corners);
      for (let axis = 0; axis < 3; axis++) {
        const [b, c] = [(axis + 1) % 3, (axis + 2) % 3];
        normal[axis] =
          (corners[3 + b] - corners[b]) * (corners[6 + c] - corners[c]) -
          (corners[3 + c] - corners[c]) * (corners[6 + b] - corners[b]);
      }
      if (Number.isFinite(normal[0] + normal[1] + normal[2])) visit(corners, normal);
    }
  };
  for (const node of nodes) for (const part of facesOf(node)) visitPart(part, node.matrix!);
}

/** Whether a closed surface faces its own inside, as a plot may. It is asked of a whole tag, since a cavity does so too. */
function isInsideOut(nodes: ExportedNode[]): boolean {
  const gap = [0, 0, 0];
  let [area, volume] = [0, 0];
  let from: Float64Array | undefined;
  eachTriangle(nodes, (corners, normal) => {
    from ??= corners.slice(0, 3);
    for (let axis = 0; axis < 3; axis++) {
      gap[axis] += normal[axis];
      volume += normal[axis] * (corners[axis] - from[axis]);
      area += Math.abs(normal[axis]);
    }
  });
  return volume < 0 && Math.hypot(...gap) <= CLOSED * area;
}

/** A round point near the middle of a scene that lies so far out that 32-bit coordinates would deform it. */
function farOrigin(nodes: ExportedNode[]): Vec3 | undefined {
  const bounds = emptyBounds();
  const { min, max } = bounds;
  let error = 0;
  eachTriangle(nodes, (corners) => {
    for (let at = 0; at < 9; at++) {
      const value = corners[at];
      if (value < min[at % 3]) min[at % 3] = value;
      if (value > max[at % 3]) max[at % 3] = value;
      error = Math.max(error, Math.abs(Math.fround(value) - value));
    }
  });
  const [size, middle] = [sizeOf(bounds), originFor(bounds)];
  if (!(size > 0) || error <= size * TOLERATED_ERROR || !middle.some(Boolean)) return undefined;
  const step = 10 ** Math.floor(Math.log10(size));
  return middle.map((value) => Number((Math.round(value / step) * step).toPrecision(15))) as Vec3;
}

/**
 * The triangles of a scene as binary STL, each anticlockwise as seen from outside. `origin` is set if the scene had to
 * be moved, and is what was subtracted from every vertex.
 */
export function writeStl(scene: ExportedScene): { bytes: Uint8Array; origin?: Vec3 } {
  const most = scene
    .flatMap((nodes) => nodes.flatMap(facesOf))
    .reduce((sum, { indices }) => sum + indices.length / 3, 0);
  if (!most) throw new Error('The scene has no triangles to write as STL.');
  if (most > MAX_TRIANGLES)
    throw new RangeError(`The scene has ${most} triangles, and at most ${MAX_TRIANGLES} can be written as STL.`);
  const bytes = new Uint8Array(HEADER_BYTES + 4 + most * FACET_BYTES);
  const view = new DataView(bytes.buffer);
  const origin = farOrigin(scene.flat());
  const shift = origin ?? [0, 0, 0];
  const header = origin ? `meshlight, origin ${origin.join(' ')}` : 'meshlight';
  bytes.set(new TextEncoder().encode(header).subarray(0, HEADER_BYTES));
  let count = 0;
  for (const nodes of scene) {
    const [sign, order] = isInsideOut(nodes) ? [-1, [0, 6, 3]] : [1, [0, 3, 6]];
    eachTriangle(nodes, (corners, normal) => {
      const start = HEADER_BYTES + 4 + count++ * FACET_BYTES;
      const scale = sign / (Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2) || 1);
      for (let axis = 0; axis < 3; axis++) {
        view.setFloat32(start + axis * 4, normal[axis] * scale, true);
        for (let corner = 0; corner < 3; corner++)
          view.setFloat32(start + 12 + corner * 12 + axis * 4, corners[order[corner] + axis] - shift[axis], true);
      }
    });
  }
  view.setUint32(HEADER_BYTES, count, true);
  return { bytes: bytes.subarray(0, HEADER_BYTES + 4 + count * FACET_BYTES), origin };
}
