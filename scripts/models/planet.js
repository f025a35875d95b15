import { paint, ramp, rgb } from './image.js';
import { add, mix, scale, smoothstep, TAU } from './math.js';
import { fractal } from './noise.js';

const WIDTH = 1024;
const HEIGHT = 512;
const SEA_LEVEL = 0.04;

const SEA = [
  [-0.3, 0x123a6e],
  [-0.08, 0x1a5590],
  [-0.02, 0x2a83ad],
  [0, 0x5cbcc0],
];
const WET_LAND = [
  [0, 0xd9cf9a],
  [0.012, 0x6da652],
  [0.12, 0x38763f],
  [0.24, 0x77784f],
  [0.34, 0x8c7f70],
  [0.42, 0xf4f4f2],
];
const DRY_LAND = [
  [0, 0xe6d6a2],
  [0.1, 0xd6b272],
  [0.24, 0xac7a4c],
  [0.34, 0x8c7060],
  [0.42, 0xf4f4f2],
];

function elevation(point) {
  const warp = [1, 2, 3].map((seed) => 0.3 * fractal(point, 1.7, 2, seed));
  return fractal(add(point, warp), 1.5, 7, 7) - SEA_LEVEL;
}

function land(point, height) {
  const latitude = Math.abs(point[1]);
  const dryness = fractal(point, 2.2, 4, 4) + 0.22 - 0.9 * Math.abs(latitude - 0.35);
  const ground = mix(ramp(WET_LAND, height), ramp(DRY_LAND, height), smoothstep(0, 0.25, dryness));
  const relief = (height - elevation(add(point, [0, 0.006, 0]))) * 9 * smoothstep(0, 0.25, height);
  return scale(mix(ground, rgb(0x8f9a84), smoothstep(0.72, 0.92, latitude)), 1 + relief).map((c) => Math.min(c, 255));
}

/** An equirectangular map. The noise is read on the sphere, so it has no seam and no pinch at the poles. */
export function planet() {
  return paint(WIDTH, HEIGHT, (x, y) => {
    const longitude = ((x + 0.5) / WIDTH) * TAU;
    const polar = ((y + 0.5) / HEIGHT) * Math.PI;
    const point = [Math.sin(polar) * Math.sin(longitude), Math.cos(polar), Math.sin(polar) * Math.cos(longitude)];
    const height = elevation(point);
    const surface = height < 0 ? ramp(SEA, height) : land(point, height);
    const cold = Math.abs(point[1]) + 0.09 * fractal(point, 4, 5, 5) + (height > 0 ? 0.025 + 0.1 * height : 0);
    const ice = mix(rgb(0xd5e6f0), rgb(0xfafcfd), smoothstep(-0.15, 0.1, height));
    // Coarser steps of colour do not show, and make the file a good deal smaller.
    return mix(surface, ice, smoothstep(0.925, 0.932, cold)).map((channel) => Math.round(channel / 7) * 7);
  });
}
