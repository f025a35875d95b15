import { gzipSync } from 'node:zlib';
import { mat3, quat, vec3 } from 'gl-matrix';
import { mix, times } from './math.js';
import { shellRings } from './shell.js';
import { splatSpz } from './splat-files.js';

const SPACING = 0.011;
const LIGHT = vec3.normalize([], [-0.3, 0.75, 0.6]);
const LINEAR_HARMONIC = Math.sqrt(0.75 / Math.PI);

/** A flat splat with the two given sides. A capture holds its light, so that is painted in, with a sheen. */
function splatAt(position, color, along, across) {
  const normal = vec3.normalize([], vec3.cross([], along, across));
  const first = vec3.normalize([], along);
  const second = vec3.cross([], normal, first);
  const [x, y, z, w] = quat.fromMat3([], mat3.fromValues(...first, ...second, ...normal));
  const facing = vec3.dot(normal, LIGHT);
  const mirrored = vec3.scaleAndAdd([], vec3.negate([], LIGHT), normal, 2 * facing);
  const sheen = vec3.scale([], mirrored, (0.09 * Math.max(facing, 0)) / LINEAR_HARMONIC);
  return {
    position,
    scale: [0.62 * vec3.length(along), 0.62 * vec3.length(across), 0.0005],
    rotation: [w, x, y, z],
    color: color.map((value) => (value / 255) * (0.74 + 0.26 * facing)),
    opacity: 0.97,
    harmonics: [sheen[1], -sheen[2], sheen[0]].map((value) => times(3, () => Math.round(value * 16) / 16)),
  };
}

function splatsOn([a, b, c, d]) {
  const at = (name, u, v) => mix(mix(a[name], b[name], u), mix(c[name], d[name], u), v);
  const along = vec3.subtract([], at('position', 1, 0.5), at('position', 0, 0.5));
  const across = vec3.subtract([], at('position', 0.5, 1), at('position', 0.5, 0));
  const [columns, rows] = [along, across].map((side) => Math.ceil(vec3.length(side) / SPACING / 2));
  return times(columns * rows, (index) => {
    const [u, v] = [((index % columns) + 0.5) / columns, (Math.floor(index / columns) + 0.5) / rows];
    const sides = [vec3.scale([], along, 1 / columns), vec3.scale([], across, 1 / rows)];
    return splatAt(at('position', u, v), at('color', u, v), ...sides);
  });
}

/** The whelk as Gaussian splats, in SPZ. */
export function shellCapture() {
  const rings = shellRings();
  const quads = rings.slice(1).flatMap((next, index) =>
    next.map((_, side) => {
      const after = (side + 1) % next.length;
      return [rings[index][side], rings[index][after], next[side], next[after]];
    }),
  );
  return gzipSync(splatSpz(quads.flatMap(splatsOn)), { level: 9 });
}
