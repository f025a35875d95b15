import type { Bounds } from '../geometry/types.js';
import { transformBounds } from '../plot/node-bounds.js';
import type { Draw } from '../scene/draw-list.js';
import type { VolumeDraw, VolumeNode } from './volume-node.js';

/** Each takes three of a GPU's sixteen texture units. */
const MOST_MIXED = 4;

/** Clouds that reach into each other, and so must be marched through together. */
export interface Mixture extends VolumeDraw {
  clouds: VolumeDraw[];
}

const isCloud = (draw: Draw): draw is VolumeDraw => draw.kind === 'volume' && (draw as VolumeDraw).mode === 'cloud';

const boxOf = ({ nodes: [node] }: Draw): Bounds => transformBounds(node.world, (node as VolumeNode).bounds)!;

function overlap(one: Draw, other: Draw): boolean {
  const [a, b] = [boxOf(one), boxOf(other)];
  return a.min.every((low, axis) => low < b.max[axis] && b.min[axis] < a.max[axis]);
}

/** The mixture of each cloud that is in one. `crowded` says that some had too many to hold all. */
export function mixturesOf(draws: Draw[]): { mixtures: Map<Draw, Mixture>; crowded: boolean } {
  const all = draws.filter(isCloud);
  let groups: VolumeDraw[][] = [];
  for (const cloud of all) {
    const met = groups.filter((group) => group.some((other) => overlap(cloud, other)));
    groups = [...groups.filter((group) => !met.includes(group)), [...met.flat(), cloud]];
  }
  const mixtures = new Map<Draw, Mixture>();
  for (const group of groups) {
    const clouds = all.filter((cloud) => group.includes(cloud)).slice(-MOST_MIXED);
    const mixture = { ...clouds.at(-1)!, clouds };
    if (clouds.length > 1) for (const cloud of clouds) mixtures.set(cloud, mixture);
  }
  return { mixtures, crowded: groups.some(({ length }) => length > MOST_MIXED) };
}
