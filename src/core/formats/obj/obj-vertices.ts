import { GrowingArray } from '../growing-array.js';

/** How many earlier uses of a position are searched. Past that a vertex is repeated, which keeps the time linear. */
const LONGEST_SEARCH = 24;

/** Numbers each combination of position, texture coordinate and normal that faces use. */
export class ObjVertices {
  /** Four a vertex: its three indices from 1 (0 for none), then one more than the previous vertex at its position. */
  private readonly keys = new GrowingArray(Int32Array, 1024);
  private readonly latestAt = new GrowingArray(Int32Array, 1024);

  get count(): number {
    return this.keys.length / 4;
  }

  vertexFor(position: number, texCoord: number, normal: number): number {
    const { keys, latestAt } = this;
    if (position >= latestAt.length) latestAt.add(position + 1 - latestAt.length);
    const latest = latestAt.values[position];
    let { values } = keys;
    for (let next = latest, tries = 0; next && tries < LONGEST_SEARCH; tries++) {
      const at = (next - 1) * 4;
      if (values[at + 1] === texCoord && values[at + 2] === normal) return next - 1;
      next = values[at + 3];
    }
    const at = keys.add(4);
    values = keys.values;
    values[at] = position;
    values[at + 1] = texCoord;
    values[at + 2] = normal;
    values[at + 3] = latest;
    latestAt.values[position] = (at >> 2) + 1;
    return at >> 2;
  }

  /** Fills `target` with each vertex's entry in `source`, by the index in `slot` of its key. */
  gather<Values extends Float32Array | Float64Array>(source: Values, slot: number, target: Values): Values {
    const { count } = this;
    const keys = this.keys.values;
    const size = target.length / (count || 1);
    for (let vertex = 0; vertex < count; vertex++) {
      const from = (keys[vertex * 4 + slot] - 1) * size;
      if (from < 0 || from >= source.length) continue;
      for (let i = 0; i < size; i++) target[vertex * size + i] = source[from + i];
    }
    return target;
  }
}
