/** A cloud round a helix, with a value at each point. */
export function* tableLines(rows) {
  yield 'x,y,z,heat\n';
  for (let row = 0; row < rows; row++) {
    const [turn, around] = [(row / rows) * 6 * Math.PI, row * 2.399963];
    const radius = 1 + 0.2 * Math.cos(around);
    const numbers = [
      radius * Math.cos(turn),
      radius * Math.sin(turn),
      turn / 6 + 0.2 * Math.sin(around),
      Math.sin(turn),
    ];
    yield `${numbers.map((number) => number.toFixed(5)).join()}\n`;
  }
}

/** The same cloud, in four categories along the helix, and with a year for each row. */
export function* groupedLines(rows) {
  let row = -1;
  for (const line of tableLines(rows)) {
    const more =
      row < 0 ? 'group,year' : `${['north', 'east', 'south', 'west'][Math.floor((4 * row) / rows)]},${row % 10}`;
    row++;
    yield `${line.trimEnd()},${more}\n`;
  }
}

export function* matrixLines(side) {
  const line = Array.from({ length: side }, (_, index) => Math.PI * ((2 * index) / (side - 1) - 1));
  for (const y of line) yield `${line.map((x) => (Math.sin(x) * Math.cos(y)).toFixed(4)).join()}\n`;
}
