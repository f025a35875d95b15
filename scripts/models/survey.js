// An aerial scan of a hamlet by a river, with no colours, in the metres of a UTM zone.
import { geoKeysRecord, lasFile } from './las-file.js';
import { chance } from './noise.js';

const [COLUMNS, ROWS, SPACING] = [200, 150, 0.5];
const CORNER = [512300, 5403100, 240];
const [GROUND, SHRUB, TREE, BUILDING, WATER, ROAD] = [2, 4, 5, 6, 9, 11];
const INTENSITY = { [GROUND]: 150, [SHRUB]: 110, [TREE]: 80, [BUILDING]: 200, [WATER]: 15, [ROAD]: 50 };

const riverAt = (x) => 15 + 6 * Math.sin(x / 16);
const roadAt = (x) => 36 + 3 * Math.sin(x / 28 + 1);

function landAt(x, y) {
  const fromRiver = Math.abs(y - riverAt(x));
  const hill = 9 * Math.exp(-(((x - 75) / 28) ** 2) - ((y - 70) / 20) ** 2);
  return 1.6 * Math.tanh((fromRiver - 4) / 3) + hill + fromRiver * 0.03 + 0.25 * Math.sin(x / 5) * Math.sin(y / 6);
}

/** The middle, half the length and the width, and the height of the walls. */
const HOUSES = [
  [14, 49, 6, 4, 4],
  [32, 50, 7, 4.5, 6],
  [51, 45, 5, 3.5, 3.5],
  [24, 65, 9, 5, 5],
  [72, 26, 6, 3.5, 4],
];

const PLANTS = Array.from({ length: 110 }, (_, i) => ({
  x: 4 + 92 * chance(i, 1),
  y: 4 + 67 * chance(i, 2),
  radius: i % 2 ? 2.4 + 1.6 * chance(i, 3) : 1 + 0.7 * chance(i, 3),
})).filter(
  ({ x, y, radius }) =>
    Math.abs(y - riverAt(x)) > 5 + radius &&
    Math.abs(y - roadAt(x)) > 3 + radius &&
    HOUSES.every(([hx, hy, long, wide]) => Math.abs(x - hx) > long + radius || Math.abs(y - hy) > wide + radius + 2),
);

/** The height, the class and the return of the pulse that comes down at a place. */
function hit(x, y, index) {
  for (const [hx, hy, long, wide, walls] of HOUSES) {
    const inside = Math.min(long - Math.abs(x - hx), wide - Math.abs(y - hy));
    if (inside < 0) continue;
    const height = inside < 0.7 ? walls * chance(index, 4) : walls + (wide - Math.abs(y - hy) - 0.7) * 0.8;
    return [landAt(hx, hy) + height, BUILDING, 1];
  }
  const land = landAt(x, y);
  const plant = PLANTS.find((each) => Math.hypot(x - each.x, y - each.y) < each.radius);
  if (plant && chance(index, 5) < 0.85) {
    const dome = Math.sqrt(plant.radius ** 2 - (x - plant.x) ** 2 - (y - plant.y) ** 2);
    const isTree = plant.radius > 2;
    const side = isTree && chance(index, 9) < 0.25 ? -0.7 : 1.3;
    return [land + (isTree ? plant.radius * 1.4 : 0) + dome * side + chance(index, 6) * 0.5, isTree ? TREE : SHRUB, 1];
  }
  if (land < 0) return [0, WATER, 1];
  return [land, Math.abs(y - roadAt(x)) < 2.2 ? ROAD : GROUND, plant ? 2 : 1];
}

export function survey() {
  const pointAt = (index) => {
    const x = ((index % COLUMNS) + chance(index, 7) * 0.6) * SPACING;
    const y = (Math.floor(index / COLUMNS) + chance(index, 8) * 0.6) * SPACING;
    const [z, classification, returnNumber] = hit(x, y, index);
    const place = [x, y, z].map((at, axis) => at + CORNER[axis]);
    return { place, classification, returnNumber, intensity: INTENSITY[classification] + 30 * chance(index, 10) };
  };
  const records = [geoKeysRecord({ 1024: 1, 3072: 32632, 3076: 9001 })];
  return lasFile(COLUMNS * ROWS, pointAt, { offset: CORNER, records });
}
