import { paint, ramp } from './image.js';
import { mix, smoothstep } from './math.js';

const CELL = 128;
const COLUMNS = 8;
const ROWS = 4;
const HUES = [0xe4604e, 0xee9440, 0xdcb838, 0x6fb35c, 0x2fa8a0, 0x3f86cf, 0x7d6bcb, 0xc75fa5].map((hex, i) => [i, hex]);
const WHITE = [255, 255, 255];
const INK = [28, 34, 52];

// Pen strokes on a box 4 wide and 6 high, y up. Each pair of digits is a point.
const LETTERS = [
  '00 26 40,12 32',
  '00 06 36 45 44 33 03,33 42 41 30 00',
  '45 36 16 05 01 10 30 41',
  '00 06 26 44 42 20 00',
  '46 06 00 40,03 33',
  '46 06 00,03 33',
  '45 36 16 05 01 10 30 41 43 23',
  '00 06,40 46,03 43',
];
const DIGITS = ['15 26 20,10 30', '05 16 36 45 44 00 40', '05 16 36 45 44 33 23,33 42 41 30 10 01', '30 36 02 42'];

function segmentsOf(glyph, left) {
  return glyph.split(',').flatMap((stroke) => {
    const points = stroke.split(' ').map(([x, y]) => [Number(x) + left, Number(y) - 3]);
    return points.slice(1).map((point, i) => [points[i], point]);
  });
}

function distanceToSegment(x, y, [[ax, ay], [bx, by]]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const fraction = Math.min(1, Math.max(0, along));
  return Math.hypot(x - ax - (bx - ax) * fraction, y - ay - (by - ay) * fraction);
}

/** Cells named like a chessboard's: A1 is at u = 0, v = 0. Hue runs with u, and lightness with v. */
export function grid() {
  const labels = DIGITS.map((digit) => LETTERS.map((letter) => [...segmentsOf(letter, -5), ...segmentsOf(digit, 1)]));
  return paint(COLUMNS * CELL, ROWS * CELL, (x, down) => {
    const y = ROWS * CELL - 1 - down;
    const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    const [u, v] = [(x % CELL) + 0.5 - CELL / 2, (y % CELL) + 0.5 - CELL / 2];
    const hue = ramp(HUES, column);
    let color = row < 2 ? mix(hue, INK, 0.3 - 0.25 * row) : mix(hue, WHITE, 0.28 * row - 0.3);
    if ((Math.floor(x / 32) + Math.floor(y / 32)) % 2) color = mix(color, WHITE, 0.13);
    if (Math.max(Math.abs(u), Math.abs(v)) > CELL / 2 - 2) return WHITE;
    const distance = 6 * Math.min(...labels[row][column].map((segment) => distanceToSegment(u / 6, v / 6, segment)));
    return mix(color, row < 2 ? WHITE : INK, smoothstep(3.4, 2, distance));
  });
}
