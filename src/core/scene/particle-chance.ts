/** Particles in a block. The tables below are all that the GPU holds, whatever the count. */
export const BLOCK_SIZE = 16384;

/** Four chances, then the slot's number or the block's fill. */
export const CHANCE_WIDTH = 5;

// Stepping by this spreads births evenly at every count, and unties them from the order of drawing.
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** A number from 0 to 1 that looks unrelated to that of any other pair. */
function hash(seed: number, index: number): number {
  let bits = Math.imul(seed, 0x9e3779b1) + index;
  for (const odd of [0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f]) bits = Math.imul(bits ^ (bits >>> 15), odd);
  return (bits >>> 8) / 2 ** 24;
}

function table(rows: number, seed: number, particlesPerRow: number, last: (row: number) => number): Float32Array {
  const numbers = new Float32Array(rows * CHANCE_WIDTH);
  for (let row = 0; row < rows; row++) {
    const chances = [0, 1, 2].map((axis) => hash(seed, row * 3 + axis));
    numbers.set([...chances, (row * particlesPerRow * GOLDEN) % 1, last(row)], row * CHANCE_WIDTH);
  }
  return numbers;
}

/** The same for every emitter. Its seed is one that the `seed` attribute cannot have. */
export const slotTable = (): Float32Array => table(BLOCK_SIZE, 2 ** 31, 1, (slot) => slot);

export function blockTable(count: number, seed: number): Float32Array {
  return table(Math.ceil(count / BLOCK_SIZE), seed, BLOCK_SIZE, (block) =>
    Math.min(count - block * BLOCK_SIZE, BLOCK_SIZE),
  );
}
