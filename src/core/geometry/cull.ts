import { oncePer } from '../identity.js';
import { CORNERS } from './topology.js';
import type { ModelMesh, Part } from './types.js';

/** Neighbours in a file are mostly neighbours in space, so a run of this many triangles or points has a small box. */
const RUN = 256;

type Vertices = Pick<ModelMesh, 'streams' | 'indices'>;
type Range = Pick<Part, 'primitive' | 'start' | 'count'>;

/** Some triangles or points. Their boxes are kept for as long as these two objects are. */
export type Cullable = [Vertices, Range];

/** Inside is where `ax + by + cz + d` is not negative. */
export type HalfSpace = [a: number, b: number, c: number, d: number];

function fillBox(boxes: Float32Array, at: number, { indices, streams }: Vertices, from: number, to: number): void {
  const { positions } = streams;
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = from; i < to; i++) {
      const value = positions[indices[i] * 3 + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    boxes[at + axis] = low;
    boxes[at + 3 + axis] = high;
  }
}

/** The least and the greatest corner of each run's box. */
const boxesOf = oncePer((data: Vertices) =>
  oncePer(({ primitive, start, count }: Range): Float32Array => {
    const length = RUN * CORNERS[primitive];
    const boxes = new Float32Array(Math.ceil(count / length) * 6);
    for (let from = 0, at = 0; from < count; from += length, at += 6)
      fillBox(boxes, at, data, start + from, start + Math.min(from + length, count));
    return boxes;
  }),
);

function meetsBox(sides: HalfSpace[], boxes: Float32Array, at: number): boolean {
  for (const [a, b, c, d] of sides) {
    const x = boxes[at + (a > 0 ? 3 : 0)];
    const y = boxes[at + (b > 0 ? 4 : 1)];
    const z = boxes[at + (c > 0 ? 5 : 2)];
    if (a * x + b * y + c * z + d < 0) return false;
  }
  return true;
}

function meetsCorners(sides: HalfSpace[], { indices, streams }: Vertices, first: number, corners: number): boolean {
  const p = streams.positions;
  for (const side of sides) {
    let outside = 0;
    while (outside < corners) {
      const at = indices[first + outside] * 3;
      if (side[0] * p[at] + side[1] * p[at + 1] + side[2] * p[at + 2] + side[3] >= 0) break;
      outside++;
    }
    if (outside === corners) return false;
  }
  return true;
}

/** The indices of the triangles or points that may reach into one of these convex regions, in their order. */
export function indicesWithin([data, part]: Cullable, regions: HalfSpace[][]): Uint32Array {
  const corners = CORNERS[part.primitive];
  const boxes = boxesOf(data)(part);
  const end = part.start + part.count;
  const kept: number[] = [];
  for (let from = part.start, at = 0; from < end; from += RUN * corners, at += 6) {
    const near = regions.filter((sides) => meetsBox(sides, boxes, at));
    if (!near.length) continue;
    for (let first = from, to = Math.min(from + RUN * corners, end); first < to; first += corners) {
      let region = 0;
      while (region < near.length && !meetsCorners(near[region], data, first, corners)) region++;
      if (region < near.length) for (let i = 0; i < corners; i++) kept.push(data.indices[first + i]);
    }
  }
  return Uint32Array.from(kept);
}
