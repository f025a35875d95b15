// A likeness of the Moon: its seas and its best-known craters are where they belong, and all the rest is noise.
import { arcBetween, DEGREE, eachPixelNear, pixelPlace, placeAt } from './globe.js';
import { paint } from './image.js';
import { add, dot, normalize, scale, smoothstep, subtract, TAU, times } from './math.js';
import { chance, fractal } from './noise.js';

const WIDTH = 1024;
const HEIGHT = WIDTH / 2;
const RADIUS_KM = 1737;

/** Latitude, longitude east and diameter in km. A sea that is far from round is several discs. */
const SEAS = Object.values({
  imbrium: [[33, -16, 1080], [44.5, -31.5, 250]],
  serenitatis: [[27.5, 18.5, 660], [37, 31, 230]],
  tranquillitatis: [[9, 28, 600], [9, 38, 450], [-3, 27, 240]],
  crisium: [[17, 57, 400], [17, 62, 400]],
  fecunditatis: [[-3, 51, 520], [-14, 52, 340]],
  nectaris: [[-15, 35, 330]],
  nubium: [[-21, -15, 560], [-31, -27, 190]],
  humorum: [[-24, -39, 390]],
  cognitum: [[-10, -23, 430]],
  insularum: [[6, -30, 520], [1, -16, 340], [11, -8, 270]],
  vaporum: [[13.5, 4, 260], [2, 0, 200]],
  procellarum: [[22, -55, 950], [4, -50, 780], [39, -59, 620], [-7, -39, 450], [19, -37, 480], [50, -50, 330]],
  frigoris: [[56, -36, 210], [59, -22, 200], [59, -8, 170], [57, 4, 200], [57, 17, 210], [55, 30, 200]],
  limb: [[-2, 87, 330], [13, 86, 280], [-47, 91, 340], [-19, -93, 270], [57, 82, 200]],
  farSide: [[27, 148, 270], [-20, 129, 150], [-34, 164, 240], [-36, -152, 210]],
  darkFloors: [[51.6, -9.4, 100], [-5.2, -68.6, 170]],
}).flat().map(([latitude, longitude, km]) => [placeAt(latitude, longitude), km / 2 / RADIUS_KM]); // prettier-ignore

/** Latitude, longitude, diameter and the length of the rays, in km. */
const RAYED_CRATERS = Object.values({
  tycho: [-43.3, -11.4, 86, 1500],
  copernicus: [9.6, -20.1, 95, 520],
  kepler: [8.1, -38, 36, 330],
  aristarchus: [23.7, -47.4, 42, 200],
  proclus: [16.1, 46.8, 30, 260],
  langrenus: [-8.9, 61, 130, 280],
  stevinus: [-32.5, 54.2, 74, 520],
  anaxagoras: [73.4, -10.1, 51, 520],
  byrgius: [-24.5, -63.7, 24, 380],
  jackson: [22.4, -163.1, 71, 800],
});

/** From 0 in the highlands to 1 on a sea. */
function seaAt(point) {
  const shift = [1, 2, 3].map((seed) => 0.075 * fractal(point, 6, 4, seed));
  const warped = normalize(add(point, shift));
  // A soft maximum, so that neighbouring discs flow together.
  const inside = Math.log(SEAS.reduce((sum, [at, size]) => sum + Math.exp(45 * (size - arcBetween(at, warped))), 0));
  return smoothstep(-0.055, 0.035, inside / 45 + 0.06 * fractal(point, 16, 4, 4));
}

/** Many small ones and a few large. The seas are younger, and have far fewer. */
function scatteredCraters() {
  return times(5200, (index) => {
    const [latitude, longitude] = [Math.asin(2 * chance(index, 1) - 1) / DEGREE, 360 * chance(index, 2) - 180];
    const km = Math.min(27 / chance(index, 3) ** 0.46, 130 + 110 * chance(index, 4));
    const isFlooded = seaAt(placeAt(latitude, longitude)) > 0.3 && (km > 60 || chance(index, 5) > 0.1);
    return isFlooded ? [] : [[latitude, longitude, km, chance(index, 6) ** 2]];
  }).flat();
}

