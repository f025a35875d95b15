// Appendix B of glTF 2.0 and its extensions, written out again with none of the product's code.
import { dot, encode, minus, plus, unit } from './maths.js';

const { PI, abs, max, min, sqrt } = Math;
const mix = (a, b, share) => a + (b - a) * share;
const times = (vector, factor) => vector.map((value) => value * factor);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

function specularBrdf(roughness, n, v, l, h) {
  const [a2, nl, nv] = [roughness ** 4, dot(n, l), dot(n, v)];
  const density = a2 / (PI * (dot(n, h) ** 2 * (a2 - 1) + 1) ** 2);
  return density / (2 * (nv * sqrt(a2 + (1 - a2) * nl * nl) + nl * sqrt(a2 + (1 - a2) * nv * nv)));
}

/** KHR_materials_anisotropy. `grain` is the unit vector along which the surface is rougher. */
function anisotropicBrdf({ roughness, anisotropy, grain }, n, v, l, h) {
  const [along, across] = [mix(roughness ** 2, 1, anisotropy ** 2), roughness ** 2];
  const side = cross(n, grain);
  const density =
    1 / (PI * along * across * ((dot(grain, h) / along) ** 2 + (dot(side, h) / across) ** 2 + dot(n, h) ** 2) ** 2);
  const stretched = (way) => Math.hypot(along * dot(grain, way), across * dot(side, way), dot(n, way));
  return density / (2 * (dot(n, l) * stretched(v) + dot(n, v) * stretched(l)));
}

/** Airy's reflectance of a film on a dielectric, seen head on, summed over the spectrum into linear sRGB. */
export function thinFilm(filmIor, baseIor, thickness) {
  const [top, bottom] = [(1 - filmIor) / (1 + filmIor), (filmIor - baseIor) / (filmIor + baseIor)];
  // The CIE 1931 observer, as Wyman, Sloan and Shirley (2013) fit it.
  const lobe = (nm, middle, below, above) => Math.exp(-0.5 * ((nm - middle) / (nm < middle ? below : above)) ** 2);
  const observer = (nm) => [
    1.056 * lobe(nm, 599.8, 37.9, 31) + 0.362 * lobe(nm, 442, 16, 26.7) - 0.065 * lobe(nm, 501.1, 20.4, 26.2),
    0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1),
    1.217 * lobe(nm, 437, 11.8, 36) + 0.681 * lobe(nm, 459, 26, 13.8),
  ];
  const inRgb = (reflectance) => {
    let xyz = [0, 0, 0];
    for (let nm = 380; nm <= 780; nm += 2) xyz = plus(xyz, observer(nm), reflectance(nm));
    return [
      [3.2406, -1.5372, -0.4986],
      [-0.9689, 1.8758, 0.0415],
      [0.0557, -0.204, 1.057],
    ].map((row) => dot(row, xyz));
  };
  const white = inRgb(() => 1);
  return inRgb((nm) => {
    const beat = 2 * top * bottom * Math.cos((4 * PI * filmIor * thickness) / nm);
    return (top ** 2 + bottom ** 2 + beat) / (1 + (top * bottom) ** 2 + beat);
  }).map((value, channel) => value / white[channel]);
}

function sheenBrdf(roughness, nl, nv, nh) {
  const alpha = roughness ** 2;
  const [a, b, c, d, e] = [21.5473, 3.82987, 0.19823, -1.9776, -4.32054].map((rough, index) =>
    mix(rough, [25.3245, 3.32435, 0.16801, -1.27393, -4.85967][index], (1 - alpha) ** 2),
  );
  const curve = (x) => a / (1 + b * x ** c) + d * x + e;
  const lambda = (x) => Math.exp(x < 0.5 ? curve(x) : 2 * curve(0.5) - curve(1 - x));
  const density = ((2 + 1 / alpha) * max(1 - nh * nh, 0) ** (0.5 / alpha)) / (2 * PI);
  return density / ((1 + lambda(nv) + lambda(nl)) * 4 * nv * nl);
}

const sheenAlbedos = new Map();

function sheenAlbedo(roughness, cosine) {
  const nv = max(Math.round(cosine * 100) / 100, 0.005);
  const key = `${roughness} ${nv}`;
  if (!sheenAlbedos.has(key)) {
    const v = [sqrt(1 - nv * nv), 0, nv];
    let sum = 0;
    overHemisphere(
      [0, 0, 1],
      16,
      sqrt,
      (l, share) => (sum += PI * share * sheenBrdf(roughness, l[2], nv, unit(plus(l, v))[2])),
    );
    sheenAlbedos.set(key, sum);
  }
  return sheenAlbedos.get(key);
}

