// Adaptive Gauss–Kronrod quadrature, with 7 and 15 points.

export type OfNumber = (x: number) => number;

const mirrored = (half: number[], sign = 1): number[] => [
  ...half.map((value) => sign * value),
  ...half.slice(0, -1).reverse(),
];

// prettier-ignore
const NODES = mirrored([
  0.9914553711208126, 0.9491079123427585, 0.8648644233597691, 0.7415311855993945,
  0.5860872354676911, 0.4058451513773972, 0.20778495500789848, 0,
], -1);
// prettier-ignore
const KRONROD = mirrored([
  0.022935322010529224, 0.06309209262997856, 0.10479001032225019, 0.14065325971552592,
  0.1690047266392679, 0.19035057806478542, 0.20443294007529889, 0.20948214108472782,
]);
const GAUSS = mirrored([0, 0.1294849661688697, 0, 0.27970539148927664, 0, 0.3818300505051189, 0, 0.4179591836734694]);
/** They give the value at 1 of the polynomial through the nodes. */
const TO_END = NODES.map((node) =>
  NODES.reduce((weight, other) => (other === node ? weight : (weight * (1 - other)) / (node - other)), 1),
);

/** Errors as fractions of the integral of |f|: the one aimed for, and the one accepted where rounding prevents that. */
const [AIM, ACCEPTED] = [1e-10, 1e-7];
const ACCEPTED_AT_POLE = 1e-6;
/** An end is smooth if the second difference over this fraction of a piece is under that fraction of the values. */
const [END_STRIDE, SMOOTH_END] = [1e-6, 2e-10];
const MAX_HALVINGS = 2000;
/** An integral under this fraction of that of |f| is what rounding leaves of zero. */
const CANCELLED = 1e-14;
/** A steep end is neared in this many halvings, which stay clear of its rounding errors. */
const TAIL_PARTS = 11;
/** A search for a sign change starts with this many cells. */
const SEARCH_CELLS = 16;

/** A fixed rule for the range from 0 to 1. */
export const FIXED_RULE = NODES.map((node, i) => ({ at: (1 + node) / 2, weight: KRONROD[i] / 2 }));

/** How many samples a piece takes if one panel is enough. */
export const FIRST_SAMPLES = NODES.length + 7;

interface Panel {
  from: number;
  to: number;
  /** The integrand at the two ends and in the middle. NaN where it is unknown. */
  values: [number, number, number];
  integral: number;
  size: number;
  error: number;
}

/** Nothing where the integrand has no value at several nodes. */
function panelOf(f: OfNumber, from: number, to: number, atFrom: number, atTo: number): Panel | undefined {
  const half = (to - from) / 2;
  let [kronrod, gauss, size, start, end, middle, missing] = [0, 0, 0, 0, 0, NaN, 0];
  for (let i = 0; i < NODES.length; i++) {
    const value = f(from + half * (1 + NODES[i]));
    if (!Number.isFinite(value)) {
      missing++;
      continue;
    }
    if (!NODES[i]) middle = value;
    kronrod += KRONROD[i] * value;
    gauss += GAUSS[i] * value;
    size += KRONROD[i] * Math.abs(value);
    start += TO_END[NODES.length - 1 - i] * value;
    end += TO_END[i] * value;
  }
  if (missing > 1) return undefined;
  // A jump beyond the outermost nodes shows only in the values at the ends.
  const beyond = ((Math.abs(start - atFrom) || 0) + (Math.abs(end - atTo) || 0)) * (1 + NODES[0]);
  const error = missing ? Infinity : (Math.abs(kronrod - gauss) + beyond) * half;
  return { from, to, values: [atFrom, atTo, middle], integral: kronrod * half, size: size * half, error };
}

/** The sum of the integrals of several functions over one interval, or NaN. */
function adaptive(functions: OfNumber[], start: number, end: number): number {
  const pieces = [...functions];
  const panels = pieces.map((piece) => panelOf(piece, start, end, piece(start), piece(end)));
  if (panels.includes(undefined)) return NaN;
  for (;;) {
    let [integral, size, error, worst] = [0, 0, 0, 0];
    for (let i = 0; i < panels.length; i++) {
      integral += panels[i]!.integral;
      size += panels[i]!.size;
      error += panels[i]!.error;
      if (panels[i]!.error > panels[worst]!.error) worst = i;
    }
    if (error <= AIM * size) return Math.abs(integral) <= CANCELLED * size ? 0 : integral;
    const { from, to, values } = panels[worst]!;
    const [piece, middle] = [pieces[worst], (from + to) / 2];
    const halves = [
      panelOf(piece, from, middle, values[0], values[2]),
      panelOf(piece, middle, to, values[2], values[1]),
    ];
    const isStuck =
      panels.length - functions.length >= MAX_HALVINGS || middle <= from || middle >= to || halves.includes(undefined);
    if (isStuck) return error <= ACCEPTED * size ? integral : NaN;
    panels[worst] = halves[0];
    panels.push(halves[1]);
    pieces.push(piece);
  }
}

