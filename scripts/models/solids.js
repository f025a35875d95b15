// Smooth shapes, as streams of glTF attributes with their indices.
import { quat, vec3 } from 'gl-matrix';
import { add, cross, normalize, scale, subtract, TAU, times } from './math.js';

/** Joins rings of `{ position, normal }`. */
export function loft(rings) {
  const sides = rings[0].length;
  const quad = (ring, side) => {
    const [a, b] = [side, (side + 1) % sides].map((at) => ring * sides + at);
    return [a, b, b + sides, a, b + sides, a + sides];
  };
  const vertices = rings.flat();
  return {
    POSITION: vertices.flatMap(({ position }) => position),
    NORMAL: vertices.flatMap(({ normal }) => normal),
    indices: times(rings.length - 1, (ring) => times(sides, (side) => quad(ring, side))).flat(2),
  };
}

/** Turns a profile of `[radius, y]` about y. Its outside is on the right, going along it. */
export function lathe(profile, sides = 32) {
  return loft(
    profile.map(([radius, y], i) => {
      const [before, after] = [profile[i - 1] ?? profile[i], profile[i + 1] ?? profile[i]];
      const [across, up] = subtract(after, before);
      return times(sides, (side) => {
        const [cos, sin] = [Math.cos((side / sides) * TAU), -Math.sin((side / sides) * TAU)];
        return { position: [radius * cos, y, radius * sin], normal: normalize([up * cos, -across, up * sin]) };
      });
    }),
  );
}

/** A quarter circle, from that many quarter turns past straight down. */
export const arc = ([x, y], radius, from, steps = 4) =>
  times(steps + 1, (i) => {
    const angle = ((from + i / steps) * TAU) / 4;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });

/** The profile of a cylinder with rounded rims. The points beside each arc keep the flats flat. */
export const puck = (radius, low, high, round) => [
  [0, low],
  [(radius - round) * 0.98, low],
  ...arc([radius - round, low + round], round, 0),
  [radius, low + round * 1.05],
  [radius, high - round * 1.05],
  ...arc([radius - round, high - round], round, 1),
  [(radius - round) * 0.98, high],
  [0, high],
];

/** As `lathe`, with its four quarters drawn apart into the corners of a rectangle. A radius of 0 closes it. */
export function stretched(profile, width, depth, steps = 5) {
  const corners = [
    [1, -1],
    [-1, -1],
    [-1, 1],
    [1, 1],
  ];
  return loft(
    profile.map(([radius, y], i) => {
      const [across, up] = subtract(profile[i + 1] ?? profile[i], profile[i - 1] ?? profile[i]);
      return corners.flatMap(([x, z], quarter) =>
        times(steps + 1, (step) => {
          const angle = ((quarter + step / steps) * TAU) / 4;
          const [cos, sin] = [Math.cos(angle), -Math.sin(angle)];
          const position = radius ? [(x * width) / 2 + radius * cos, y, (z * depth) / 2 + radius * sin] : [0, y, 0];
          return { position, normal: normalize([up * cos, -across, up * sin]) };
        }),
      );
    }),
  );
}

/** A box with rounded corners and rims. */
export const block = (width, depth, low, high, corner, round = corner / 2) =>
  stretched(puck(corner, low, high, round), width - 2 * corner, depth - 2 * corner, 4);

/** Such a box, open at the top. */
export function tub(width, depth, low, high, corner, wall) {
  const inner = corner - wall;
  const profile = [
    ...puck(corner, low, high, wall).slice(0, 8),
    ...[
      [corner, high - wall * 0.55],
      ...arc([corner - wall / 2, high - wall / 2], wall / 2, 1, 2),
      ...arc([corner - wall / 2, high - wall / 2], wall / 2, 2, 2).slice(1),
    ],
    [inner, high - wall * 0.55],
    [inner, low + wall * 1.55],
    ...arc([inner - wall / 2, low + wall * 1.5], wall / 2, 0, 2).reverse(),
    [(inner - wall / 2) * 0.98, low + wall],
    [0, low + wall],
  ];
  return stretched(profile, width - 2 * corner, depth - 2 * corner);
}

/** A closed tube along points `[x, y]`. Its section is an ellipse with one radius in their plane and one along z. */
export function tube(points, radius, deep = radius, sides = 14) {
  const rings = points.map((point, i) => {
    const direction = normalize([...subtract(points[i + 1] ?? point, points[i - 1] ?? point), 0]);
    const out = cross(direction, [0, 0, 1]);
    return times(sides, (side) => {
      const [cos, sin] = [Math.cos((side / sides) * TAU), Math.sin((side / sides) * TAU)];
      return {
        position: add([...point, deep * cos], scale(out, radius * sin)),
        normal: normalize(add([0, 0, cos / deep], scale(out, sin / radius))),
      };
    });
  });
  const cap = (at, inner) => {
    const normal = normalize([...subtract(points.at(at), points.at(inner)), 0]);
    return [
      rings.at(at).map(({ position }) => ({ position, normal })),
      times(sides, () => ({ position: [...points.at(at), 0], normal })),
    ];
  };
  return loft([...cap(0, 1).reverse(), ...rings, ...cap(-1, -2)]);
}

/** Turned by degrees about x, y and z, and then moved. */
export function placed(shape, move, degrees = [0, 0, 0]) {
  const turn = quat.fromEuler([], ...degrees);
  const turned = (numbers) =>
    times(numbers.length / 3, (i) => vec3.transformQuat([], numbers.slice(3 * i, 3 * i + 3), turn));
  return {
    ...shape,
    POSITION: turned(shape.POSITION).flatMap((point) => add(point, move)),
    NORMAL: turned(shape.NORMAL).flat(),
  };
}
