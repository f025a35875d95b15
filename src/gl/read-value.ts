import type { Mesh } from '../core/geometry/mesh.js';
import type { Vec3 } from '../core/geometry/types.js';
import type { Coloring } from '../core/plot/coloring.js';
import { Batch, type Draw } from '../core/scene/draw-list.js';
import type { SceneNode } from '../core/scene/node.js';
import frag from '../shaders/read-level.frag.glsl';
import type { View } from './frame.js';
import type { Spot } from './passes/pick.js';
import { pixelPass } from './passes/pixel-pass.js';
import { pickable, POINT_MARGIN, THIN_WIDTH } from './pick.js';
import { readPass } from './read-pass.js';
import { outputChunk } from './passes/depth-pass.js';

const CHUNKS = [{ ...outputChunk('read-level', frag), order: 2 }];

/** The shader's answer is right to this fraction of the range. */
export const READ_ERROR = 2 ** -20;

const isCloud = (draw: Draw): draw is Batch => draw instanceof Batch && draw.drawable.part?.primitive === 'points';

/**
 * The shader has only 24 bits, so a point's own value is looked up: among the points whose value agrees with what was
 * `read`, that of the nearest to `place`.
 */
function exactValue(meshes: Mesh[], coloring: Coloring<Mesh>, read: number, place: Vec3): number {
  const [least, greatest] = coloring.extremes;
  const tolerance = (greatest - least + Math.abs(coloring.scale[0] - least)) * READ_ERROR;
  let [exact, nearest] = [read, Infinity];
  for (const mesh of new Set(meshes)) {
    const { positions, origin } = mesh;
    const values = coloring.valuesOf(mesh);
    const [x, y, z] = place.map((coordinate, axis) => coordinate - origin[axis]);
    for (let i = 0; i < values.length; i++) {
      if (!(Math.abs(values[i] - read) <= tolerance)) continue;
      const distance = (positions[i * 3] - x) ** 2 + (positions[i * 3 + 1] - y) ** 2 + (positions[i * 3 + 2] - z) ** 2;
      if (distance < nearest) [exact, nearest] = [values[i], distance];
    }
  }
  return exact;
}

/**
 * The value that a node's colour shows at a spot, as the shader interpolated it: NaN where it has none. `place` is the
 * hit in the model's units, with which the value of a point in a cloud is exact.
 */
export function valueAt(view: View, spot: Spot, node: SceneNode, coloring: Coloring, place?: Vec3): number | undefined {
  const isColored = (draw: Draw): boolean =>
    draw.nodes.includes(node) && (!(draw instanceof Batch) || !!draw.drawable.coloring);
  const draws = view.list.draws.flatMap(pickable).filter(isColored);
  const [[least, greatest], [start, length]] = [coloring.extremes, coloring.scale];
  const spread = greatest - least || 1;
  const variant = {
    chunks: CHUNKS,
    defines: { OUTPUT: true },
    uniforms: { mlLevelScale: [length / spread, (start - least) / spread] },
  };
  // A point right under the spot wins over one that is only within reach, as it does in picking.
  for (const width of [0, THIN_WIDTH]) {
    const [low, middle, high, alpha] = readPass(view, {
      ...pixelPass(draws, [{ spot, channel: 'id' }], POINT_MARGIN, width),
      variant,
    });
    if (!alpha) continue;
    if (alpha < 255) return NaN;
    const read = least + ((greatest - least) * (low + middle * 256 + high * 65536)) / 0xffffff;
    if (!place || !draws.every(isCloud)) return read;
    const meshes = draws.map(({ drawable }) => drawable.mesh);
    return exactValue(meshes, coloring as Coloring<Mesh>, read, place);
  }
  return undefined;
}
