/** For each vertex, the lowest index of a vertex at exactly the same place. */
export function weldByPosition(positions: Float32Array): Uint32Array {
  const count = Math.floor(positions.length / 3);
  const bits = new Int32Array(positions.buffer, positions.byteOffset, count * 3);
  const mask = 2 ** Math.ceil(Math.log2(count * 2 + 2)) - 1;
  const slots = new Uint32Array(mask + 1);
  const first = new Uint32Array(count);
  // Adding zero would turn -0 into 0; this does it on the bits.
  const unsignedZero = (word: number): number => (word << 1 ? word : 0);

  for (let vertex = 0; vertex < count; vertex++) {
    const at = vertex * 3;
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) {
      hash = Math.imul(hash ^ unsignedZero(bits[at + axis]), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    first[vertex] = vertex;
    // NaN equals nothing, so a run of them would otherwise pile up in one slot.
    if (Number.isNaN(positions[at] + positions[at + 1] + positions[at + 2])) continue;
    for (let slot = Math.imul(hash, 0x85ebca6b) >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      if (!slots[slot]) {
        slots[slot] = vertex + 1;
        break;
      }
      const other = (slots[slot] - 1) * 3;
      if (
        positions[other] === positions[at] &&
        positions[other + 1] === positions[at + 1] &&
        positions[other + 2] === positions[at + 2]
      ) {
        first[vertex] = slots[slot] - 1;
        break;
      }
    }
  }
  return first;
}
