import type { Placement } from '../geometry/placements.js';
import type { IndexRange, ModelMesh } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import type { Arrangement } from './arrangement.js';
import type { PartTree } from './part-tree.js';

/** Up to this many nodes of one mesh are drawn one by one to move or sort them, which needs no upload. */
const FEW_NODES = 128;

/** Indices that one draw covers. */
export interface Run extends IndexRange {
  /** Of its first node. */
  placement: Placement;
  isOneNode: boolean;
}

/** A mesh that nodes divide among them in ranges. */
export class SharedMesh {
  readonly #data: ModelMesh;
  readonly #tree: PartTree;
  readonly #ranges: Run[];
  readonly #isFew: boolean;
  readonly #runs = oncePer<Arrangement, Map<string, Run[]>>(() => new Map());
  #spread?: { directions: Float32Array; joined: Set<number> };

  constructor(data: ModelMesh, sharers: Placement[], tree: PartTree) {
    [this.#data, this.#tree, this.#isFew] = [data, tree, sharers.length <= FEW_NODES];
    this.#ranges = sharers
      .flatMap((placement) => placement.ranges!.map((range) => ({ ...range, placement, isOneNode: true })))
      .sort((a, b) => a.start - b.start);
  }

  /** The direction in which each vertex's node moves. */
  get directions(): Float32Array {
    return this.#spreadOut().directions;
  }

  /** The ranges that show, with neighbours of one style joined. */
  runsOf(arrangement: Arrangement, exploded: boolean, transparent: boolean): Run[] {
    const known = this.#runs(arrangement);
    const key = `${exploded} ${transparent}`;
    if (known.has(key)) return known.get(key)!;
    const { styles } = arrangement;
    const standsAlone = ({ placement: { node } }: Run): boolean =>
      this.#isFew ? exploded || transparent : exploded && this.#spreadOut().joined.has(node);
    const runs: Run[] = [];
    for (const range of this.#ranges) {
      const style = styles[range.placement.node];
      if (style.hidden) continue;
      const last = runs.at(-1);
      const follows = last?.part === range.part && last.start + last.count === range.start;
      if (follows && styles[last.placement.node] === style && !standsAlone(last) && !standsAlone(range)) {
        last.count += range.count;
        last.isOneNode &&= last.placement === range.placement;
      } else runs.push({ ...range });
    }
    known.set(key, runs);
    return runs;
  }

  /** A vertex goes with the first node that has it. Any other such node is `joined`, and cannot go by its vertices. */
  #spreadOut(): { directions: Float32Array; joined: Set<number> } {
    if (this.#spread) return this.#spread;
    const { indices, streams } = this.#data;
    const directions = new Float32Array(streams.positions.length);
    const owners = new Int32Array(directions.length / 3).fill(-1);
    const joined = new Set<number>();
    for (const {
      start,
      count,
      placement: { node },
    } of this.#ranges) {
      const direction = this.#tree.directions[node];
      for (const vertex of indices.subarray(start, start + count)) {
        if (owners[vertex] < 0) {
          owners[vertex] = node;
          directions.set(direction, vertex * 3);
        } else if (owners[vertex] !== node) joined.add(node);
      }
    }
    return (this.#spread = { directions, joined });
  }
}
