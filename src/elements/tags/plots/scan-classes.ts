import { counting } from '../../../core/geometry/topology.js';
import type { Model } from '../../../core/geometry/types.js';
import { oncePer } from '../../../core/identity.js';
import { Coloring } from '../../../core/plot/coloring.js';
import { categoriesOf } from '../tables/categories.js';

export const CLASSIFICATION = 'classification';
/** A longer key could not be read. */
const MOST = 30;

/** By code, the names of the LAS specification, with the colours that survey programs usually give them. */
const STANDARD: [name: string, color: number][] = [
  ['Never classified', 0xb4b4b4],
  ['Unclassified', 0x8c8c8c],
  ['Ground', 0xb08652],
  ['Low vegetation', 0xb5dd7c],
  ['Medium vegetation', 0x66b84d],
  ['High vegetation', 0x267d36],
  ['Building', 0xe0553d],
  ['Low noise', 0xe04fd0],
  ['Model key point', 0xf2e34c],
  ['Water', 0x3f90da],
  ['Rail', 0x7a4a2b],
  ['Road surface', 0x585c66],
  ['Overlap', 0xe8c9a0],
  ['Wire guard', 0xfff08a],
  ['Wire conductor', 0xffc20e],
  ['Transmission tower', 0x832db6],
  ['Wire connector', 0x92dadd],
  ['Bridge deck', 0x5b5fc7],
  ['High noise', 0xff8fb8],
  ['Overhead structure', 0xe76300],
  ['Ignored ground', 0xcdb894],
  ['Snow', 0xdcecf7],
  ['Temporal exclusion', 0x1f8a8a],
];
const OTHER_COLORS = [0x00b3a4, 0xa01a58, 0xb9ac20, 0x1c3f94, 0xff9966, 0xb79ce8, 0x4d5b1e];

export const classNameOf = (code: number): string => STANDARD[code]?.[0] ?? `Class ${code}`;

const standardColors = oncePer(({ classes }: NonNullable<Model['scan']>) =>
  Uint8Array.from(
    classes.flatMap((code) => {
      const color = STANDARD[code]?.[1] ?? OTHER_COLORS[code % OTHER_COLORS.length];
      return [color >> 16, (color >> 8) & 255, color & 255];
    }),
  ),
);

/** A scan's classes as categories, unless there are too many. `stops` are the author's colours. */
export function classColoring(
  scan: NonNullable<Model['scan']>,
  codesOf: (part: object) => ArrayLike<number>,
  stops?: Uint8Array,
): Coloring<object> | undefined {
  const { classes } = scan;
  if (classes.length > MOST) return undefined;
  const column = { name: CLASSIFICATION, type: 'number', values: Float64Array.from(classes) } as const;
  const colors = stops ? categoriesOf(column, counting(classes.length), [], stops).colors : standardColors(scan);
  const places = new Uint8Array(256).map((_, code) => classes.indexOf(code));
  const placesOf = oncePer((part: object) => {
    const codes = codesOf(part);
    const own = new Uint8Array(codes.length);
    for (let i = 0; i < own.length; i++) own[i] = places[codes[i]];
    return own;
  });
  const range = [0, classes.length - 1];
  return new Coloring([], placesOf, { stops: colors, range, contours: 0, kind: classes.map(classNameOf) });
}
