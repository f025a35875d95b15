import { createNode } from '../geometry/model.js';
import type { IndexRange, FileMaterial, ModelNode, Part, Primitive } from '../geometry/types.js';
import { IndexList, type Group } from './index-list.js';
import { MAX_CONCAVE_CORNERS, MAX_GROUPS } from './limits.js';
import { cached, counted, type ModelFile } from './model-file.js';
import { repairFan, type Coordinates } from './triangulate.js';

/** As a mesh's `polygons` has them. */
function polygonsOf(lists: IndexList[], parts: Part[], indexCount: number): Uint8Array {
  const polygons = new Uint8Array(Math.ceil(indexCount / 3));
  lists.forEach(({ fans: { values, length } }, part) => {
    for (let i = 0; i < length; i += 2) {
      const first = ((parts[part].start + values[i]) / 3) | 0;
      for (let triangle = 1; triangle < values[i + 1] - 2; triangle++) polygons[first + triangle] = 1;
    }
  });
  return polygons;
}

/** Gathers primitives into one part for each material and kind, in whatever order a file gives them. */
export class PartBuilder {
  readonly #file: ModelFile;
  readonly #lists = new Map<FileMaterial, Map<Primitive, IndexList>>();
  readonly #unnamed: Group = { name: '' };
  /** In the order of the file, each with its ranges once they are known. */
  readonly #groups = new Map<Group, IndexRange[]>([[this.#unnamed, []]]);
  #group = this.#unnamed;

  constructor(file: ModelFile) {
    this.#file = file;
  }

  /** Lists that are asked for from now on add to this group. */
  enter(group = this.#unnamed): void {
    if (this.#groups.size > MAX_GROUPS && !this.#groups.has(group)) {
      if (this.#group !== this.#unnamed)
        this.#file.warn('groups past the limit of 100,000 are shown without their names');
      group = this.#unnamed;
    }
    cached(this.#groups, (this.#group = group), () => []);
  }

  list(primitive: Primitive, material: FileMaterial, capacity?: number): IndexList {
    const ofMaterial = cached(this.#lists, material, () => new Map<Primitive, IndexList>());
    const list = cached(ofMaterial, primitive, () => new IndexList(capacity));
    if (list.runs.at(-1)?.start === list.length) list.runs.pop();
    if (list.runs.at(-1)?.group !== this.#group) list.runs.push({ group: this.#group, start: list.length });
    return list;
  }

  /** `nodes` is empty if the file named no group. */
  build(positions: Coordinates): { indices: Uint32Array; parts: Part[]; nodes: ModelNode[]; polygons?: Uint8Array } {
    const parts: Part[] = [];
    const filled: IndexList[] = [];
    let total = 0;
    for (const [material, ofMaterial] of this.#lists) {
      for (const [primitive, list] of ofMaterial) {
        if (!list.length) continue;
        this.#repairFans(list, positions);
        list.runs.forEach(({ group, start }, i) => {
          const count = (list.runs[i + 1]?.start ?? list.length) - start;
          if (count) this.#groups.get(group)!.push({ part: parts.length, start: total + start, count });
        });
        parts.push({ primitive, start: total, count: list.length, material });
        filled.push(list);
        total += list.length;
      }
    }
    const nodes = this.#groups.size > 1 ? this.#nodes() : [];
    const rest = {
      parts,
      nodes,
      ...(filled.some(({ fans }) => fans.length) && { polygons: polygonsOf(filled, parts, total) }),
    };
    if (filled.length === 1) return { indices: filled[0].trimmed(), ...rest };
    const indices = new Uint32Array(total);
    filled.forEach((list, i) => indices.set(list.view(), parts[i].start));
    return { indices, ...rest };
  }

  /** One for each group that holds anything, itself or below. */
  #nodes(): ModelNode[] {
    const nodes: ModelNode[] = [];
    const numbers = new Map<Group, number>();
    const numberOf = (group: Group): number =>
      cached(numbers, group, () => {
        const ranges = this.#groups.get(group);
        const parent = group.parent && { parent: numberOf(group.parent) };
        return nodes.push(createNode({ name: group.name, ...parent, ...(ranges?.length && { mesh: 0, ranges }) })) - 1;
      });
    for (const [group, ranges] of this.#groups) if (ranges.length) numberOf(group);
    return nodes;
  }

  #repairFans({ values, fans }: IndexList, positions: Coordinates): void {
    for (let i = 0; i < fans.length; i += 2) {
      if (repairFan(values, fans.values[i], fans.values[i + 1], positions)) continue;
      throw this.#file.error(
        `it has a concave face of ${counted(fans.values[i + 1], 'corner')}, past the limit of ` +
          `${counted(MAX_CONCAVE_CORNERS, 'corner')}. Export the model as triangles`,
      );
    }
  }
}
