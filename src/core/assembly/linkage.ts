import type { Vec3 } from '../geometry/types.js';
import type { PartTree } from './part-tree.js';

/** What a rule says of where its nodes go. */
export interface Link {
  nodes: number[];
  position?: Vec3;
  rotation?: Vec3;
  /** In the model's units. */
  pivot?: Vec3;
  /** An earlier rule, with whose parts these move. */
  holder?: Link;
}

/** What all the rules say of where a node goes. */
export interface Move extends Pick<Link, 'position' | 'rotation' | 'pivot'> {
  /** The node that the pivot is fixed to. Without a pivot, the turn is about its centre. */
  centre?: number;
  /** Its move comes after this one. */
  carrier?: Carrier;
}

/** A part that others move with. Its own carrier is always an older one, so no chain of them is a loop. */
interface Carrier {
  node: number;
  move?: Move;
}

export const displaces = (move?: Move): boolean =>
  !!move && (!!move.position?.some(Boolean) || !!move.rotation?.some(Boolean) || displaces(move.carrier?.move));

const hangsOn = (move: Move | undefined, carrier: Carrier): boolean =>
  move === carrier.move || (!!move?.carrier && hangsOn(move.carrier.move, carrier));

function moveAfter(old: Move | undefined, link: Link, root: number, carrier?: Carrier): Move | undefined {
  const { position, rotation, pivot } = link;
  if (!(position ?? rotation ?? pivot) && (!carrier || (old && hangsOn(old, carrier)))) return old;
  // What moved it before is in its carrier's move, and must not count twice.
  const move: Move = carrier && carrier !== old?.carrier ? { carrier } : { ...old };
  if (rotation ?? pivot) {
    move.pivot = pivot ?? (move.centre === root ? move.pivot : undefined);
    move.centre = root;
  }
  return { ...move, position: position ?? move.position, rotation: rotation ?? move.rotation };
}

/** The move of each node that has one. Nodes that go together share it. */
export function movesOf(tree: PartTree, links: Link[]): (Move | undefined)[] {
  const moves: (Move | undefined)[] = [];
  const holders = new Set(links.map(({ holder }) => holder));
  const carriers = new Map<Link | undefined, Map<number, Carrier>>();

  /** Of the holder's matches, the one that the node lies below, or else the first. */
  function carrierOf(node: number, holder?: Link): Carrier | undefined {
    const own = carriers.get(holder);
    if (!own?.size) return holder && carrierOf(node, holder.holder);
    return own.get([node, ...tree.ancestorsOf(node)].find((each) => own.has(each)) ?? holder!.nodes[0]);
  }

  for (const link of links) {
    const turns = link.rotation ?? link.pivot;
    const next = new Map<Move | undefined, Move | undefined>();
    for (const root of (turns ?? link.position ?? link.holder) ? link.nodes : []) {
      const carrier = carrierOf(root, link.holder);
      if (turns ?? carrier) next.clear();
      for (const node of tree.familyOf(root)) {
        const old = moves[node];
        if (!next.has(old)) next.set(old, moveAfter(old, link, root, carrier));
        moves[node] = next.get(old);
      }
    }
    if (holders.has(link)) carriers.set(link, new Map(link.nodes.map((node) => [node, { node, move: moves[node] }])));
  }
  // A later rule may have moved a carrier further.
  for (const own of carriers.values()) {
    for (const carrier of own.values())
      if (moves[carrier.node]?.carrier === carrier.move?.carrier) carrier.move = moves[carrier.node];
  }
  return moves;
}
