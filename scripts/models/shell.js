import { ramp, rgb } from './image.js';
import { mix, smoothstep, TAU, times } from './math.js';
import { fractal } from './noise.js';

const RINGS = 180;
const SIDES = 40;
const WHORLS = 6.5;
/** How much larger each whorl is than the one before. */
const GROWTH = 1.75;
const RIBS = 11;
/** Rings that roll over the lip and run back inside, as the size of the opening and the turns back from the lip. */
const LINING = [
  [1.06, -0.006],
  [1.02, -0.014],
  [0.95, -0.008],
  [0.9, 0.02],
  ...times(9, (i) => [0.86, 0.06 + i * 0.045]),
];

const BANDS = [
  [-0.5, 0xf8eedb],
  [-0.05, 0xf0d7ae],
  [0.2, 0xcf8a4a],
  [0.6, 0x83401f],
];

/** A shell grows by adding the same opening, ever larger, along a helix. `turn` is 0 at the lip and negative before. */
function surface(turn, around, opening, relief) {
  const size = GROWTH ** turn;
  const shoulder = Math.exp(-(((around - 0.14) / 0.07) ** 2));
  const rib = (0.5 + 0.5 * Math.cos(turn * RIBS * TAU)) ** 2;
  const radius =
    opening * (1 + relief * (0.05 * rib + shoulder * (0.1 + 0.2 * rib) + 0.015 * Math.cos(around * 10 * TAU)));
  const down = Math.max(0, -Math.sin(around * TAU)) ** 6;
  const reach = size * (0.36 + 0.35 * radius * Math.cos(around * TAU) - 0.17 * down);
  const height = size * (0.48 * radius * Math.sin(around * TAU) - 1.35 - 0.22 * down);
  const angle = turn * TAU + 0.5;
  return [reach * Math.cos(angle), height + 1, reach * Math.sin(angle)];
}

function outerRing(i) {
  // The small early whorls need fewer rings than the last.
  const turn = Math.log(1 - (i / (RINGS - 1)) * (1 - 1.3 ** -WHORLS)) / Math.log(1.3);
  return times(SIDES, (side) => {
    const around = side / SIDES;
    const blotch = fractal([turn * 9, Math.cos(around * TAU), Math.sin(around * TAU)], 1.3, 3, 1);
    const pattern =
      0.32 * Math.sin(around * 5 * TAU) + blotch - 0.3 * Math.cos(turn * RIBS * TAU) * smoothstep(-4, -2, turn);
    const color = mix(ramp(BANDS, pattern), rgb(0xfbeedd), smoothstep(-0.04, 0, turn));
    return {
      position: surface(turn, around, smoothstep(-WHORLS - 0.02, 0.4 - WHORLS, turn), smoothstep(-5, -2.5, turn)),
      color,
    };
  });
}

function liningRing([opening, back]) {
  const color = ramp(
    [
      [0, 0xfff0e2],
      [0.06, 0xf5b79c],
      [0.22, 0xc86a5a],
      [0.42, 0x4a2020],
    ],
    back,
  );
  return times(SIDES, (side) => ({
    position: surface(-back, side / SIDES, opening, smoothstep(0.04, 0, back)),
    color,
  }));
}

/** The whelk's vertices, ring by ring. */
export const shellRings = () => [...times(RINGS, outerRing).reverse(), ...LINING.map(liningRing)];

/** A whelk with vertex colours, as binary PLY. */
export function shell() {
  const rings = shellRings();
  const vertices = rings.flat();
  const quads = times((rings.length - 1) * SIDES, (i) => {
    const next = i - (i % SIDES) + ((i + 1) % SIDES);
    return [i, next, next + SIDES, i + SIDES];
  });
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${vertices.length}`,
    ...['x', 'y', 'z'].map((name) => `property float ${name}`),
    ...['red', 'green', 'blue'].map((name) => `property uchar ${name}`),
    `element face ${quads.length}`,
    'property list uchar ushort vertex_indices',
    'end_header\n',
  ];
  const body = Buffer.alloc(vertices.length * 15 + quads.length * 9);
  let at = 0;
  for (const { position, color } of vertices) {
    for (const value of position) at = body.writeFloatLE(value, at);
    for (const value of color) at = body.writeUInt8(Math.round(value), at);
  }
  for (const quad of quads) {
    at = body.writeUInt8(quad.length, at);
    for (const index of quad) at = body.writeUInt16LE(index, at);
  }
  return Buffer.concat([Buffer.from(header.join('\n')), body]);
}
