import type { Placement } from '../core/geometry/placements.js';
import type { Vec3 } from '../core/geometry/types.js';
import { along, dot, invert, subtract, transformPoint, unit } from '../core/math.js';
import { Batch, type Draw } from '../core/scene/draw-list.js';
import type { Material } from '../core/scene/material.js';
import type { SceneNode } from '../core/scene/node.js';
import { SurfaceNode } from '../core/scene/surface-node.js';
import type { View } from './frame.js';
import { instanceWithId, wholeNumber, type Question, type Spot } from './passes/pick.js';
import { pixelPass } from './passes/pixel-pass.js';
import { readPass } from './read-pass.js';

export type { Spot };

export interface Hit {
  node: SceneNode;
  /** Which one, where the node has copies. */
  copy?: number;
  position: Vec3;
  /** Of the side that faces the eye. */
  normal: Vec3;
  /** In the units of the node's model or mesh; for anything else, in the node's own space. */
  readonly modelPosition: Vec3;
  /** The name of a model's part. It is searched for when it is read. */
  readonly part: string | null;
  placement?: Placement;
  /** sRGB, 0 to 1. Only when asked for. */
  albedo?: Vec3;
  shown?: Vec3;
  /** Of a surface. */
  material?: Material;
}

/** Lines and points are found as if they were at least this wide, in CSS pixels. */
export const THIN_WIDTH = 9;
/** Half of the largest point that all browsers draw, in device pixels. */
export const POINT_MARGIN = 128;

/** Asks how far along `axis` from the eye a spot's surface lies, knowing that it is between `min` and `max`. */
function distanceQuestion(
  spot: Spot,
  axis: Vec3,
  min: number,
  max: number,
): Question & { read(pixel: Uint8Array): number } {
  const range = max - min;
  return {
    spot,
    channel: 'distance',
    plane: [...along([0, 0, 0], axis, 1 / range), -min / range],
    read: (pixel) => (pixel[3] ? min + (wholeNumber(pixel) / 0xffffff) * range : Infinity),
  };
}

const depthQuestion = ({ camera }: View, spot: Spot): ReturnType<typeof distanceQuestion> =>
  distanceQuestion(spot, subtract([0, 0, 0], camera.back), camera.near, camera.far);

function ask(view: View, ...pass: Parameters<typeof pixelPass>): Uint8Array[] {
  const pixels = readPass(view, pixelPass(...pass));
  return pass[1].map((_, index) => pixels.subarray(index * 4, index * 4 + 4));
}

/** A wireframe is picked as the surface that it stands for. Sprites, and lines that only mark a surface, are not. */
export function pickable(draw: Draw): Draw[] {
  if (draw.kind === 'particles') return draw.bodies ? [draw] : [];
  if (!(draw instanceof Batch) || !draw.drawable.lines || draw.drawable.lines === 'part') return [draw];
  return draw.drawable.lines === 'wireframe' ? [draw.as('surface')] : [];
}

const isThin = (draw: Draw): boolean =>
  draw instanceof Batch ? draw.drawable.part!.primitive !== 'triangles' : !!draw.thin;

function hitOn(
  draw: Draw,
  instance: number,
  position: Vec3,
): Pick<Hit, 'node' | 'copy' | 'position' | 'modelPosition' | 'part' | 'placement'> {
  const node = draw.nodes[instance];
  const own = transformPoint(invert(node.world), position);
  const copy = (draw as Partial<Batch>).copies?.[instance];
  if (copy)
    return { node, copy: copy.index, position, modelPosition: transformPoint(invert(copy.frame), own), part: null };
  if (!(node instanceof SurfaceNode) || node.sphere) return { node, position, modelPosition: own, part: null };
  const { model, mesh, shape } = node as SurfaceNode;
  const stored = transformPoint(invert(shape), own);
  const placement = (draw as Partial<Batch>).placements?.[instance];
  return {
    node,
    position,
    placement,
    modelPosition: along(model?.unmoved?.(stored, placement) ?? stored, (model ?? mesh!).origin, 1),
    get part() {
      return model?.partAt(stored, placement) ?? null;
    },
  };
}

export function pick(view: View, spot: Spot, withColors = false): Hit | undefined {
  const { camera, list } = view;
  const draws = list.draws.flatMap(pickable);
  const margin = draws.some(isThin) ? POINT_MARGIN : 0;
  const depth = depthQuestion(view, spot);
  const channels = withColors ? (['id', 'normal', 'albedo', 'shown'] as const) : (['id', 'normal'] as const);
  // A line or a point may lie beside the spot, so its place across the view is asked for too.
  const { centre, radius } = list.reach;
  const across = (margin ? [camera.right, camera.up] : []).map((axis) => {
    const middle = dot(subtract(centre, camera.eye), axis);
    const half = 2 * (radius || list.extent.radius);
    return distanceQuestion(spot, axis, middle - half, middle + half);
  });
  const questions = [depth, ...across, ...channels.map((channel) => ({ spot, channel }))];

  const find = (minWidth: number): [hit: Hit, thin: boolean] | undefined => {
    const [depthPixel, ...pixels] = ask(view, draws, questions, margin, minWidth);
    if (!depthPixel[3]) return undefined;
    const [right, up] = across.map((question) => question.read(pixels.shift()!));
    const [id, normal, albedo, shown] = pixels;
    const [draw, instance] = instanceWithId(draws, wholeNumber(id));
    const position = isThin(draw)
      ? along(along(along(camera.eye, camera.right, right), camera.up, up), camera.back, -depth.read(depthPixel))
      : camera.unproject(...spot, depth.read(depthPixel));
    const triple = (channel: (axis: number) => number): Vec3 => [channel(0), channel(1), channel(2)];
    const color = (pixel?: Uint8Array): Vec3 | undefined => pixel && triple((axis) => pixel[axis] / 255);
    const hit = Object.assign(hitOn(draw, instance, position), {
      normal: unit(triple((axis) => normal[axis] * 4 + ((normal[3] >> (axis * 2)) & 3) - 511)),
      albedo: color(albedo),
      shown: color(shown),
      material: (draw instanceof Batch ? draw : draw.bodies?.[0])?.drawable.material,
    });
    return [hit, isThin(draw)];
  };
  // A line or point right under the spot wins over a nearer one that is only within reach.
  const [hit, thin] = find(THIN_WIDTH) ?? [];
  const [exact, exactIsThin] = (thin && find(0)) || [];
  return exactIsThin ? exact : hit;
}

/** The nearest solid surface at each spot, if there is one, and how far off it is. */
export function solidsAt(view: View, spots: Spot[]): ({ node: SceneNode; depth: number } | undefined)[] {
  const solid = view.list.draws.filter((draw) => !draw.blended || draw.hidesLabels);
  if (!solid.length) return [];
  const depths = spots.map((spot) => depthQuestion(view, spot));
  const pixels = ask(view, solid, [...depths, ...spots.map((spot) => ({ spot, channel: 'id' as const }))]);
  return depths.map((question, index) => {
    if (!pixels[index][3]) return undefined;
    const [draw, instance] = instanceWithId(solid, wholeNumber(pixels[spots.length + index]));
    return { node: draw.nodes[instance], depth: question.read(pixels[index]) };
  });
}
