// The depth of the casters as each light sees them, in tiles of one texture.
import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { along, subtract, type BoundingSphere } from '../../core/math.js';
import { castersOf, spheresOf } from '../../core/scene/casters.js';
import { Batch, type Draw, type DrawList } from '../../core/scene/draw-list.js';
import { shadowedLights } from '../../core/scene/lighting.js';
import { planShadowTiles, type ShadowTile } from '../../core/scene/shadow-tiles.js';
import frag from '../../shaders/depth.frag.glsl';
import { isDepthOnly, type View } from '../frame.js';
import type { Box, Pass, PassCamera } from '../graph.js';
import { offscreen } from '../targets.js';
import { depthPass } from './depth-pass.js';

export const TILE_SIDE = 512;

interface AtlasPlan {
  revision: string;
  /** Each with the spheres that the tiles aim at. */
  casters: Map<Draw, BoundingSphere[]>;
  /** By light. They fill the grid in this order. */
  tiles: ShadowTile[][];
  columns: number;
  rows: number;
}

const lastPlans = new WeakMap<DrawList, AtlasPlan>();

/** A displaced surface's sphere leaves its hook much room, so the tiles also aim at where it most likely is. */
function spheresToAimAt(draw: Draw): BoundingSphere[] {
  const spheres = spheresOf(draw);
  if (!(draw instanceof Batch && draw.drawable.shape)) return spheres;
  return [...spheres, ...spheres.map(({ centre, radius }) => ({ centre, radius: radius / 4 }))];
}

/** A new plan is made only when a light or a caster has changed. */
export const planAtlas = oncePer((view: View): AtlasPlan => {
  const { list } = view;
  const lights = shadowedLights(view.lights).map((index) => view.lights[index]);
  const { draws, state } = castersOf(list.draws, list.time);
  const aims = lights.map(({ kind, position, direction, angle }) => [kind, position, direction, angle]);
  const revision = JSON.stringify(aims) + state;
  if (lastPlans.get(list)?.revision !== revision) {
    const casters = new Map(draws.map((draw) => [draw, spheresToAimAt(draw)]));
    const spheres = [...new Set([...casters.values()].flat())];
    const tiles = lights.map((light) => planShadowTiles(light, spheres));
    const count = Math.max(tiles.flat().length, 1);
    const columns = Math.ceil(Math.sqrt(count));
    lastPlans.set(list, { revision, casters, tiles, columns, rows: Math.ceil(count / columns) });
  }
  return lastPlans.get(list)!;
});

/** Positions are measured from the tile's own origin, so that what is drawn owes nothing to the view's camera. */
function cameraFor(
  { origin, axes, halfWidth, growth, depth }: ShadowTile,
  viewport: Box,
  sceneOrigin: Vec3,
): PassCamera {
  const [right, up, forward] = axes;
  const perDepth = growth + (2 * halfWidth) / depth;
  const columns = forward.flatMap((ahead, axis) => [right[axis], up[axis], ahead * perDepth, ahead * growth]);
  return {
    clip: [...columns, 0, 0, -halfWidth, halfWidth],
    viewport,
    scissor: viewport,
    uniforms: {
      mlEye: subtract(origin, sceneOrigin),
      mlWorldEye: origin,
      mlDepthPlane: [...along([0, 0, 0], forward, 1 / depth), 0],
      mlDepthTag: 0,
    },
  };
}

export const SHADOW_ATLAS = offscreen({
  name: 'mlShadowAtlas',
  colors: [],
  readableDepth: true,
  size: ({ list }) => [lastPlans.get(list)!.columns * TILE_SIDE, lastPlans.get(list)!.rows * TILE_SIDE],
  isReadBy: ({ pass, draw: { kind, bodies } }, { lights }) =>
    (kind === 'surface' || kind === 'cap' || !!bodies) && !isDepthOnly(pass) && lights.some(({ shadows }) => shadows),
  keep: (view) => ({ revision: planAtlas(view).revision, view: { ...view, lights: [] } }),
});

export const shadowPass: Pass = {
  ...depthPass('shadows', frag),
  target: SHADOW_ATLAS,
  draws: ({ list }) => [...lastPlans.get(list)!.casters.keys()],
  cameras({ list }) {
    const { tiles, columns, casters } = lastPlans.get(list)!;
    return tiles.flat().map((tile, place) => {
      const [x, y] = [(place % columns) * TILE_SIDE, Math.floor(place / columns) * TILE_SIDE];
      const seen = new Set(tile.spheres);
      const camera = cameraFor(tile, { x, y, width: TILE_SIDE, height: TILE_SIDE }, list.origin);
      return { ...camera, sees: (draw) => casters.get(draw)!.some((sphere) => seen.has(sphere)) };
    });
  },
};
