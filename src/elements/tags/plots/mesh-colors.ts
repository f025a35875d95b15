import { columnsOf, GridColumns } from '../../../core/cells/columns.js';
import type { Mesh } from '../../../core/geometry/mesh.js';
import { leavesInPlace, placementsOf } from '../../../core/geometry/placements.js';
import type { Model, ModelMesh } from '../../../core/geometry/types.js';
import { valuesOf } from '../../../core/geometry/values.js';
import type { Coloring } from '../../../core/plot/coloring.js';
import { XYZ } from '../../../core/plot/lattice.js';
import type { SurfaceSettings } from '../../../core/scene/drawables.js';
import { placeModel, type ShownModel } from '../../../core/scene/placed-model.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content } from '../../content/content.js';
import { ColorChannel } from './color-channel.js';
import { CLASSIFICATION, classColoring } from './scan-classes.js';
import { warn } from './warn.js';

type MeshOwner = Content<SurfaceNode<ShownModel>> & {
  readonly up: 'y' | 'z';
  readonly isColoredByHeight: boolean;
  readonly file?: { source: Model };
};

/** A value that is beyond the range by this fraction of it has all but the right colour. */
const UNSEEN = 0.02;

/** Past this many vertices, a coordinate that 32 bits hold exactly is kept in those. */
const LARGE = 1_000_000;

/** 0, 1 or 2 for x, y or z, or for the name of the column that it was read from. */
function axisOf({ otherColumns }: ModelMesh, name: string): number {
  const axis = otherColumns?.axes.indexOf(name) ?? -1;
  return axis < 0 ? XYZ.indexOf(name) : axis;
}

/** A named value or, in the model's own units, a coordinate. A mesh that lacks the value has NaN. */
export function column({ data, vertexCount }: Mesh, name: string): Float32Array | Float64Array {
  const values = valuesOf(data);
  if (Object.hasOwn(values, name))
    return values[name] instanceof Uint8Array ? new Float32Array(values[name]) : values[name];
  const axis = axisOf(data, name);
  const isCompact = vertexCount > LARGE && !data.origin[axis];
  const numbers = new (isCompact ? Float32Array : Float64Array)(vertexCount);
  if (axis < 0) return numbers.fill(NaN);
  const { positions } = data.streams;
  const origin = data.origin[axis];
  for (let i = 0; i < vertexCount; i++) numbers[i] = positions[i * 3 + axis] + origin;
  return numbers;
}

/** All the values of a simulation: those inside it, and those of its other steps. Its colours then hold still. */
function wholeOf(source: Model, reads: string[]): (Mesh | GridColumns)[] {
  return [...(source.series?.keys.values() ?? [source])].flatMap((model): (Mesh | GridColumns)[] => {
    const inside = model.grid && columnsOf(model.grid).find((columns) => reads.every((name) => columns.has(name)));
    return inside ? [inside] : placeModel(model).meshes;
  });
}

/** Colours a model or a mesh from code by its values. */
export class MeshColors extends ColorChannel {
  readonly #content: MeshOwner;
  /** The `color-by` for which a step has had values outside the range. */
  #outrun?: unknown;

  constructor(content: MeshOwner) {
    super(content);
    this.#content = content;
  }

  protected override get values(): ColorChannel['values'] {
    const { values } = this.#content.host;
    const colorBy = { value: this.#content.isColoredByHeight ? 'z' : values.colorBy };
    return Object.create(values, { colorBy }) as ColorChannel['values'];
  }

  follow(): Partial<SurfaceSettings> {
    const content = this.#content;
    const { model, mesh } = content.node;
    const owner = model?.model ?? mesh?.data;
    const parts = (reads: string[]): Mesh[] => {
      if (!model) return [mesh!];
      // A vertex's place in the model is its own only once each copy of its mesh is apart.
      const isPlaced =
        reads.some((name) => XYZ.includes(name)) &&
        !placementsOf(model.model).every((placement) => leavesInPlace(model.model, placement));
      if (isPlaced && model.mergeFault) {
        warn(
          content,
          'color-by',
          reads.join(' '),
          'the model has too many copies, so x, y and z are those within each mesh.',
        );
      }
      merged = isPlaced && !model.mergeFault;
      const atRest = placeModel(model.model);
      return (merged ? atRest.merged() : atRest).meshes;
    };
    let merged: boolean | undefined;
    const { axes = [], unusable } = (model?.model.meshes[0] ?? mesh?.data)?.otherColumns ?? {};
    const usual = axes[XYZ.indexOf(content.up)] ?? content.up;
    const names = owner ? [...new Set([...content.valueNames!(), ...axes])] : [];
    const source = model && content.file?.source;
    const { warpBy, colorBy, colorRange, colormap } = content.host.values;
    // Once warped, a model has other coordinates than its file.
    const spanned = (reads: string[]): (Mesh | GridColumns)[] | undefined =>
      (source?.grid ?? source?.series) && !(warpBy && reads.some((name) => XYZ.includes(name)))
        ? wholeOf(source, reads)
        : undefined;
    const columnOf = (part: Mesh | GridColumns, name: string): Float32Array | Float64Array =>
      part instanceof GridColumns ? part.column(name) : column(part, name);
    const scan = model?.model.scan;
    const coloringOf = (name: string, stops: Uint8Array): Coloring<object> | undefined =>
      scan && name === CLASSIFICATION && !colorRange
        ? classColoring(scan, (part) => valuesOf((part as Mesh).data)[name], colormap === 'viridis' ? undefined : stops)
        : undefined;
    const coloring = this.update(
      owner && { owner, names, unusable, usual, parts, spanned, spanOwner: source, column: columnOf, coloringOf },
    );
    if (source?.series && coloring?.stops && !colorRange) {
      const [[least, greatest], [from, to]] = [coloring.extremes, coloring.range];
      if (Math.max(from - least, greatest - to) > (to - from) * UNSEEN) this.#outrun = colorBy;
    }
    const isOutrun = !!source?.series && !!colorBy && !colorRange && this.#outrun === colorBy;
    warn(
      content,
      'color-by',
      (colorBy as string) ?? '',
      isOutrun && 'some steps of the series go beyond the range of its colours. Set color-range to take them in.',
    );
    if (coloring) coloring.merged = merged ?? coloring.merged;
    if (coloring) coloring.shaded = !!scan;
    // A file's metal or glass would hide the colours, unless the tag itself asks for such a material.
    const { shading, metalness, roughness } = content.host.values;
    const isPlain = coloring?.stops && shading === 'smooth' && (metalness ?? roughness) === null;
    return { coloring, ...(isPlain && { shading: 'lambert' }) };
  }
}
