import { middleOf } from '../geometry/bounds.js';
import { boundsByNode, unionOf } from '../geometry/model-bounds.js';
import { materialNames } from '../geometry/model.js';
import { boundsFrom } from '../geometry/origin.js';
import type { Bounds, Model, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { subtract } from '../math.js';

/** Whether the pieces of a pattern, which had `*` between them, make up the text. */
function fits(pieces: string[], text: string): boolean {
  const [first, last] = [pieces[0], pieces.at(-1)!];
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const piece of pieces.slice(1, -1)) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return at <= text.length - last.length;
}

function file<Key>(lists: Map<Key, number[]>, key: Key, node: number): void {
  if (!lists.get(key)?.push(node)) lists.set(key, [node]);
}

/** The nodes of a model that have geometry, or have some below them. Boxes are measured from the model's origin. */
export class PartTree {
  readonly paths: string[] = [];
  /** Round a node's own geometry. */
  readonly boxes: (Bounds | undefined)[] = [];
  /** Round that and all below it. */
  readonly wholeBoxes: (Bounds | undefined)[];
  /** From the model's centre to the node's. */
  readonly directions: Vec3[];
  /** By the parent, which the roots lack. */
  readonly #children = new Map<number | undefined, number[]>();
  readonly #byName = new Map<string, number[]>();
  readonly #byPath = new Map<string, number[]>();
  readonly #materials: string[][] = [];

  constructor(readonly model: Model) {
    const { nodes, origin, bounds } = model;
    for (const [node, box] of boundsByNode(model)) this.boxes[node] = boundsFrom(origin, box);
    const whole = (this.wholeBoxes = [...this.boxes]);
    for (let node = nodes.length; node--;) {
      const [{ parent }, box] = [nodes[node], whole[node]];
      if (box && parent !== undefined) whole[parent] = unionOf([box, whole[parent] ?? box]);
    }
    const centre = middleOf(bounds);
    this.directions = nodes.map((_, node) => subtract(middleOf(this.boxes[node] ?? whole[node] ?? bounds), centre));
    nodes.forEach(({ name, parent }, node) => {
      this.paths[node] = [this.paths[parent!], name].filter(Boolean).join('/');
      if (!whole[node]) return;
      file(this.#children, parent, node);
      file(this.#byName, name, node);
      file(this.#byPath, this.paths[node], node);
    });
  }

  get names(): string[] {
    return [...this.#byName.keys(), ...this.#byPath.keys()].filter(Boolean);
  }

  /** The names of a node's own materials, which are empty where the file gives none. */
  materialsOf(node: number): string[] {
    const { mesh, ranges } = this.model.nodes[node];
    const parts = this.model.meshes[mesh!]?.parts ?? [];
    return (this.#materials[node] ??= [
      ...new Set((ranges?.map(({ part }) => parts[part]) ?? parts).map(({ material }) => material.name ?? '')),
    ]);
  }

  /** The names of materials that a pattern matches, in any variant. */
  matchMaterials(pattern: string): string[] {
    const names = materialNames(this.model);
    if (names.includes(pattern)) return [pattern];
    const pieces = pattern.split('*');
    return pieces.length < 2 ? [] : names.filter((name) => fits(pieces, name));
  }

  /** The nodes that show one of these materials, without those that lie below another of them. */
  nodesWith(materials: string[]): number[] {
    const names = new Set(materials);
    return this.#topmost(
      [...this.paths.keys()].filter((node) => this.materialsOf(node).some((name) => names.has(name))),
    );
  }

  /** Without a node, the roots. */
  childrenOf(node?: number): number[] {
    return this.#children.get(node) ?? [];
  }

  /** The node and all below it. */
  familyOf(node: number): number[] {
    const family = [node];
    for (const member of family) for (const child of this.childrenOf(member)) family.push(child);
    return family;
  }

  /** Nearest first. */
  ancestorsOf(node: number): number[] {
    const { nodes } = this.model;
    const ancestors: number[] = [];
    for (let at = nodes[node].parent; at !== undefined; at = nodes[at].parent) ancestors.push(at);
    return ancestors;
  }

  /** The nodes that a pattern names, in the file's order, without those that lie below another of them. */
  match(pattern: string): number[] {
    return this.#topmost(this.#find(pattern));
  }

  #topmost(nodes: number[]): number[] {
    const found = new Set(nodes);
    return [...found].filter((node) => !this.ancestorsOf(node).some((above) => found.has(above))).sort((a, b) => a - b);
  }

  /** A pattern that matches this node alone. */
  patternOf(node: number): string {
    const path = this.paths[node];
    const isAlone = (pattern: string): boolean => String(this.match(pattern)) === String(node);
    const short = [this.model.nodes[node].name, path].find((pattern) => pattern && isAlone(pattern));
    if (short) return short;
    // Another part may be called `Bolt[2]`, and a name wins over a number.
    let number = String(this.#byPath.get(path)!.indexOf(node) + 1);
    while (this.#isName(`${path}[${number}]`)) number = `0${number}`;
    return `${path}[${number}]`;
  }

  /** A pattern that matches every part, even where one of them is called `*`. */
  get patternOfAll(): string {
    let pattern = '*';
    while (this.#isName(pattern)) pattern += '*';
    return pattern;
  }

  #isName(text: string): boolean {
    return this.#byName.has(text) || this.#byPath.has(text);
  }

  #find(pattern: string): number[] {
    const exact = [...(this.#byName.get(pattern) ?? []), ...(this.#byPath.get(pattern) ?? [])];
    if (exact.length) return exact;
    const [, path, number] = /^([^]*)\[(\d+)]$/.exec(pattern) ?? [];
    const numbered = this.#byPath.get(path)?.[Number(number) - 1];
    if (numbered !== undefined) return [numbered];
    const pieces = pattern.split('*');
    if (pieces.length < 2) return [];
    return [...this.#byName, ...this.#byPath].flatMap(([text, nodes]) => (fits(pieces, text) ? nodes : []));
  }
}

export const treeOf = oncePer((model: Model) => new PartTree(model));
