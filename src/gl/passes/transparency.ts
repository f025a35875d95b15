// Transparency in the order of depth at every pixel. The layers are peeled from the front, and the slabs between them are
// then drawn from the back by the picture's own passes.
import { oncePer } from '../../core/identity.js';
import { Batch, type Draw } from '../../core/scene/draw-list.js';
import { isTransparentSurface, mayInterleave } from '../../core/scene/overlap.js';
import { DepthLayers } from '../depth-layers.js';
import type { View } from '../frame.js';
import type { Arranger, Pass, Step } from '../graph.js';
import type { Refinement } from '../registry.js';
import { drawUncounted } from '../uncounted.js';
import { meanPasses } from './mean.js';

/** All that lies deeper is one last slab, which is sorted by whole draws. */
const MOST_LAYERS = 8;
const HURRIED_LAYERS = 2;
/** The places of the samples of 4× multisampling. An order found at each smooths the lines where surfaces cross. */
const OFFSETS = [
  [-0.125, -0.375],
  [0.375, -0.125],
  [-0.375, 0.125],
  [0.125, 0.375],
];
/** With more transparent indices than this, the order is found only at the middle of each pixel. */
const MOST_SMOOTHED = 1_000_000;

/** The transparent surfaces, where sorting them is not enough. */
const toPeel = oncePer((draws: Draw[]): Draw[] => (mayInterleave(draws) ? draws.filter(isTransparentSurface) : []));

const layers = new DepthLayers({
  name: 'peel',
  most: MOST_LAYERS,
  draws: ({ list }) => toPeel(list.draws),
  offset: ({ sample }) => (sample && sample.count > 1 ? OFFSETS[sample.index % OFFSETS.length] : [0, 0]),
});

const isBlended = ({ draw }: Step): boolean => draw.blended || isTransparentSurface(draw);

function layersToPeel(view: View, hasOthers: boolean): number {
  const count = layers.count(view);
  if (count < 2 && !hasOthers) return 0;
  // The last slab can stand for one more layer, unless lines may lie on both sides of that.
  return Math.min(hasOthers || view.sample ? count : count - 1, view.hurried ? HURRIED_LAYERS : MOST_LAYERS);
}

const inSlabs: Arranger = (runs, view) => {
  if (!toPeel(view.list.draws).length) return runs;
  const blended = runs.flat().filter(isBlended);
  const surfaces = blended.filter(({ draw }) => isTransparentSurface(draw));
  const others = blended.filter(({ draw }) => !isTransparentSurface(draw));
  const peeled = layersToPeel(view, others.length > 0);
  if (!peeled) return runs;

  const slabs: Step[][] = [];
  for (let layer = peeled; layer >= 0; layer--) {
    const isLast = layer === peeled;
    const slab = { ...layers.slab(layer, peeled, isLast), ...(!isLast && { sortsFragments: true, drawer: drawUncounted }) };
    const inSlab = oncePer((pass: Pass): Pass => ({ ...pass, ...slab }));
    // A layer lies at the far end of its slab, behind any lines in it.
    slabs.push((isLast ? blended : [...surfaces, ...others]).map(({ pass, draw }) => ({ pass: inSlab(pass), draw })));
  }
  return [...runs.map((run) => run.filter((step) => !isBlended(step))), ...slabs];
};

const indicesIn = (draw: Draw): number => (draw instanceof Batch ? draw.drawable.part!.count * draw.nodes.length : 0);

const everyLayer: Refinement = {
  isFor: ({ list }) => toPeel(list.draws).length,
  samples(view) {
    const indices = toPeel(view.list.draws).reduce((sum, draw) => sum + indicesIn(draw), 0);
    return layers.count(view) > 1 && indices <= MOST_SMOOTHED ? OFFSETS.length : 1;
  },
};

export const passes = [...layers.passes, ...meanPasses];
export const arrangers = [inSlabs];
export const refinements = [everyLayer];
