import { oncePer } from '../../core/identity.js';
import { castersOf } from '../../core/scene/casters.js';
import type { DrawList } from '../../core/scene/draw-list.js';
import { shadowedLights } from '../../core/scene/lighting.js';
import { mostTilesOf } from '../../core/scene/shadow-tiles.js';
import frag from '../../shaders/shadow.frag.glsl';
import type { Shader } from '../draw-call.js';
import type { Frame } from '../frame.js';
import type { Feature } from '../registry.js';
import { drawAtlas, TILE_SIDE, tileMatrix, type Atlas } from '../shadows/atlas.js';
import { KeptWork } from '../shadows/kept-work.js';

const CHUNKS = [{ name: 'shadow', frag }];
const NO_TILE = Array<number>(16).fill(0);

const shaders = new WeakMap<Frame, Partial<Shader>>();
const cacheKeyOf = oncePer<DrawList, object>(() => ({}));

/** Brings the atlas up to date, and tells the frame's surfaces how to read it. */
function prepareShadows(frame: Frame): void {
  const { uniforms, view } = frame;
  const { list, camera } = view;
  const indices = shadowedLights(view.lights);
  if (!indices.length) return;

  const lights = indices.map((index) => view.lights[index]);
  const casters = castersOf(list.draws, list.time);
  const aims = lights.map(({ kind, position, direction, angle }) => [kind, position, direction, angle]);
  const atlas = frame
    .use(cacheKeyOf(list), () => new KeptWork<Atlas>())
    .result(frame, JSON.stringify(aims) + casters.state, (own) => drawAtlas(own, lights, casters.draws));
  uniforms.mlShadowAtlas = atlas.framebuffer;
  uniforms.mlShadowGrid = atlas.grid;

  // A light has the same number of slots however many it fills, so that motion never calls for another shader.
  let [slots, place, functions, choice] = [0, 0, '', ''];
  atlas.tiles.forEach((tiles, own) => {
    const [index, first] = [indices[own], slots];
    for (; slots < first + mostTilesOf(lights[own]); slots++) {
      const tile = tiles[slots - first];
      uniforms[`mlShadowTile[${slots}]`] = tile ? tileMatrix(tile, place++, camera.eye) : NO_TILE;
    }
    functions += `write(mlShadow${index}, ${first}, ${slots - 1}) `;
    choice += `i == ${index} ? mlShadow${index}(fromEye, normal) : `;
  });
  shaders.set(frame, {
    chunks: CHUNKS,
    defines: {
      SHADOWS: true,
      SHADOW_TILES: slots,
      SHADOW_SIDE: TILE_SIDE.toFixed(1),
      'EACH_SHADOW(write)': functions,
      'UNSHADOWED(i, fromEye, normal)': `(${choice}1.0)`,
    },
  });
}

const shadows: Feature = (frame, { kind, drawable }) =>
  kind === 'surface' && !drawable.material.noShadow ? shaders.get(frame) : undefined;

export const features = [shadows];
export const preparations = [prepareShadows];
