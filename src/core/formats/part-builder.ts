import type { Material, Part, Primitive } from '../geometry/types.js';
import { GrowingArray } from './growing-array.js';
import { repairFan, type Coordinates } from './triangulate.js';

/** The indices of one part. */
export class IndexList extends GrowingArray<Uint32Array> {
  /** Start and number of corners of each polygon above a triangle. */
  readonly fans = new GrowingArray(Uint32Array, 0);

  constructor(capacity?: number) {
    super(Uint32Array, capacity);
  }

  addPoint(vertex: number): void {
    const at = this.add(1);
    this.values[at] = vertex;
  }

  addLine(a: number, b: number): void {
    const at = this.add(2);
    this.values[at] = a;
    this.values[at + 1] = b;
  }

  addTriangle(a: number, b: number, c: number): void {
    const at = this.add(3);
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
  }

  /** Written as a fan for now, since its vertices may come later in the file. */
  addPolygon(corners: Uint32Array, size: number): void {
    if (size > 3) {
      const at = this.fans.add(2);
      this.fans.values[at] = this.length;
      this.fans.values[at + 1] = size;
    }
    for (let i = 2; i < size; i++) this.addTriangle(corners[0], corners[i - 1], corners[i]);
  }

  /** Strips repeat a vertex to turn or to jump, and those triangles are no part of the surface. */
  addStrip(vertices: ArrayLike<number>, start: number, end: number): void {
    for (let i = start + 2; i < end; i++) {
      const odd = (i - start) & 1;
      const a = vertices[i - 2 + odd];
      const b = vertices[i - 1 - odd];
      const c = vertices[i];
      if (a !== b && b !== c && c !== a) this.addTriangle(a, b, c);
    }
  }
}

/** Gathers primitives into one part for each material and kind, in whatever order a file gives them. */
export class PartBuilder {
  private readonly lists = new Map<Material, Map<Primitive, IndexList>>();

  list(primitive: Primitive, material: Material, capacity?: number): IndexList {
    let ofMaterial = this.lists.get(material);
    if (!ofMaterial) this.lists.set(material, (ofMaterial = new Map<Primitive, IndexList>()));
    let list = ofMaterial.get(primitive);
    if (!list) ofMaterial.set(primitive, (list = new IndexList(capacity)));
    return list;
  }

  build(positions: Coordinates): { indices: Uint32Array; parts: Part[] } {
    const parts: Part[] = [];
    const filled: IndexList[] = [];
    let total = 0;
    for (const [material, ofMaterial] of this.lists) {
      for (const [primitive, list] of ofMaterial) {
        if (!list.length) continue;
        repairFans(list, positions);
        parts.push({ primitive, start: total, count: list.length, material });
        filled.push(list);
        total += list.length;
      }
    }
    if (filled.length === 1) return { indices: filled[0].trimmed(), parts };
    const indices = new Uint32Array(total);
    filled.forEach((list, i) => indices.set(list.view(), parts[i].start));
    return { indices, parts };
  }
}

function repairFans({ values, fans }: IndexList, positions: Coordinates): void {
  for (let i = 0; i < fans.length; i += 2) repairFan(values, fans.values[i], fans.values[i + 1], positions);
}

/** Every vertex as a point. */
export function pointCloud(count: number, material: Material = {}): { indices: Uint32Array; parts: Part[] } {
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return { indices, parts: count ? [{ primitive: 'points', start: 0, count, material }] : [] };
}
