import { FormulaError } from '../formula/tree.js';
import type { Vec3 } from '../geometry/types.js';
import { linesOf, MAX_SAMPLES, XYZ, type Span } from '../plot/lattice.js';
import { keepWhere, refuseDependent, samplerOver, type PlotFormula } from '../plot/sampled.js';
import type { Sliced } from '../sliced.js';
import { wholeRange } from './survey.js';
import { volumeOf, type Volume } from './volume.js';

export type FormulaVolume = Volume & { whyEmpty?: string };

export function* volumeOver(formula: PlotFormula, given: Span[]): Sliced<FormulaVolume> {
  const spans = XYZ.flatMap((axis) => given.filter(({ name }) => name === axis));
  if (spans.length !== 3 || given.length !== 3) throw new FormulaError('the range of a volume must name x, y and z.');
  if (formula.log?.includes(true)) throw new FormulaError('a volume cannot be drawn on log axes.');
  refuseDependent(spans);
  const flat = spans.find(({ from, to }) => from === to);
  if (flat) throw new FormulaError(`the range of ${flat.name} has no length.`);
  const sampler = samplerOver(formula, spans);
  if (sampler.givesVector) throw new FormulaError('a volume needs a number at each point, but this is a vector.');
  keepWhere(sampler, formula.where);
  const [voxels] = yield* sampler.overLattice(linesOf(spans, MAX_SAMPLES));
  const [x, y, z] = spans.map(({ from, to, cells }) => (to - from) / cells);
  const volume = volumeOf({
    size: spans.map(({ cells }) => cells + 1) as Vec3,
    affine: [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, ...spans.map(({ from }) => from), 1],
    voxels: voxels.slice(),
    slope: 1,
    intercept: 0,
  });
  // A formula has no noise to leave out.
  const range = wholeRange(volume.texels.extremes);
  Object.assign(volume.survey, { range, level: (range[0] + range[1]) / 2 });
  return voxels.some(Number.isFinite) ? volume : { ...volume, whyEmpty: 'it has no value anywhere in its range.' };
}
