import earcut from 'earcut';
import { band, dot, faceNormal, TAU, times } from './math.js';

// Millimetres. The foot lies along x, the upright stands on z, and a web joins them at each side.
const THICKNESS = 8;
const HALF_WIDTH = 30;
const WEB_INSIDE = 24;
const WEB_LENGTH = 42;
const WEB_HEIGHT = 40;
const LENGTH = 72;
const CORNER = 12;
const AXLE_HEIGHT = 46;
const BOLTS = [
  [57, -16],
  [57, 16],
  [32, 0],
];

// Holes, as a radius and a height above the plate's underside.
const COUNTERBORE = [
  [3.3, 0],
  [3.3, 4.5],
  [6, 4.5],
  [6, THICKNESS],
];
const BEARING_SEAT = [
  [10, 0],
  [10, 4],
  [13, 4],
  [13, 13],
  [14, 14],
  [18, 14],
  [19, 13],
  [19, THICKNESS],
];

function arc([x, y], radius, from, to, steps) {
  return times(steps + 1, (i) => {
    const angle = (from + ((to - from) * i) / steps) * TAU;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

const atZ =
  (z) =>
  ([x, y]) => [x, y, z];
const atX =
  (x) =>
  ([y, z]) => [x, y, z];
const atY =
  (y) =>
  ([x, z]) => [x, y, z];

/** The triangles of a flat face with holes, turned to face along `normal`. */
function face(normal, outline, holes = []) {
  const dropped = normal.findIndex(Boolean);
  const points = [outline, ...holes].flat();
  const starts = holes.map((hole) => points.indexOf(hole[0]));
  const corners = earcut(
    points.flatMap((point) => point.filter((_, axis) => axis !== dropped)),
    starts,
  );
  return times(corners.length / 3, (i) => {
    const triangle = times(3, (k) => points[corners[i * 3 + k]]);
    return dot(faceNormal(triangle), normal) > 0 ? triangle : triangle.reverse();
  });
}

const split = (quads) =>
  quads.flatMap(([a, b, c, d]) => [
    [a, b, c],
    [a, c, d],
  ]);

function hole(centre, profile, at, steps) {
  const rings = profile.map(([radius, height]) => arc(centre, radius, 0, 1, steps).slice(1).map(at(height)));
  const walls = split(rings.slice(1).flatMap((ring, i) => band(ring, rings[i])));
  return { under: rings[0], over: rings.at(-1), walls };
}

const rim = (path, at) => split(band(path.map(at(0)), path.map(at(THICKNESS))).slice(0, -1));

function foot() {
  const nose = [
    ...arc([LENGTH - CORNER, CORNER - HALF_WIDTH], CORNER, -0.25, 0, 10),
    ...arc([LENGTH - CORNER, HALF_WIDTH - CORNER], CORNER, 0, 0.25, 10),
  ];
  const bolts = BOLTS.map((centre) => hole(centre, COUNTERBORE, atZ, 32));
  const roundWeb = (side) => [
    [WEB_LENGTH, side * HALF_WIDTH],
    [WEB_LENGTH, side * WEB_INSIDE],
    [THICKNESS, side * WEB_INSIDE],
  ];
  const top = [...nose, ...roundWeb(1), ...roundWeb(-1).reverse()];
  return [
    ...face(
      [0, 0, -1],
      [...nose, [0, HALF_WIDTH], [0, -HALF_WIDTH]].map(atZ(0)),
      bolts.map(({ under }) => under),
    ),
    ...face(
      [0, 0, 1],
      top.map(atZ(THICKNESS)),
      bolts.map(({ over }) => over),
    ),
    ...rim(nose, atZ),
    ...bolts.flatMap(({ walls }) => walls),
  ];
}

function upright() {
  const arch = arc([0, AXLE_HEIGHT], HALF_WIDTH, 0, 0.5, 36);
  const seat = hole([0, AXLE_HEIGHT], BEARING_SEAT, atX, 56);
  const roundWeb = (side) => [
    [side * HALF_WIDTH, WEB_HEIGHT],
    [side * WEB_INSIDE, WEB_HEIGHT],
    [side * WEB_INSIDE, THICKNESS],
  ];
  return [
    ...face([-1, 0, 0], [...arch, [-HALF_WIDTH, 0], [HALF_WIDTH, 0]].map(atX(0)), [seat.under]),
    ...face([1, 0, 0], [...arch, ...roundWeb(-1), ...roundWeb(1).reverse()].map(atX(THICKNESS)), [seat.over]),
    ...rim(arch, atX),
    ...seat.walls,
  ];
}

function flank(side) {
  const slope = [
    [WEB_LENGTH, THICKNESS],
    [THICKNESS, WEB_HEIGHT],
  ];
  const outline = [
    [0, 0],
    [LENGTH - CORNER, 0],
    [LENGTH - CORNER, THICKNESS],
    ...slope,
    [THICKNESS, AXLE_HEIGHT],
    [0, AXLE_HEIGHT],
  ];
  const [outside, inside] = [atY(side * HALF_WIDTH), atY(side * WEB_INSIDE)];
  return [
    ...face([0, side, 0], outline.map(outside)),
    ...face([0, -side, 0], [...slope, [THICKNESS, THICKNESS]].map(inside)),
    ...face([1, 0, 1], [...slope.map(outside), ...slope.map(inside).reverse()]),
  ];
}

/** A bearing bracket, as binary STL. */
export function bracket() {
  const triangles = [...foot(), ...upright(), ...flank(1), ...flank(-1)];
  const bytes = Buffer.alloc(84 + triangles.length * 50);
  bytes.write('Bearing bracket, millimetres, z up');
  bytes.writeUInt32LE(triangles.length, 80);
  triangles.forEach((triangle, i) => {
    // Rounding clears the dust that sines leave on what should be zero.
    const numbers = [faceNormal(triangle), ...triangle].flat().map((value) => Math.round(value * 1e6) / 1e6 + 0);
    numbers.forEach((value, k) => bytes.writeFloatLE(value, 84 + i * 50 + k * 4));
  });
  return bytes;
}
