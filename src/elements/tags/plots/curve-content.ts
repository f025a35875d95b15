import type { Definition } from '../../../core/formula/scope.js';
import { FormulaError } from '../../../core/formula/tree.js';
import { clamp } from '../../../core/math.js';
import { curveFunction, curveOver, readCurve, type Strokes } from '../../../core/plot/curve.js';
import { XYZ, type Span } from '../../../core/plot/lattice.js';
import type { PlotFormula } from '../../../core/plot/sampled.js';
import type { Trajectory, trajectoryOf } from '../../../core/plot/trajectory.js';
import type { Sliced } from '../../../core/sliced.js';
import { declareFunction } from '../../formulas/engine.js';
import type { FormulaHost } from '../../formulas/host.js';
import type { CurvePlot } from '../tables/stroke-plots.js';
import type { curveParams } from './params.js';
import { StrokesContent } from './strokes-content.js';
import { warn } from './warn.js';

const SEGMENTS = 256;
/** A solution is drawn with a segment for each step of the solver, up to this many. */
const MOST_SEGMENTS = 20_000;

export class CurveContent extends StrokesContent<typeof curveParams> {
  readonly #solver = this.slot<typeof trajectoryOf>();
  #solved?: Trajectory;
  #definition?: Definition;

  protected readonly loadTablePlot = async (): Promise<typeof CurvePlot> =>
    (await import('../tables/stroke-plots.js')).CurvePlot;

  protected plot(): [Strokes | undefined, string] {
    const { plotter } = this;
    const { of, rate, from, name } = this.values;
    const hasRate = !!rate?.trim();
    const solve = this.#solver.want(
      hasRate || undefined,
      async () => (await import('../../../core/plot/trajectory.js')).trajectoryOf,
    );
    const { variable, coordinates } = readCurve(hasRate ? '' : (of ?? ''));
    plotter.readRange(hasRate ? 't: 0..10' : variable === 't' ? 't: 0..2pi' : `${variable}: -pi..pi`);
    const strokes = plotter.update({
      attribute: hasRate ? 'rate' : undefined,
      alsoFree: (hasRate ? XYZ : coordinates).filter((each) => !plotter.names.includes(each)),
      segments: SEGMENTS,
      settings: [name, hasRate && [from, plotter.ranges[0]?.from]],
      build: hasRate
        ? solve && ((...given) => this.#solution(solve, ...given))
        : (formula, spans) => this.#curve(formula, spans),
    });
    warn(this, 'of', of ?? '', hasRate && !!of?.trim() && 'a curve with a rate does not use it.', 'both');
    warn(this, 'rate', rate ?? '', hasRate && strokes && this.#solved?.warning);
    if (name && strokes && this.#definition)
      declareFunction(this.host as FormulaHost, this.#definition, plotter.formulas);
    return [strokes, plotter.names[0]];
  }

  *#curve(formula: PlotFormula, spans: Span[]): Sliced<Strokes> {
    const strokes = yield* curveOver(formula, spans);
    if (this.values.name) this.#definition = curveFunction(formula, spans[0].name);
    return strokes;
  }

  *#solution(solve: typeof trajectoryOf, rate: PlotFormula, spans: Span[], fraction: number): Sliced<Strokes> {
    if (spans.length !== 1) throw new FormulaError('range must name one variable, as in "t: 0..10".');
    const solved = yield* solve(rate, this.values.from, this.plotter.ranges[0]);
    const [span] = spans;
    const cells =
      this.values.segments === null ? clamp(Math.round(solved.steps * fraction), SEGMENTS, MOST_SEGMENTS) : span.cells;
    const strokes = yield* curveOver({ ...rate, ...solved.formula }, [{ ...span, cells }]);
    [this.#solved, this.#definition] = [solved, solved.definition];
    return strokes;
  }
}
