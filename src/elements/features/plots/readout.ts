import { invert, transformPoint } from '../../../core/math.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { ownBounds } from '../../../core/plot/node-bounds.js';
import { formatTick } from '../../../core/plot/ticks.js';
import type { SceneNode } from '../../../core/scene/node.js';
import type { ShownModel } from '../../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import { pick, type Spot } from '../../../gl/pick.js';
import { valueAt } from '../../../gl/plots/read-value.js';
import type { Content } from '../../content/content.js';
import type { AxesContent } from '../../tags/guides/axes-content.js';
import type { Painter } from '../../viewer/painter.js';

/** A number is shown to this share of its range, or a little finer. */
const PRECISION = 1 / 200;

const format = (value: number, range: number): string =>
  formatTick(value, (Math.abs(range) || Math.abs(value) || 1) * PRECISION);

/** The names and numbers of the point of a plot that shows at a spot. Within axes, they are in the units of those. */
export function readAt({ view }: Painter, spot: Spot, annotated: Content[]): string[][] {
  const hit = pick(view!, spot);
  const contentOf = (node?: SceneNode): Content | undefined => annotated.find((content) => content.node === node);
  let axes: AxesContent | undefined;
  for (let node = hit?.node.parent; node && !axes; node = node.parent) {
    const content = contentOf(node);
    if (content && 'titles' in content) axes = content as AxesContent;
  }
  const own = contentOf(hit?.node);
  if (!hit || !(own ?? axes)) return [];

  const point = axes ? transformPoint(invert(axes.node.world), hit.position) : hit.modelPosition;
  const { min, max } = (hit.node as SurfaceNode<ShownModel>).model?.bounds ?? ownBounds(hit.node)!;
  const sizes = XYZ.map((_, axis) =>
    axes ? axes.node.axes[axis].to - axes.node.axes[axis].from : max[axis] - min[axis],
  );
  const rows = XYZ.map((name, axis) => [
    axes?.titles[axis] || name,
    format(point[axis], sizes[axis] || Math.max(...sizes)),
  ]);
  const { coloring, title } = own?.colors ?? {};
  if (!coloring?.stops || rows.some(([name]) => name === title)) return rows;
  const value = valueAt(view!, spot, hit.node, coloring, hit.modelPosition);
  return value === undefined ? rows : [...rows, [title!, format(value, coloring.extremes[1] - coloring.extremes[0])]];
}
