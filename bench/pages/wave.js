/** A square of cells in xz, and a way to ripple it that costs little beside the libraries' own work. */
export function wave(segments) {
  const side = segments + 1;
  const positions = new Float32Array(side * side * 3);
  const indices = new Uint32Array(segments * segments * 6);
  for (let vertex = 0; vertex < side * side; vertex++) {
    const [column, row] = [vertex % side, Math.floor(vertex / side)];
    positions.set([(2 * column) / segments - 1, 0, (2 * row) / segments - 1], vertex * 3);
    if (row === segments || column === segments) continue;
    const below = vertex + side;
    indices.set([vertex, below, vertex + 1, vertex + 1, below, below + 1], (row * segments + column) * 6);
  }
  const heights = new Float32Array(side);
  function move(seconds) {
    for (let step = 0; step < side; step++) heights[step] = 0.2 * Math.sin((12 * step) / segments + 2 * seconds);
    for (let row = 0, at = 1; row < side; row++) {
      for (let column = 0; column < side; column++, at += 3) positions[at] = heights[row] * heights[column];
    }
  }
  return { positions, indices, move };
}
