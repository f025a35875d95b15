import { evenSubset } from '../core/geometry/even-subset.js';
import type { Indices, Part } from '../core/geometry/types.js';
import { Batch, type Draw } from '../core/scene/draw-list.js';
import { hasOwnOutput, type Frame } from './frame.js';

/** The most points of one cloud in a draft: while frames are slow, and once they have proved to be fast. */
const [HURRIED, LEISURELY] = [200_000, 2_000_000];

/** By the indices, which outlast a mesh's parts while code moves its vertices. */
const subsets = new WeakMap<Indices, Map<string, Indices>>();

export const isLargeCloud = (draw: Draw): boolean =>
  draw instanceof Batch && draw.drawable.part?.primitive === 'points' && draw.drawable.part.count > HURRIED;

function subsetOf(indices: Indices, { start, count }: Part, most: number): Indices {
  const known = subsets.get(indices) ?? new Map<string, Indices>();
  const key = [start, count, most].join();
  const subset = known.get(key) ?? evenSubset(count, most).map((at) => indices[start + at]);
  subsets.set(indices, known.set(key, subset));
  return subset;
}

const orders = new WeakMap<Indices, { version: unknown; isInOrder: boolean }>();

/** Whether a large cloud's indices just count its vertices, so that the GPU need not be sent them. */
export function isCloudInOrder(batch: Batch): boolean {
  if (!isLargeCloud(batch)) return false;
  const { mesh } = batch.drawable;
  const { indices } = mesh.data;
  const version = mesh.versionOf('indices');
  if (orders.get(indices)?.version !== version) {
    let at = 0;
    while (indices[at] === at) at++;
    orders.set(indices, { version, isInOrder: at === indices.length });
  }
  return orders.get(indices)!.isInOrder;
}

/** An even subset of a large cloud, for the drafts on the screen. Picks, shadows and final pictures have every point. */
export function draftPoints({ view, overrides }: Frame, { drawable: { mesh, part } }: Batch): Indices | undefined {
  if (view.sample || view.hurried === undefined) return undefined;
  if (hasOwnOutput(overrides) && !overrides.followsPicture) return undefined;
  const most = view.hurried ? HURRIED : LEISURELY;
  return part!.count > most ? subsetOf(mesh.data.indices, part!, most) : undefined;
}
