import type { Declaration } from './host.js';

/** A node and its ancestors, through shadow roots, innermost first. */
export function ancestry(node: Node): Node[] {
  const nodes = [];
  for (
    let at: Node | undefined = node;
    at;
    at = at.parentNode ?? (at.nodeType === 11 ? (at as ShadowRoot).host : undefined)
  )
    nodes.push(at);
  return nodes;
}

/** In the order of the page, where a shadow tree comes before its host's children. */
export function precedes(a: Node, b: Node): boolean {
  const [pathA, pathB] = [a, b].map((node) => ancestry(node).reverse());
  const fork = pathA.findIndex((node, depth) => node !== pathB[depth]);
  if (fork < 0 || !pathB[fork]) return fork < 0;
  const [left, right] = [pathA[fork], pathB[fork]];
  if (!left.parentNode || !right.parentNode) return !left.parentNode;
  return !!(left.compareDocumentPosition(right) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** For each node, the declarations at or under it, in order. */
function indexByAncestor(declarations: Set<Declaration>): Map<Node, Declaration[]> {
  const index = new Map<Node, Declaration[]>();
  for (const declaration of [...declarations].sort((a, b) => (precedes(a.host.tag, b.host.tag) ? -1 : 1))) {
    for (const node of ancestry(declaration.host.tag)) {
      if (!index.get(node)?.push(declaration)) index.set(node, [declaration]);
    }
  }
  return index;
}

/** Finds what a name means at a place in the page. */
export class Declarations {
  readonly #byName = new Map<string, { all: Set<Declaration>; index?: Map<Node, Declaration[]> }>();

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  named(name: string): Iterable<Declaration> {
    return this.#byName.get(name)?.all ?? [];
  }

  add(declaration: Declaration): void {
    const all = this.#byName.get(declaration.name)?.all ?? new Set();
    this.#byName.set(declaration.name, { all: all.add(declaration) });
  }

  remove(declaration: Declaration): void {
    const { all } = this.#byName.get(declaration.name)!;
    all.delete(declaration);
    if (all.size) this.#byName.set(declaration.name, { all });
    else this.#byName.delete(declaration.name);
  }

  /** The one that shares the nearest ancestor with `user`; among equals, the last before it, or else the first. */
  find(name: string, user: Node): Declaration | undefined {
    const named = this.#byName.get(name);
    if (!named) return undefined;
    const index = (named.index ??= indexByAncestor(named.all));
    const equals = index.get(ancestry(user).find((node) => index.has(node))!) ?? [];
    let [low, high] = [0, equals.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (precedes(equals[middle].host.tag, user)) low = middle;
      else high = middle - 1;
    }
    return equals[low];
  }
}