/** The height at that many radii from the middle, as a fraction of the depth: a floor, a wall, a rim and its apron. */
const craterProfile = (r) => (r < 1 ? 1.3 * smoothstep(0.5, 1, r) - 1 : 0.3 * (1 - smoothstep(1, 1.6, r)) ** 2);

function addRays(brightness, [latitude, longitude, km, rayKm], seed) {
  const centre = placeAt(latitude, longitude);
  eachPixelNear([latitude, longitude], rayKm / RADIUS_KM, WIDTH, (index, point, arc) => {
    const away = arc * RADIUS_KM;
    const bearing = normalize(subtract(point, scale(centre, dot(point, centre))));
    const streak = smoothstep(0.02, 0.42, fractal(bearing, 4.5, 2, seed) + 0.25 * fractal(point, 22, 2, seed));
    const halo = Math.exp(-away / (0.1 * rayKm + 0.3 * km));
    brightness[index] += 0.13 * streak * (1 - away / rayKm) + 0.22 * halo + 0.1 * smoothstep(0.7 * km, 0.4 * km, away);
  });
}

/** The map of its colour, and the normal map of its relief. */
export function moon() {
  const brightness = new Float64Array(WIDTH * HEIGHT);
  const heights = new Float64Array(WIDTH * HEIGHT);
  for (let index = 0; index < heights.length; index++) {
    const point = placeAt(...pixelPlace(index % WIDTH, Math.floor(index / WIDTH), WIDTH));
    const sea = seaAt(point);
    const highland = 0.74 + 0.11 * fractal(point, 5, 3, 5) + 0.07 * fractal(point, 34, 3, 6);
    const lava = 0.46 + 0.17 * fractal(point, 4, 5, 7) + 0.04 * fractal(point, 50, 2, 8);
    brightness[index] = highland + (lava - highland) * sea;
    heights[index] = 0.0016 * (1 - sea) * (1 + 1.2 * fractal(point, 18, 3, 9));
  }
  const rayed = RAYED_CRATERS.map(([latitude, longitude, km]) => [latitude, longitude, km, 1]);
  for (const [latitude, longitude, km, freshness] of [...scatteredCraters(), ...rayed]) {
    const radius = km / 2 / RADIUS_KM;
    const depth = 0.016 * Math.sqrt(radius) * (0.35 + 0.65 * freshness);
    eachPixelNear([latitude, longitude], 1.6 * radius, WIDTH, (index, _, arc) => {
      const r = arc / radius;
      heights[index] += depth * craterProfile(r);
      brightness[index] += freshness * (0.07 * Math.exp(-9 * (r - 0.9) ** 2) - 0.025 * smoothstep(0.7, 0.4, r));
    });
  }
  RAYED_CRATERS.forEach((crater, index) => addRays(brightness, crater, 20 + index));

  const heightAt = (x, y) => heights[Math.min(Math.max(y, 0), HEIGHT - 1) * WIDTH + ((x + WIDTH) % WIDTH)];
  function normalAt(x, y) {
    const step = (2 * TAU) / WIDTH;
    const eastStep = step * Math.max(0.05, Math.cos(pixelPlace(x, y, WIDTH)[0] * DEGREE));
    const east = (heightAt(x + 1, y) - heightAt(x - 1, y)) / eastStep;
    const north = (heightAt(x, y - 1) - heightAt(x, y + 1)) / step;
    // Coarse steps make the file a good deal smaller.
    return [...[east, north].map((slope) => 128 - 5 * Math.max(-12, Math.min(12, Math.round(slope * 25)))), 255];
  }
  const greyAt = (x, y) => Array(3).fill(Math.min(255, 3 * Math.round(brightness[y * WIDTH + x] * 85)));
  return { 'moon.png': paint(WIDTH, HEIGHT, greyAt), 'moon-relief.png': paint(WIDTH, HEIGHT, normalAt) };
}
