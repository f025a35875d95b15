import { DESERTS, LAKES, LANDS } from './coasts.js';
import { arcBetween, DEGREE, pixelPlace, placeAt } from './globe.js';
import { paint, ramp, rgb } from './image.js';
import { mix, smoothstep } from './math.js';
import { fractal } from './noise.js';

const WIDTH = 1024;
/** In degrees. Farther from a coast than this, the distance makes no difference. */
const SHELF = 3;

const SEA = [
  [-SHELF, 0x1c4f96],
  [-0.8, 0x2160a8],
  [0, 0x3589c0],
];

const isInside = (x, y, outline) =>
  outline.reduce((inside, [ax, ay], index) => {
    const [bx, by] = outline.at(index - 1);
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax) ? !inside : inside;
  }, false);

const distanceTo = (x, y, outline) =>
  outline.reduce((least, [ax, ay], index) => {
    const [bx, by] = outline.at(index - 1);
    const [dx, dy] = [bx - ax, by - ay];
    const fraction = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)));
    return Math.min(least, Math.sqrt((x - ax - fraction * dx) ** 2 + (y - ay - fraction * dy) ** 2));
  }, SHELF);

/** Degrees from the nearest outline: positive within one, and negative outside. */
const depthIn = (x, y, outlines) =>
  Math.max(...outlines.map((outline) => (isInside(x, y, outline) ? 1 : -1) * distanceTo(x, y, outline)));

function land(point, latitude, longitude) {
  const inDesert = Math.max(...DESERTS.map(([y, x, size]) => size - arcBetween(point, placeAt(y, x)) / DEGREE));
  const green = mix(rgb(0x3d7a43), rgb(0x74964f), smoothstep(-0.3, 0.4, fractal(point, 7, 4, 3)));
  const sand = mix(rgb(0xc9a56b), rgb(0xe3cd98), smoothstep(-0.3, 0.3, fractal(point, 9, 3, 4)));
  const ground = mix(green, sand, smoothstep(-6, 3, inDesert + 9 * fractal(point, 8, 4, 5)));
  const isGreenland = latitude > 59 && longitude > -56 && longitude < (latitude > 67 ? -15 : -28);
  const cold = Math.abs(latitude) + 7 * fractal(point, 8, 4, 6) + (isGreenland || latitude < -60 ? 16 : 0);
  return mix(mix(ground, rgb(0x8b9478), smoothstep(58, 69, cold)), rgb(0xf2f6fa), smoothstep(70, 76, cold));
}

/** An equirectangular map with Greenwich in the middle. Noise roughens the sketch's straight coasts. */
export function earth() {
  return paint(WIDTH, WIDTH / 2, (column, row) => {
    const [latitude, longitude] = pixelPlace(column, row, WIDTH);
    const point = placeAt(latitude, longitude);
    const [x, y] = [longitude + 1.1 * fractal(point, 18, 3, 1), latitude + 1.1 * fractal(point, 18, 3, 2)];
    const inland = Math.min(depthIn(x, y, LANDS), -depthIn(x, y, LAKES));
    const packIce = smoothstep(79, 81, latitude + 6 * fractal(point, 7, 4, 7));
    const sea = mix(ramp(SEA, inland), rgb(0xdfeaf4), packIce);
    const color = inland < -0.2 ? sea : mix(sea, land(point, latitude, longitude), smoothstep(-0.2, 0.2, inland));
    // Coarser steps of colour do not show, and make the file a good deal smaller.
    return color.map((channel) => Math.min(255, Math.round(channel / 5) * 5));
  });
}
