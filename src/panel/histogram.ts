import type { Histogram } from '../core/params/control.js';
import { make, setText } from './extras.js';

const HEIGHT = 40;

const figure = (value: number): string => String(Number(value.toPrecision(4)));

function svgElement(tag: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** A chart of how often each value occurs, with a band over a range, and the function that fills it. */
export function histogramChart(): [HTMLElement, (histogram?: Histogram) => void] {
  const box = make('div', 'histogram');
  const chart = svgElement('svg', { viewBox: `0 0 1 ${HEIGHT}`, preserveAspectRatio: 'none', role: 'img' });
  const [band, bars] = [svgElement('rect', { height: `${HEIGHT}` }), svgElement('path', {})];
  const ends = [make('span'), make('span')];
  chart.append(band, bars);
  box.append(chart, ...ends);
  const fill = (histogram?: Histogram): void => {
    box.hidden = !histogram;
    if (!histogram) return;
    const { counts, extremes, range } = histogram;
    // On a log scale, or a scan's background would dwarf all else.
    const tallest = Math.log1p(Math.max(...counts, 1));
    const steps = [...counts].map(
      (count, bin) => `V${HEIGHT * (1 - Math.log1p(count) / tallest)}H${(bin + 1) / counts.length}`,
    );
    bars.setAttribute('d', `M0 ${HEIGHT}${steps.join('')}V${HEIGHT}z`);
    const [from, to] = range.map((end) => (end - extremes[0]) / (extremes[1] - extremes[0] || 1));
    band.setAttribute('x', `${Math.min(from, to)}`);
    band.setAttribute('width', `${Math.abs(to - from)}`);
    ends.forEach((end, index) => setText(end, figure(extremes[index])));
    chart.ariaLabel = `Histogram of the values, with ${range.map(figure).join(' to ')} marked`;
  };
  return [box, fill];
}
