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
const DIAGONAL = [
  [-0.25, -0.25],
  [0.25, 0.25],
];
/** With more transparent triangles than these, the order is found at only two places of a pixel, and then at one. */
const [MOST_FOR_FOUR, MOST_FOR_TWO] = [30_000, 300_000];
/** The order of what lies behind layers that let through less than this makes no visible difference. */
const UNSEEN = 2 / 255;

/** The transparent surfaces, where sorting them is not enough. */
const toPeel = oncePer((draws: Draw[]): Draw[] => (mayInterleave(draws) ? draws.filter(isTransparentSurface) : []));

const layers = new DepthLayers({
  name: 'peel',
  most: MOST_LAYERS,
  draws: ({ list }) => toPeel(list.draws),
  offset({ sample }) {
    if (!sample || sample.count === 1) return [0, 0];
    return sample.count === 2 ? DIAGONAL[sample.index] : OFFSETS[sample.index % OFFSETS.length];
  },
});

const isBlended = ({ draw }: Step): boolean => draw.blended || isTransparentSurface(draw);

/** The least opacity that any fragment of a draw may have. */
function leastAlpha(draw: Draw): number {
  if (!(draw instanceof Batch) || draw.nodes.length > 1) return 0;
  const { linearColor, maps, vertexColors, hooks } = draw.drawable.material;
  return maps || vertexColors || hooks?.transparent ? 0 : linearColor[3];
}

/** How many layers are peeled, and how many slabs are drawn. The last slab takes all that is left. */
function planLayers(view: View, hasOthers: boolean): { peeled: number; slabs: number } {
  const count = layers.count(view);
  const alpha = toPeel(view.list.draws).reduce((least, draw) => Math.min(least, leastAlpha(draw)), 1);
  const seen = alpha > 0 ? Math.max(Math.ceil(Math.log(UNSEEN) / Math.log(1 - alpha)), 1) : Infinity;
  const peeled = Math.min(count, seen + 1, view.hurried ? HURRIED_LAYERS : MOST_LAYERS);
  // Lines may lie behind the deepest layer.
  return { peeled, slabs: Math.min(hasOthers ? count + 1 : count, seen + 1, peeled + 1) };
}

const inSlabs: Arranger = (runs, view) => {
  if (!toPeel(view.list.draws).length) return runs;
  const blended = runs.flat().filter(isBlended);
  const surfaces = blended.filter(({ draw }) => isTransparentSurface(draw));
  const others = blended.filter(({ draw }) => !isTransparentSurface(draw));
  const { peeled, slabs } = planLayers(view, others.length > 0);
  if (slabs < 2) return runs;

  const arranged = runs.map((run) => run.filter((step) => !isBlended(step)));
  for (let layer = slabs - 1; layer >= 0; layer--) {
    const isLast = layer === slabs - 1;
    const sortsFragments = !isLast || view.hurried;
    const slab = { ...layers.slab(layer, peeled, isLast), sortsFragments, ...(!isLast && { drawer: drawUncounted }) };
    const inSlab = oncePer((pass: Pass): Pass => ({ ...pass, ...slab }));
    // A layer lies at the far end of its slab, behind any lines in it.
    arranged.push(
      (isLast ? blended : [...surfaces, ...others]).map(({ pass, draw }) => ({ pass: inSlab(pass), draw })),
    );
  }
  return arranged;
};

const trianglesIn = (draw: Draw): number =>
  draw instanceof Batch ? (draw.drawable.part!.count / 3) * draw.nodes.length : 0;

const everyLayer: Refinement = {
  isFor: ({ list }) => toPeel(list.draws).length,
  samples(view) {
    const triangles = toPeel(view.list.draws).reduce((sum, draw) => sum + trianglesIn(draw), 0);
    if (layers.count(view) < 2 || triangles > MOST_FOR_TWO) return 1;
    return (triangles > MOST_FOR_FOUR ? DIAGONAL : OFFSETS).length;
  },
};

export const passes = [...layers.passes, ...meanPasses];
export const arrangers = [inSlabs];
export const refinements = [everyLayer];
