// A dot or an arrow stands for one sample, whose own place the readout gives in place of the pointer's.
import type { Vec3 } from '../../../core/geometry/types.js';
import { along, subtract, transformPoint } from '../../../core/math.js';
import type { Coloring } from '../../../core/plot/coloring.js';
import { nearestRun } from '../../../core/plot/nearest-run.js';
import type { StrokesNode } from '../../../core/plot/strokes-node.js';
import type { ShownModel } from '../../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Hit } from '../../../gl/pick.js';

export interface Sample {
  /** In the units of `Hit.modelPosition`. */
  place: Vec3;
  /** By axis, how far that may be from what was written. */
  errors: number[];
  /** Set where the value needs no reading from the picture. */
  value?: number;
}

/** A hit lies within this fraction of a cloud's size from its point. */
const REACH = 1e-3;
const FLOAT32_EPSILON = 2 ** -24;

function pointAt({ modelPosition }: Hit, model: ShownModel, sizes: number[]): Sample | undefined {
  const [scaleX, scaleY, scaleZ] = sizes.map((size) => 1 / size);
  let [least, sample] = [REACH ** 2, undefined as Sample | undefined];
  for (const { positions, origin, data } of model.meshes) {
    if (!data.parts.every(({ primitive }) => primitive === 'points')) continue;
    const [x, y, z] = subtract(modelPosition, origin);
    for (let at = 0; at < positions.length; at += 3) {
      const squared =
        ((positions[at] - x) * scaleX) ** 2 +
        ((positions[at + 1] - y) * scaleY) ** 2 +
        ((positions[at + 2] - z) * scaleZ) ** 2;
      if (!(squared < least)) continue;
      const stored = [...positions.subarray(at, at + 3)] as Vec3;
      least = squared;
      sample = { place: along(stored, origin, 1), errors: stored.map((part) => Math.abs(part) * FLOAT32_EPSILON) };
    }
  }
  return sample;
}

/** The arrow of a field, the point of a cloud or the marked point that was hit. `sizes` are those of the node's box. */
export function sampleAt(hit: Hit, sizes: number[], coloring?: Coloring): Sample | undefined {
  const { strokes, marks, model } = hit.node as Partial<StrokesNode & SurfaceNode<ShownModel>>;
  const errors = sizes.map((size) => size * Number.EPSILON);
  if (strokes?.shape === 'arrow') {
    const index = nearestRun(strokes.runs, (point) => transformPoint(hit.node.world, point), hit.position);
    return { place: strokes.runs[index][0], errors, value: coloring?.valuesOf(strokes as never)[index * 2] };
  }
  if (marks?.length && marks.every(({ shape }) => shape === 'dot')) return { place: marks[0].points[0], errors };
  return model && pointAt(hit, model, sizes);
}
