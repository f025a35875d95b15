import { edgesOf, stepsOf, type EdgeSet } from '../core/geometry/feature-edges.js';
import type { ModelMesh, Part } from '../core/geometry/types.js';
import { oncePer } from '../core/identity.js';
import { FACE_BORDERS, type Drawable } from '../core/scene/drawables.js';
import type { Segments } from './line-geometry.js';

/** Each smooth edge is a quad of 224 bytes, which the shader drops unless it is a silhouette. */
const MAX_SMOOTH_EDGES = 400_000;

/** The lines from `first` to `last` of a list. */
export interface Span extends Segments {
  first: number;
  last: number;
  /** For silhouettes: the third vertex of the triangle on either side of each line. */
  wings?: Uint32Array;
}

const setOf = oncePer(({ mesh, edgeAngle }: Drawable): EdgeSet =>
  edgeAngle === FACE_BORDERS ? mesh.data.borders! : edgesOf(mesh.data, edgeAngle!),
);

function pairs(count: number, vertexOf: (edge: number, second: boolean) => number): Uint32Array {
  return new Uint32Array(count * 2).map((_, at) => vertexOf(at >> 1, at % 2 === 1));
}

const endsOf = oncePer((corners: Uint32Array, data: ModelMesh) => {
  const steps = stepsOf(data);
  return pairs(corners.length, (edge, second) => data.indices[corners[edge] + (second ? steps[corners[edge]] : 0)]);
});

const wingsOf = oncePer(({ smooth, twins }: EdgeSet, data: ModelMesh) => {
  const steps = stepsOf(data);
  return pairs(smooth.length, (edge, second) => {
    const corner = (second ? twins : smooth)[edge];
    const next = corner + steps[corner];
    return data.indices[next + steps[next]];
  });
});

function countBelow(corners: Uint32Array, limit: number): number {
  let [low, high] = [0, corners.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (corners[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const spanOf = (corners: Uint32Array, data: ModelMesh, part?: Part): Span => ({
  ends: endsOf(corners, data),
  version: '',
  first: part ? countBelow(corners, part.start) : 0,
  last: part ? countBelow(corners, part.start + part.count) : corners.length,
});

/** The sharp edges of a drawable and, where the shader can tell them, its silhouettes. */
export function featureSpans(drawable: Drawable): Span[] {
  const {
    mesh: { data },
    part,
    shape,
    pose,
  } = drawable;
  const edges = setOf(drawable);
  const sharp = spanOf(edges.sharp, data, part);
  if (shape || pose || edges.smooth.length > MAX_SMOOTH_EDGES) return [sharp];
  return [sharp, { ...spanOf(edges.smooth, data, part), wings: wingsOf(edges, data) }];
}
