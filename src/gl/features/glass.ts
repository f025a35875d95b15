import { idOf } from '../../core/identity.js';
import { column } from '../../core/math.js';
import { Batch, type Draw } from '../../core/scene/draw-list.js';
import frag from '../../shaders/glass.glsl';
import { isDepthOnly } from '../frame.js';
import { PICTURE } from '../graph.js';
import { offscreen } from '../targets.js';
import type { Feature } from '../registry.js';

const CHUNKS = [{ name: 'glass', frag, order: 6 }];
/** Up to this roughness, the blur would be under a pixel wide. */
const CLEAR = 0.1;

const isGlass = (draw: Draw): boolean =>
  draw instanceof Batch ? !!draw.drawable.material.physical?.transmission : !!draw.bodies?.some(isGlass);

const BEHIND = offscreen({
  name: 'mlBehind',
  showsOfPicture: (draw) => !isGlass(draw),
  isReadBy: ({ pass, draw }) => pass.target === PICTURE && isGlass(draw),
  // Glass bends and blurs light from far beyond a tile, so all the tiles of a picture read one copy of the whole.
  keep: ({ tile }) => tile && { revision: `${idOf(tile.whole)}`, view: tile.whole },
});

const meanLength = (...axes: number[][]): number => axes.reduce((sum, axis) => sum + Math.hypot(...axis), 0) / 3;

/** KHR_materials_transmission and _volume: glass reads a copy of the picture that has no glass in it. */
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
      BEHIND: !!frame.uniforms[BEHIND.name],
      FROSTED: roughness! > CLEAR || (!!physical.glossiness && !!maps?.roughness),
    },
    uniforms: {
      mlViewClip: camera.clip,
      mlThickness: thickness * inWorld,
      mlTransmittance: attenuationColor.map((left) =>
        Math.max(left ** ((thickness * inModel) / attenuationDistance), 1e-9),
      ),
      mlBehindSize: [width, height],
    },
  };
};

export const features = [glass];
export const targets = [BEHIND];
