import type { Strokes } from '../../../core/plot/curve.js';
import { fieldOver } from '../../../core/plot/field.js';
import type { flowLines } from '../../../core/plot/flow-lines.js';
import type { FieldPlot } from '../tables/stroke-plots.js';
import type { fieldParams } from './params.js';
import { StrokesContent } from './strokes-content.js';

export class FieldContent extends StrokesContent<typeof fieldParams> {
  readonly #tracer = this.slot<typeof flowLines>();

  protected readonly loadTablePlot = async (): Promise<typeof FieldPlot> =>
    (await import('../tables/stroke-plots.js')).FieldPlot;

  protected plot(): [Strokes | undefined, string] {
    const { plotter } = this;
    const { lines, equalLength } = this.values;
    const trace = this.#tracer.want(
      !!lines || undefined,
      async () => (await import('../../../core/plot/flow-lines.js')).flowLines,
    );
    plotter.readRange('x: -1..1; y: -1..1; z: -1..1');
    const strokes = plotter.update({
      values: ['magnitude'],
      segments: plotter.names.length > 2 ? 5 : 12,
      settings: [lines, equalLength],
      build: lines
        ? trace && ((formula, spans, fraction) => trace(formula, spans, lines, fraction))
        : (formula, spans) => fieldOver(formula, spans, equalLength),
    });
    return [strokes, 'magnitude'];
  }
}
