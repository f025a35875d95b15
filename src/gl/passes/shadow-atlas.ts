// The depth of the casters as each light sees them, in tiles of one texture.
import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { along, clamp, subtract, type BoundingSphere } from '../../core/math.js';
import { castersOf, spheresOf } from '../../core/scene/casters.js';
import { Batch, type Draw, type DrawList } from '../../core/scene/draw-list.js';
import { shadowedLights } from '../../core/scene/lighting.js';
import { planShadowTiles, type ShadowTile } from '../../core/scene/shadow-tiles.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';
import frag from '../../shaders/depth.frag.glsl';
import { isDepthOnly, type View } from '../frame.js';
import type { Box, Pass, PassCamera } from '../graph.js';
import { offscreen } from '../targets.js';
import { depthPass, withVeils } from './depth-pass.js';

/** The side of a tile while the casters move, and for shapes, which have tiles of their own. */
const USUAL_SIDE = 512;
/** A model's details must make do with its own tile. At rest, that has about two texels for each pixel, up to these. */
const [LONGEST_SIDE, MOST_TEXELS] = [2048, 2 * 2048 ** 2];
/** What the camera looks at gets a tile of its own once it is this many times smaller than a caster. */
const CLOSE_UP = 2.2;

interface AtlasPlan {
  /** Changes when a light or a caster does. */
  scene: string;
  revision: string;
  side: number;
  /** Each with the spheres that the tiles aim at. */
  casters: Map<Draw, BoundingSphere[]>;
  /** By light. They fill the grid in this order. */
  tiles: ShadowTile[][];
  hasVeils: boolean;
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

/** Whether some caster is a mesh or a model, whose details have no spheres of their own. */
export const hasDetailedCasters = ({ list }: View): boolean =>
  castersOf(list.draws, list.time).draws.some(({ nodes }) => !(nodes[0] as SurfaceNode).isConvex);

/** What the final picture asks beyond a draft: the side of a tile, and any sphere that must get one of its own. */
function detailFor(view: View): { side: number; closeUp: BoundingSphere[] } {
  if (!view.sample || !hasDetailedCasters(view)) return { side: USUAL_SIDE, closeUp: [] };
  const { camera, width, height, list } = view.tile?.whole ?? view;
  const { centre, radius } = camera.focus;
  return {
    side: clamp(2 ** Math.ceil(Math.log2(2 * Math.min(width, height))), USUAL_SIDE, LONGEST_SIDE),
    closeUp: radius * CLOSE_UP < list.extent.radius ? [{ centre, radius: radius * 0.7 }] : [],
  };
}

/** A new plan is made only when a light or a caster has changed, or when the final picture needs more detail. */
export const planAtlas = oncePer((view: View): AtlasPlan => {
  const { list } = view;
  const lights = shadowedLights(view.lights).map((index) => view.lights[index]);
  const { draws, state } = castersOf(list.draws, list.time);
  const aims = lights.map(({ kind, position, direction, angle, softness }) => [
    kind,
    position,
    direction,
    angle,
    softness,
  ]);
  const scene = JSON.stringify(aims) + state;
  const detail = detailFor(view);
  const revision = JSON.stringify(detail) + scene;
  const last = lastPlans.get(list);
  if (last?.revision === revision || (last?.scene === scene && !view.sample)) return last;

  const casters = new Map(draws.map((draw) => [draw, spheresToAimAt(draw)]));
  const spheres = [...new Set([...casters.values()].flat()), ...detail.closeUp];
  const tiles = lights.map((light) => planShadowTiles(light, spheres));
  const count = Math.max(tiles.flat().length, 1);
  const columns = Math.ceil(Math.sqrt(count));
  let { side } = detail;
  while (side > USUAL_SIDE && count * side ** 2 > MOST_TEXELS) side /= 2;
  const hasVeils = draws.some(({ blended }) => blended);
  const plan = { scene, revision, side, casters, tiles, hasVeils, columns, rows: Math.ceil(count / columns) };
  lastPlans.set(list, plan);
  return plan;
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
  // How much of the light the veils take before it meets the nearest solid.
  colors: ({ list }) => (lastPlans.get(list)!.hasVeils ? ['rgba8'] : []),
  readableDepth: true,
  size({ list }) {
    const { columns, rows, side } = lastPlans.get(list)!;
    return [columns * side, rows * side];
  },
  isReadBy: ({ pass, draw: { kind, bodies } }, { lights }) =>
    (kind === 'surface' || kind === 'cap' || !!bodies) && !isDepthOnly(pass) && lights.some(({ shadows }) => shadows),
  keep: (view) => ({ revision: planAtlas(view).revision, view: { ...view, lights: [] } }),
});

export const shadowPasses: Pass[] = withVeils({
  ...depthPass('shadows', frag),
  target: SHADOW_ATLAS,
  draws: ({ list }) => [...lastPlans.get(list)!.casters.keys()],
  cameras({ list }) {
    const { tiles, columns, casters, side } = lastPlans.get(list)!;
    return tiles.flat().map((tile, place) => {
      const [x, y] = [(place % columns) * side, Math.floor(place / columns) * side];
      const seen = new Set(tile.spheres);
      const camera = cameraFor(tile, { x, y, width: side, height: side }, list.origin);
      return { ...camera, sees: (draw) => casters.get(draw)!.some((sphere) => seen.has(sphere)) };
    });
  },
});
