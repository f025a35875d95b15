import type { DataTable } from '../../../core/data/data-table.js';
import { isMatrix, matrixOf, rowsOfMatrix } from '../../../core/data/matrix.js';
import { counted } from '../../../core/formats/model-file.js';
import type { PlotMesh } from '../../../core/plot/plot-mesh.js';
import { surfaceThrough, type RowSurface } from '../../../core/plot/row-surface.js';
import { RangeAttribute } from '../plots/range-attribute.js';
import { warn } from '../plots/warn.js';
import { attempt, Memo } from './memo.js';
import { TablePlot } from './table-plot.js';

export class SurfacePlot extends TablePlot {
  readonly #range = new RangeAttribute(this.content);
  readonly #matrix = new Memo<{ table: DataTable; warning?: string } | string>();
  readonly #surface = new Memo<RowSurface | string>();
  #isMatrix = false;

  update(url: string | undefined): PlotMesh | undefined {
    const selection = this.select(url);
    const built =
      selection &&
      this.#surface.of([selection.placed, selection.rows], () =>
        attempt(() => surfaceThrough(selection.placed.axes, selection.placed.rows, selection.rows, this.where.between)),
      );
    const surface = typeof built === 'object' ? built : undefined;
    const isEmpty = surface && !surface.plot.indices.length && !this.where.isLive;
    const problem = isEmpty
      ? 'nothing is drawn, since its points do not spread over x and y.'
      : !!surface?.repeated && `left out ${counted(surface.repeated, 'row')} with the same x and y as another.`;
    warn(this.content, 'src', this.values.src ?? '', typeof built === 'string' ? built : problem, 'surface');
    if (surface) this.atVertices.set(surface.plot.mesh, surface.atVertices);
    return surface?.plot;
  }

  protected override reshape(table: DataTable): DataTable | undefined {
    const { columns, range, src } = this.values;
    this.#isMatrix = !columns?.trim() && isMatrix(table);
    const ranges = this.#range.read((this.#isMatrix && range) || '');
    const ends = [...'xy'].map((axis) => ranges.flatMap(({ name, from, to }) => (name === axis ? [from, to] : [])));
    const read = this.#isMatrix
      ? this.#matrix.of([table, ends.join(';')], () =>
          attempt(() => {
            const matrix = matrixOf(table);
            return {
              table: rowsOfMatrix(
                matrix,
                ends.map((own) => (own.length ? own : undefined)),
              ),
              warning: matrix.warning,
            };
          }),
        )
      : { table };
    warn(this.content, 'src', src ?? '', typeof read === 'string' ? read : read.warning, 'matrix');
    return typeof read === 'string' ? undefined : read.table;
  }

  /** An empty cell of a matrix is a hole that is meant. */
  protected override reportLeftOut(count: number, isLog: boolean): void {
    super.reportLeftOut(this.#isMatrix && !isLog ? 0 : count, isLog);
  }
}
