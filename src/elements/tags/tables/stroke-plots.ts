import { gather, type DataColumn } from '../../../core/data/data-table.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { transformPoint } from '../../../core/math.js';
import { nearestRun } from '../../../core/plot/nearest-run.js';
import { arrowsAt, linesThrough, type RowStrokes } from '../../../core/plot/row-strokes.js';
import type { Content } from '../../content/content.js';
import { logOf } from '../plots/axes-of.js';
import { warn } from '../plots/warn.js';
import { Channel } from './channel.js';
import { attempt, Memo } from './memo.js';
import { TablePlot, type Selection } from './table-plot.js';

export abstract class StrokePlot extends TablePlot {
  protected strokes?: RowStrokes;
  readonly #memo = new Memo<RowStrokes | string>();

  /** What else the strokes depend on. It is called with no selection too, so that formulas can be let go of. */
  protected abstract inputs(selection?: Selection): unknown[];

  /** Throws a `RangeError` whose message is a clause. */
  protected abstract build(selection: Selection): RowStrokes;

  update(url: string | undefined): RowStrokes | undefined {
    const selection = this.select(url);
    const inputs = this.inputs(selection);
    const built =
      selection &&
      this.#memo.of([selection.placed, selection.rows, selection.scale, selection.categories, ...inputs], () =>
        attempt(() => this.build(selection)),
      );
    warn(this.content, 'src', this.values.src ?? '', typeof built === 'string' && built);
    this.strokes = typeof built === 'object' ? built : undefined;
    if (typeof built === 'object') this.atVertices.set(built, (values) => gather(values, built.rows));
    return this.strokes;
  }
}

export class CurvePlot extends StrokePlot {
  readonly #groupBy = new Channel(this.content, 'group-by');
  #group?: DataColumn;

  protected inputs(selection?: Selection): unknown[] {
    const { name } = this.values;
    warn(
      this.content,
      'name',
      name ?? '',
      !!name && !!selection && 'a curve through the rows of a table is no function.',
      'table',
    );
    return [(this.#group = this.#groupBy.read(selection?.placed.columns ?? [], this.values.groupBy))];
  }

  protected build({ placed, rows, categories }: Selection): RowStrokes {
    const groups = [this.#group?.values, categories?.codes].filter((values) => !!values);
    // A condition on text chooses a series, whose rows may lie among those of others.
    const { reads } = this.where;
    const hasPlace = (row: number): boolean => placed.axes.every((values) => Number.isFinite(values[row]));
    return linesThrough(
      placed.axes,
      rows,
      groups,
      reads.length && reads.every(({ labels }) => labels) ? hasPlace : undefined,
    );
  }

  protected override alsoRead(): (DataColumn | undefined)[] {
    return [this.#group, ...super.alsoRead()];
  }
}

export class FieldPlot extends StrokePlot {
  constructor(content: Content) {
    super(content, 6);
  }

  protected inputs(): unknown[] {
    return [this.values.equalLength];
  }

  protected build({ placed, rows, scale }: Selection): RowStrokes {
    if (logOf(this.content.node).includes(true)) throw new RangeError('a field cannot be drawn on log axes');
    if (!scale.bounds) return { shape: 'arrow', runs: [], rows: [], columns: {} };
    return arrowsAt(placed.axes, rows, scale.rows, scale.bounds, !!this.values.equalLength);
  }

  protected override rowAt(position: Vec3): number {
    const { runs, rows } = this.strokes!;
    return rows[2 * nearestRun(runs, (point) => transformPoint(this.content.node.world, point), position)];
  }
}
