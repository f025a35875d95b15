import type { Model, Series } from '../core/geometry/types.js';
import { buffersIn } from './transfer.js';

/** The steps that are read at the start, and kept: at most this many, and those that fit in these bytes. */
const [MOST_KEY_STEPS, KEY_BYTES] = [24, 64 * 2 ** 20];
const AT_ONCE = 6;

const bytesOf = ({ meshes, grid }: Model): number =>
  [...buffersIn([meshes, grid])].reduce((sum, { byteLength }) => sum + byteLength, 0);

/** A .pvd file of one step. */
function collectionOf(files: string[]): Uint8Array {
  const escaped = (path: string): string => path.replace(/[&<"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const datasets = files.map((path) => `<DataSet file="${escaped(path)}"/>`).join('');
  return new TextEncoder().encode(`<VTKFile type="Collection"><Collection>${datasets}</Collection></VTKFile>`);
}

/** Reads steps from all over a series, which settle its colour range and its framing before it plays. */
export async function openSeries(first: Model, readFile: (bytes: Uint8Array) => Promise<Model>): Promise<Series> {
  const steps = first.steps!;
  const last = steps.length - 1;
  const series: Series = {
    keys: new Map([[0, { ...first }]]),
    stepBytes: bytesOf(first),
    async read(step) {
      const model = await readFile(collectionOf(steps[step].files));
      series.stepBytes = Math.max(series.stepBytes, bytesOf(model));
      return model;
    },
  };
  // A run that is still going lacks its last files. That is reported when the clock gets there.
  const keep = (step: number): Promise<unknown> =>
    series.read(step).then(
      (model) => series.keys.set(step, model),
      () => {},
    );
  await keep(last);
  const count = Math.min(steps.length, MOST_KEY_STEPS, Math.floor(KEY_BYTES / series.stepBytes));
  const between = Array.from({ length: count - 2 }, (_, index) => Math.round(((index + 1) * last) / (count - 1)));
  while (between.length) await Promise.all(between.splice(0, AT_ONCE).map(keep));
  return series;
}