/** The diffuse and the specular part, for each channel. Colours are linear. */
function brdf(material, n, v, l) {
  const { color, metalness, roughness, ior = 1.5, specular = 1, specularColor = [1, 1, 1] } = material;
  const h = unit(plus(l, v));
  const schlick = (f0) => f0 + (1 - f0) * (1 - abs(dot(v, h))) ** 5;
  const fresnel = specularColor.map((tint) => specular * schlick(min(((1 - ior) / (1 + ior)) ** 2 * tint, 1)));
  const lobe = material.anisotropy ? anisotropicBrdf(material, n, v, l, h) : specularBrdf(roughness, n, v, l, h);
  return {
    lobe,
    diffuse: times(color, ((1 - metalness) * (1 - max(...fresnel))) / PI),
    reflected: color.map((base, channel) => mix(fresnel[channel], schlick(base), metalness) * lobe),
  };
}

/** The light that leaves a point towards `v`, under omni lights as <scene-light> defines them. */
export function underLights(material, { position, normal: n }, v, lights) {
  const { sheen, sheenRoughness, clearcoat = 0, clearcoatRoughness = 1, emissive = [0, 0, 0] } = material;
  const nv = dot(n, v);
  const coat = clearcoat * (0.04 + 0.96 * (1 - nv) ** 5);
  return lights.reduce(
    (sum, { at, intensity }) => {
      const toLight = minus(at, position);
      const l = unit(toLight);
      const [nl, h] = [dot(n, l), unit(plus(l, v))];
      if (nl <= 0) return sum;
      const { diffuse, reflected } = brdf(material, n, v, l);
      let f = plus(diffuse, reflected);
      if (sheen) {
        const left = 1 - max(...sheen) * max(sheenAlbedo(sheenRoughness, nv), sheenAlbedo(sheenRoughness, nl));
        f = plus(times(f, left), sheen, sheenBrdf(sheenRoughness, nl, nv, dot(n, h)));
      }
      f = f.map((value) => mix(value, specularBrdf(clearcoatRoughness, n, v, l, h), coat));
      return plus(sum, f, (PI * nl * intensity) / (4 * PI * dot(toLight, toLight)));
    },
    times(emissive, 1 - coat),
  );
}

/** Visits directions round `n` in rings, whose cosines `cosineAt` makes from even shares. */
function overHemisphere(n, rings, cosineAt, visit) {
  const x = unit(cross(n, [0.36, 0.8, 0.48]));
  const y = cross(n, x);
  for (let ring = 0; ring < rings; ring++) {
    const cosine = cosineAt((ring + 0.5) / rings);
    const sine = sqrt(1 - cosine * cosine);
    for (let step = 0; step < rings; step++) {
      const angle = (2 * PI * (step + ((ring * 0.618) % 1))) / rings;
      visit(plus(plus(times(n, cosine), x, sine * Math.cos(angle)), y, sine * Math.sin(angle)), 1 / rings ** 2);
    }
  }
}

/**
 * The same under a sky, summed over directions. What the specular lobe loses to masking is scattered again as diffuse
 * light, tinted by the mean Fresnel factor at each bounce. A sky with a small sun needs more `rings`.
 */
export function underSky(material, n, v, sky, rings = 32) {
  const a2 = material.roughness ** 4;
  let [sum, irradiance, once, albedo] = [[0, 0, 0], [0, 0, 0], [0, 0, 0], 0];
  const add = (weights, light, factor) =>
    sum.map((value, channel) => value + weights[channel] * light[channel] * factor);
  overHemisphere(n, rings / 2, sqrt, (l, share) => {
    const light = sky(l);
    irradiance = plus(irradiance, light, share);
    sum = add(brdf(material, n, v, l).diffuse, light, PI * share);
  });
  overHemisphere(
    n,
    rings,
    (share) => sqrt((1 - share) / (1 + (a2 - 1) * share)),
    (h, share) => {
      const l = minus(times(h, 2 * dot(v, h)), v);
      if (dot(n, l) <= 0) return;
      const likelihood = ((a2 / (PI * (dot(n, h) ** 2 * (a2 - 1) + 1) ** 2)) * dot(n, h)) / (4 * dot(v, h));
      const { lobe, reflected } = brdf(material, n, v, l);
      const weight = (dot(n, l) * share) / likelihood;
      albedo += lobe * weight;
      once = plus(once, reflected, weight);
      sum = add(reflected, sky(l), weight);
    },
  );
  const again = material.color.map((base, channel) => {
    const kept = (1 - albedo) * mix(mix(0.04, base, material.metalness), 1, 1 / 21);
    return (once[channel] * kept) / (1 - kept);
  });
  return add(again, irradiance, 1);
}

/** Khronos PBR Neutral, then sRGB bytes. */
export function shownNeutral(light) {
  const least = min(...light);
  const lowered = light.map((value) => value - (least < 0.08 ? least - least ** 2 / 0.16 : 0.04));
  const peak = max(...lowered);
  if (peak < 0.76) return lowered.map(encode);
  const squeezed = 1 - 0.24 ** 2 / (peak + 0.24 - 0.76);
  const kept = 1 / (0.15 * (peak - squeezed) + 1);
  return lowered.map((value) => encode(mix(squeezed, (value * squeezed) / peak, kept)));
}
