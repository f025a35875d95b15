/** Each unit's length in metres, and the ways in which files and people write it. */
const UNITS: [number, RegExp][] = [
  [1e-9, /^(nm|nanomet(er|re)s?)$/],
  [1e-6, /^([µμu]m|microns?|micromet(er|re)s?)$/],
  [0.001, /^(mm|millimet(er|re)s?)$/],
  [0.01, /^(cm|centimet(er|re)s?)$/],
  [0.1, /^(dm|decimet(er|re)s?)$/],
  [1, /^(m|met(er|re)s?)$/],
  [1000, /^(km|kilomet(er|re)s?)$/],
  [0.0254, /^(in\.?|inch(es)?|["″])$/],
  [0.3048, /^(ft\.?|foot|feet|['′])$/],
  [0.9144, /^(yd|yards?)$/],
];

/** The length of a unit in metres, or undefined if the text names no unit that is known. */
export function metresIn(unit: string | null | undefined): number | undefined {
  return UNITS.find(([, spelling]) => spelling.test(unit?.trim().toLowerCase() ?? ''))?.[0];
}
