import { diagonalsOf } from '../core/geometry/diagonals.js';
import { forEachEdge } from '../core/geometry/edges.js';
import { weldByPosition } from '../core/geometry/weld.js';
import { oncePer } from '../core/identity.js';
import type { Drawable } from '../core/scene/drawables.js';
import type { Arrange } from './buffers.js';

/** A quad takes 128 bytes. Past this many, lines are the GPU's own, one pixel wide; normals are thinned out. */
export const MAX_QUADS = 1_000_000;

/** The two vertices of each line. A normal's line has the same vertex at both ends. */
export interface Segments {
  ends: Uint32Array;
  version: string;
}

function findEnds({ mesh, part, lines }: Drawable, weld: boolean): Uint32Array {
  const { data } = mesh;
  if (lines === 'part' || lines === 'guide')
    return new Uint32Array(data.indices.subarray(part!.start, part!.start + part!.count));
  if (lines === 'normals') {
    const every = Math.ceil(data.streams.positions.length / 3 / MAX_QUADS);
    return new Uint32Array(Math.floor(data.streams.positions.length / 3 / every) * 2).map(
      (_, index) => (index >> 1) * every,
    );
  }
  const parts = part ? [part] : data.parts;
  const ends = new Uint32Array(parts.reduce((sum, { count }) => sum + count * 2, 0));
  let length = 0;
  const add = (low: number, high: number): void => {
    ends[length++] = low;
    ends[length++] = high;
  };
  forEachEdge({ ...data, parts }, weld ? weldByPosition(data.streams.positions) : undefined, add, diagonalsOf(data));
  return ends.slice(0, length);
}

const segmentsOfMesh = oncePer(() => new Map<string, Segments & { shape: number }>());

/**
 * An edge on a seam is drawn once. That holds only while its vertices stay together, so not once the mesh has moved,
 * nor under a hook or a pose, which may pull them apart.
 */
export function segmentsOf(drawable: Drawable): Segments {
  const { mesh } = drawable;
  const known = segmentsOfMesh(mesh);
  const isRigid = !drawable.shape && !drawable.pose;
  const isRange = !mesh.data.parts.includes(drawable.part!);
  const name = `${drawable.lines} ${drawable.part?.start} ${isRange && drawable.part?.count} ${isRigid}`;
  const shape = known.get(name)?.shape ?? mesh.versionOf('positions');
  const weld = isRigid && shape === mesh.versionOf('positions');
  const version = `${mesh.versionOf('indices')} ${weld}`;
  if (known.get(name)?.version !== version) known.set(name, { ends: findEnds(drawable, weld), version, shape });
  return known.get(name)!;
}

/** Gives each of a line's four corners the values at one of its ends: `pattern` says which. */
export function toCorners(ends: Uint32Array, pattern: number[]): Arrange {
  return (numbers, width) => {
    const corners = new (numbers.constructor as Float32ArrayConstructor)(ends.length * 2 * width);
    for (let line = 0, at = 0; line < ends.length; line += 2) {
      for (let corner = 0; corner < 4; corner++) {
        const from = ends[line + pattern[corner]] * width;
        for (let i = 0; i < width; i++) corners[at++] = numbers[from + i];
      }
    }
    return corners;
  };
}
