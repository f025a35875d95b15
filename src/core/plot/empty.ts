// The sentences that say why a plot has nothing to draw.
import type { Sampler } from '../formula/sampler.js';
import type { Sliced } from '../sliced.js';
import { extremesOf, linesOf, MAX_SAMPLES, type Span } from './lattice.js';

/** An equation's surface is looked for in boxes this many times as wide as its range, each of this many cells a side. */
const [WIDER, PROBE_CELLS] = [[1.5, 3, 5, 10, 25, 100, 1000, 1e4, 1e6], 16];

const rangeText = (spans: Span[]): string =>
  spans.map(({ name, from, to }) => `${name}: ${+from.toPrecision(7)}..${+to.toPrecision(7)}`).join('; ');

/** `columns` are the formula's results. `otherwise` is the reason if it has a value at some sample. */
export function whyEmpty(columns: Float64Array[], spans: Span[], otherwise: string): string {
  const hasValue = columns[0].some((_, i) => columns.every((column) => Number.isFinite(column[i])));
  return `nothing is drawn, since ${hasValue ? otherwise : 'it has no value'} in the range ${rangeText(spans)}.`;
}

function changesSign(values: Float64Array): boolean {
  const [least, greatest] = extremesOf(values);
  return least < 0 && greatest > 0;
}

/** `values` are the differences between an equation's sides at the samples of `spans`. */
export function* whyNoSurface(sampler: Sampler, values: Float64Array, spans: Span[]): Sliced<string> {
  const [least, greatest] = extremesOf(values);
  if (least === 0 && greatest === 0) return whyEmpty([values], spans, 'its sides are equal everywhere');
  if (changesSign(values)) return whyEmpty([values], spans, 'its sides cross only at jumps, poles or gaps');
  for (const times of WIDER) {
    const wider = spans.map(({ name, from, to }) => {
      const margin = ((to - from) * (times - 1)) / 2;
      return { name, from: from - margin, to: to + margin, cells: PROBE_CELLS };
    });
    // The range's own extremes count too, since a wide lattice may step over all that lies near the middle.
    const [probed] = yield* sampler.overLattice(linesOf(wider, MAX_SAMPLES));
    if (!changesSign(Float64Array.of(least, greatest, ...probed))) continue;
    return `${whyEmpty([values], spans, 'its surface does not lie')} Try range="${rangeText(wider)}".`;
  }
  const advice = ' For (…)² = 0, write (…) = 0. A small surface needs a range close round it, or more segments.';
  const reason = whyEmpty([values], spans, 'the difference between its sides never changes sign');
  return least > greatest ? reason : reason + advice;
}
