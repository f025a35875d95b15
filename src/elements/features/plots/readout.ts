import { invert, transformPoint } from '../../../core/math.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { ownBounds } from '../../../core/plot/node-bounds.js';
import { formatReading, formatSample } from '../../../core/plot/readings.js';
import { hasTex } from '../../../core/rich-text.js';
import type { SceneNode } from '../../../core/scene/node.js';
import type { ShownModel } from '../../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import { pick, type Spot } from '../../../gl/pick.js';
import { READ_ERROR, valueAt } from '../../../gl/read-value.js';
import type { Content } from '../../content/content.js';
import type { AxesContent } from '../../tags/guides/axes-content.js';
import type { Painter } from '../../viewer/painter.js';
import { sampleAt } from './samples.js';

/** A picked place is right to this fraction of the plot's size. */
const PICK_ERROR = 1e-5;

/** A readout is plain text, so a title with TeX gives way to the name of the value. */
const plain = (title?: string): string | undefined => (hasTex(title) ? undefined : title);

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
  if (own?.rows) return own.rows.read(hit.position);

  const coloring = own?.colors?.coloring;
  const title = plain(own?.colors?.title) || (own?.host.values.colorBy as string);
  const { min, max } = (hit.node as SurfaceNode<ShownModel>).model?.bounds ?? ownBounds(hit.node)!;
  const ownSizes = XYZ.map((_, axis) => max[axis] - min[axis]);
  const sample = own?.readingAt
    ? undefined
    : sampleAt(
        hit,
        ownSizes.map((size) => size || Math.max(...ownSizes) || 1),
        coloring,
      );
  const place = sample?.place ?? hit.modelPosition;
  const sizes = axes?.node.axes.map(({ from, to }) => Math.abs(to - from)) ?? ownSizes;
  const inAxes = axes && transformPoint(invert(axes.node.world), hit.position);
  const rows = XYZ.map((name, axis) => {
    const size = sizes[axis] || Math.max(...sizes);
    // A tag that is moved within its axes has other coordinates there than its own.
    const isMoved = inAxes && Math.abs(inAxes[axis] - hit.modelPosition[axis]) > size * PICK_ERROR * 10;
    const logarithm = axes?.node.log[axis] ? inAxes![axis] : undefined;
    const text =
      logarithm !== undefined
        ? formatReading(10 ** logarithm, 10 ** logarithm)
        : isMoved
          ? formatReading(inAxes[axis], size, size * PICK_ERROR)
          : sample
            ? formatSample(place[axis], size, sample.errors[axis])
            : formatReading(place[axis], size, size * PICK_ERROR);
    return [plain(axes?.titles[axis]) || name, text];
  });
  const reading = own?.readingAt?.(place);
  if (reading)
    return [
      ...rows,
      [plain(reading[0]) ?? 'value', Number.isFinite(reading[1]) ? formatReading(reading[1], reading[2]) : 'none'],
    ];
  if (!coloring?.stops || rows.some(([name]) => name === title)) return rows;
  const range = coloring.extremes[1] - coloring.extremes[0];
  const value = sample?.value ?? valueAt(view!, spot, hit.node, coloring, place);
  if (value === undefined) return rows;
  if (Array.isArray(coloring.kind)) return [...rows, [title, coloring.kind[Math.round(value)]]];
  if (coloring.kind === 'log') return [...rows, [title, formatReading(10 ** value, 10 ** value)]];
  return [...rows, [title, sample ? formatSample(value, range) : formatReading(value, range, range * READ_ERROR)]];
}
