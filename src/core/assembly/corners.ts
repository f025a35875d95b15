import { rangesOf, type Placement } from '../geometry/placements.js';
import type { IndexRange, Model, Vec3 } from '../geometry/types.js';
import { transformPoint } from '../math.js';
import type { Faces } from '../measuring/joined.js';
import type { Corner } from '../measuring/survey.js';
import { finishOf, type Style } from './arrangement.js';

const shownRanges = (model: Model, placement: Placement, style: Style, faces: boolean): IndexRange[] =>
  rangesOf(model, placement).filter(({ part }) => {
    const own = model.meshes[placement.mesh].parts[part];
    return (own.primitive === 'triangles') === faces && !finishOf(style, own).hidden;
  });

/** The faces of a placement, but for those of hidden materials, measured from the model's origin. */
export function facesOf(model: Model, placement: Placement, style: Style): Faces {
  const { streams, indices } = model.meshes[placement.mesh];
  const runs = shownRanges(model, placement, style, true).map(({ start, count }) =>
    indices.subarray(start, start + count),
  );
  return { positions: streams.positions, runs, matrix: placement.matrix };
}

/** Those vertices of a placement's lines and points that `isWanted` accepts. */
export function looseCorners(
  model: Model,
  placement: Placement,
  style: Style,
  isWanted: (point: Vec3) => boolean,
): Corner[] {
  const {
    streams: { positions: p },
    indices,
  } = model.meshes[placement.mesh];
  const corners: Corner[] = [];
  for (const { start, count } of shownRanges(model, placement, style, false))
    for (let corner = start; corner < start + count; corner++) {
      const at = indices[corner] * 3;
      const point = transformPoint(placement.matrix, [p[at], p[at + 1], p[at + 2]]);
      if (isWanted(point)) corners.push({ point, isTip: true });
    }
  return corners;
}
