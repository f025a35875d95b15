import { isHidden, worldMatrices } from '../geometry/placements.js';
import type { ModelNode, Vec3 } from '../geometry/types.js';
import { along, column, multiply, RADIANS, subtract, transformPoint, transformSphere, type Mat4 } from '../math.js';
import type { Light } from './draw-list.js';

const KINDS = { directional: 'sun', point: 'omni', spot: 'spot' } as const;

/**
 * The lights of a model's nodes in the world. Their lux and candela become the formula's units, which count the 1 / π of
 * a matt surface in. A model that `placing` scales is lit as it is at its own size.
 */
export function lightsOf({ nodes, origin }: { nodes: ModelNode[]; origin: Vec3 }, placing: Mat4): Light[] {
  if (!nodes.some(({ light }) => light)) return [];
  const worlds = worldMatrices(nodes);
  const scale = transformSphere(placing, { centre: origin, radius: 1 }).radius;
  return nodes.flatMap(({ light }, node) => {
    if (!light || isHidden(nodes, node)) return [];
    const { type, color, intensity, range, cone } = light;
    const [innerAngle, angle] = cone?.map((radians) => Math.min(radians / RADIANS, 90)) ?? [];
    return {
      kind: KINDS[type],
      position: transformPoint(placing, subtract(column(worlds[node], 3), origin)),
      direction: type === 'point' ? undefined : along([0, 0, 0], column(multiply(placing, worlds[node]), 2), -1),
      linearColor: color,
      intensity: type === 'directional' ? intensity / Math.PI : 4 * intensity * scale * scale,
      range: range && range * scale,
      innerAngle,
      angle,
    };
  });
}
