import { idOf } from '../../core/identity.js';
import { column } from '../../core/math.js';
import { Batch, type Draw } from '../../core/scene/draw-list.js';
import frag from '../../shaders/glass.glsl';
import vert from '../../shaders/glass.vert.glsl';
import { DepthLayers } from '../depth-layers.js';
import { isDepthOnly } from '../frame.js';
import { PICTURE, type Arranger } from '../graph.js';
import { offscreen } from '../targets.js';
import type { Feature, Refinement } from '../registry.js';

const CHUNKS = [{ name: 'glass', vert, frag, order: 6 }];
/** Up to this roughness, the blur would be under a pixel wide. */
const CLEAR = 0.1;

const isGlass = (draw: Draw): boolean =>
  draw instanceof Batch ? !!draw.drawable.material.physical?.transmission : !!draw.bodies?.some(isGlass);

/** Glass shows up to this many more surfaces of glass behind it. */
const MOST_BEHIND = 3;

const layers = new DepthLayers({
  name: 'glass-layers',
  most: MOST_BEHIND + 1,
  draws: ({ list }) => list.draws.filter((draw) => isGlass(draw) && !draw.blended),
});

/** What the glass of each layer reads: the picture without that layer and those before it. Each is drawn before the next. */
const BEHIND = Array.from({ length: MOST_BEHIND + 1 }, (_, layer) =>
  offscreen({
    name: 'mlBehind',
    showsOfPicture: (draw) => !(isGlass(draw) && draw.blended),
    isReadBy: ({ pass, draw }) => pass.target === PICTURE && isGlass(draw),
    // Glass bends and blurs light from far beyond a tile, so all the tiles of a picture read one copy of the whole.
    keep: ({ tile }) => (tile && !layer ? { revision: `${idOf(tile.whole)}`, view: tile.whole } : undefined),
  }),
);

const onlyDeeperGlass: Arranger = (runs, view, target) => {
  const next = BEHIND.indexOf(target) + 1;
  if (!next) return runs;
  const peeled = Math.min(layers.count(view), view.hurried ? 1 : BEHIND.length);
  if (next >= peeled) return runs.map((run) => run.filter(({ draw }) => !isGlass(draw)));
  const slab = layers.slab(next, next + 1, true);
  const inputs = [...slab.inputs, BEHIND[next]];
  return runs.map((run) =>
    run.map(({ pass, draw }) => ({ pass: isGlass(draw) ? { ...pass, ...slab, target, inputs } : pass, draw })),
  );
};

const meanLength = (...axes: number[][]): number => axes.reduce((sum, axis) => sum + Math.hypot(...axis), 0) / 3;

/** KHR_materials_transmission and _volume: glass reads a picture of what lies behind it. */
const glass: Feature = (frame, batch) => {
  const { physical, maps, shading } = batch.drawable.material;
  if (!physical?.transmission || shading === 'unlit' || isDepthOnly(frame.overrides)) return undefined;
  const { thickness = 0, attenuationColor = [1, 1, 1], attenuationDistance = Infinity, roughness } = physical;
  const { camera, width, height } = frame.view.tile?.whole ?? frame.view;
  // Thickness is in the units of the mesh, and the distance in those of the model, which `fit` does not change.
  const matrix = batch.placements[0]?.matrix;
  const inModel = matrix ? meanLength(...[0, 1, 2].map((axis) => column(matrix, axis))) : 1;
  const inWorld = meanLength(...[0, 1, 2].map((axis) => [0, 4, 8].map((row) => batch.instances[row + axis])));
  return {
    chunks: CHUNKS,
    defines: {
      GLASS: true,
      BEHIND: !!frame.uniforms.mlBehind,
      DISPERSION: !!physical.dispersion,
      FROSTED: roughness! > CLEAR || (!!physical.glossiness && !!maps?.roughness),
    },
    uniforms: {
      mlViewClip: camera.clip,
      mlThickness: thickness,
      mlAbsorbance: attenuationColor.map(
        (left) => (-Math.log(Math.max(left, 1e-9)) * thickness * inModel) / attenuationDistance / inWorld || 0,
      ),
      mlDispersion: physical.dispersion ?? 0,
      mlBehindSize: [width, height],
    },
  };
};

export const features = [glass];
export const passes = layers.passes;
export const targets = [BEHIND[0]];
export const arrangers = [onlyDeeperGlass];
export const refinements: Refinement[] = [{ isFor: ({ list }) => list.draws.some(isGlass), samples: () => 1 }];