/** The limit of a sequence whose errors are sums of geometric ones, by Wynn's epsilon algorithm. NaN if it does not settle. */
function limitOf(sums: number[]): number {
  let [before, column] = [sums.map(() => 0), sums];
  let [limit, error] = [NaN, Infinity];
  for (let order = 0; column.length > 2; order++) {
    const change = Math.abs(column.at(-1)! - column.at(-2)!) + Math.abs(column.at(-2)! - column.at(-3)!);
    if (order % 2 === 0 && change < error) [limit, error] = [column.at(-1)!, change];
    [before, column] = [column, column.slice(1).map((value, i) => before[i + 1] + 1 / (value - column[i]))];
  }
  return error <= ACCEPTED_AT_POLE * Math.abs(limit) ? limit : NaN;
}

/** The integral from 0 to ½ of a function that is too steep at 0 for the numbers that lie near it. */
function towardsEnd(f: OfNumber): number {
  const parts = Array.from({ length: TAIL_PARTS }, (_, i) => adaptive([f], 2 ** -(i + 2), 2 ** -(i + 1)));
  let sum = 0;
  const sums = parts.map((part) => (sum += part));
  // The algorithm would give a limit to a sequence that has none, too.
  const shrinks = Math.abs(parts.at(-1)!) < 0.98 * Math.abs(parts.at(-2)!);
  return shrinks ? limitOf(sums) : adaptive([f], 0, 0.5);
}

/** Just inside one end of a piece, and so on the right side of a jump. `length` has the sign of the way in. */
export const insetOf = (end: number, length: number): number =>
  Math.sign(length) * Math.max(1e-11 * Math.abs(length), 1e-15 * Math.abs(end));

/** A function from 0 to 1 with the same integral as f has over a piece. It is NaN at an end whose value tells nothing. */
function overUnit(f: OfNumber, from: number, to: number): OfNumber {
  const length = to - from;
  const [start, end] = [
    [from, length],
    [to, -length],
  ].map(([at, way]) => [0, 1, 2].map((step) => f(at + insetOf(at, way) + step * END_STRIDE * way)));
  const size = Math.max(Math.abs(start[0]), Math.abs(end[0]), Math.abs(f(from + 0.45 * length)));
  if (size < Infinity && [start, end].every(([a, b, c]) => Math.abs(a - 2 * b + c) <= SMOOTH_END * size))
    return (u) => (u === 0 ? start[0] : u === 1 ? end[0] : f(from + u * length)) * length;
  // A cubic that is flat at both ends makes √x and 1/√x smooth there, though it costs more samples.
  const eased = (u: number): number => length * u * u * (3 - 2 * u);
  return (u) => (u % 1 ? f(u < 0.5 ? from + eased(u) : to - eased(1 - u)) * length * 6 * u * (1 - u) : NaN);
}

/** The integral of f from the first of the rising `places` to the last, or NaN. f may jump at the places between. */
export function integrate(f: OfNumber, places: number[]): number {
  const pieces = places.slice(1).map((to, index) => overUnit(f, places[index], to));
  const integral = adaptive(pieces, 0, 1);
  if (!Number.isNaN(integral)) return integral;
  // Only an end that is itself a pole is extrapolated to. A pole just inside the range would look the same from afar.
  const halfOf = (half: OfNumber, end: number): number =>
    Math.abs(f(end)) === Infinity ? towardsEnd(half) : adaptive([half], 0, 0.5);
  return pieces.reduce(
    (sum, piece, i) => sum + halfOf(piece, places[i]) + halfOf((u) => piece(1 - u), places[i + 1]),
    0,
  );
}

function bisect(g: OfNumber, from: number, to: number): number {
  const startsBelow = g(from) < 0;
  for (let round = 0; round < 52; round++) {
    const middle = (from + to) / 2;
    const value = g(middle);
    if (value === 0) return middle;
    if (value < 0 === startsBelow) from = middle;
    else to = middle;
  }
  return (from + to) / 2;
}

/** A place in a dip of g where it is negative, by ternary search. */
function belowZero(g: OfNumber, from: number, to: number): number | undefined {
  for (let round = 0; round < 30; round++) {
    const [near, far] = [from + (to - from) * 0.45, from + (to - from) * 0.55];
    const [atNear, atFar] = [g(near), g(far)];
    if (Math.min(atNear, atFar) < 0) return atNear < atFar ? near : far;
    if (atNear < atFar) to = far;
    else from = near;
  }
  return undefined;
}

/** Where a smooth function changes sign, also where it does so twice between two samples. */
export function signChanges(g: OfNumber, from: number, to: number): number[] {
  const places = Array.from({ length: SEARCH_CELLS + 1 }, (_, i) => from + ((to - from) * i) / SEARCH_CELLS);
  const values = places.map((x) => g(x));
  return values.flatMap((value, i) => {
    const [before, after] = [Math.max(i - 1, 0), Math.min(i + 1, SEARCH_CELLS)];
    if (value < 0 !== values[after] < 0) return [bisect(g, places[i], places[after])];
    const sign = value < 0 ? -1 : 1;
    const rises = [before, after].map((other) => sign * (values[other] - value));
    // A dip that is shallow beside its height cannot reach zero.
    if (!(Math.min(...rises) >= 0 && Math.max(...rises) > sign * value)) return [];
    const dip = belowZero((x) => sign * g(x), places[before], places[after]);
    return dip === undefined ? [] : [bisect(g, places[before], dip), bisect(g, dip, places[after])];
  });
}
