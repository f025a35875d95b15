// What the BRDF does to light from all round, by the square root of n·v (across) and by roughness (down).
import { TABLE_SIDE } from '../../src/core/environment/atlas.ts';

const SAMPLES = 1024;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const TURNS = Array.from({ length: SAMPLES }, (_, sample) => Math.cos(sample * GOLDEN_ANGLE));

/** Sums over GGX half vectors. `weigh(nl, vh, nh)` gives a sample's weight. The eye lies towards +x, and the normal is z. */
function lobe(nv, alpha, weigh) {
  const sine = Math.sqrt(1 - nv * nv);
  let [albedo, grazing, x, z] = [0, 0, 0, 0];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const fraction = (sample + 0.5) / SAMPLES;
    const nh = Math.sqrt((1 - fraction) / (1 + (alpha * alpha - 1) * fraction));
    const hx = Math.sqrt(1 - nh * nh) * TURNS[sample];
    const vh = sine * hx + nv * nh;
    const nl = 2 * vh * nh - nv;
    if (nl <= 0) continue;
    const weight = weigh(nl, vh, nh) / SAMPLES;
    albedo += weight;
    grazing += weight * (1 - vh) ** 5;
    x += weight * (2 * vh * hx - sine);
    z += weight * nl;
  }
  return { albedo, grazing, mean: [x / albedo, z / albedo] };
}

/** The length of the mean direction of the lobes that an atlas is blurred with, for roughness in 255 steps. */
const ATLAS_FOCUS = Array.from({ length: 256 }, (_, step) => lobe(1, (step / 255) ** 2, (nl) => nl).mean[1]);

/** Its albedo; the root of Schlick's part of that; and the direction and roughness at which the atlas stands in for it. */
function specular(nv, roughness) {
  const alpha = roughness ** 2;
  const masking = (cosine) => Math.sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine);
  const weigh = (nl, vh, nh) => (2 * nl * vh) / nh / (nv * masking(nl) + nl * masking(nv));
  const { albedo, grazing, mean } = lobe(nv, alpha, weigh);
  // physical.glsl gives this share to the cosine, whose mean is 2/3 of the normal. The rest must make up the lobe's mean.
  const diffuse = Math.min(1.35 * roughness ** 3, 0.7);
  const [x, z] = [mean[0], mean[1] - (diffuse * 2) / 3].map((part) => part / (1 - diffuse));
  const [slope, focus] = [-x / z, Math.hypot(x, z)];
  const towardsMirror = slope / (Math.sqrt(1 - nv * nv) + slope * (1 - nv));
  const step = ATLAS_FOCUS.findIndex((other) => other <= focus + 1e-9);
  return [albedo, Math.sqrt(grazing), towardsMirror, step < 0 ? 1 : step / 255];
}

/** Of the "Charlie" lobe of KHR_materials_sheen. */
function sheenAlbedo(nv, roughness) {
  const alpha = Math.max(roughness, 0.07) ** 2;
  const fit = (rough, smooth) => rough + (smooth - rough) * (1 - alpha) ** 2;
  const curve = (x) =>
    fit(21.5473, 25.3245) / (1 + fit(3.82987, 3.32435) * x ** fit(0.19823, 0.16801)) +
    fit(-1.9776, -1.27393) * x +
    fit(-4.32054, -4.85967);
  const lambda = (cosine) => Math.exp(cosine < 0.5 ? curve(cosine) : 2 * curve(0.5) - curve(1 - cosine));
  const [sine, masked] = [Math.sqrt(1 - nv * nv), 1 + lambda(nv)];
  let sum = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    // Denser towards the horizon, where the lobe lies.
    const root = (sample + 0.5) / SAMPLES;
    const nl = root * root;
    const vl = sine * Math.sqrt(1 - nl * nl) * TURNS[sample] + nv * nl;
    const density = (2 + 1 / alpha) * Math.max(1 - (nv + nl) ** 2 / (2 + 2 * vl), 0) ** (0.5 / alpha);
    sum += (2 * root * density) / (4 * nv * (masked + lambda(nl)));
  }
  return sum / SAMPLES;
}

/** Five squares of bytes. */
export function brdfTables() {
  const cells = Array.from({ length: TABLE_SIDE ** 2 }, (_, cell) => {
    const nv = Math.min(Math.max(((cell % TABLE_SIDE) / (TABLE_SIDE - 1)) ** 2, 0.002), 0.98);
    const roughness = Math.floor(cell / TABLE_SIDE) / (TABLE_SIDE - 1);
    return [...specular(nv, roughness), sheenAlbedo(nv, roughness)];
  });
  return cells[0].map((_, table) => cells.map((cell) => Math.round(255 * Math.min(Math.max(cell[table], 0), 1))));
}
