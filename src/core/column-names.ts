const UNIT = /[([][^()[\]]*[)\]]$/;

/** A column's name as it is compared: "Depth (km)" is "depth". */
export const keyOf = (name: string): string => name.trim().replace(UNIT, '').trim().toLowerCase().normalize();

const SPELLINGS = [(name: string): string => name, (name: string): string => name.toLowerCase().normalize(), keyOf];

/**
 * The indices of the names that `wanted` may mean: those that equal it, or else those that differ only in letter case,
 * or else those that add a unit in brackets. "Temp (K)" never means "Temp (°C)".
 */
export function matchName(names: string[], wanted: string): number[] {
  for (const spell of SPELLINGS) {
    const key = spell === keyOf ? wanted.toLowerCase().normalize() : spell(wanted);
    const found = names.flatMap((name, index) => (spell(name) === key ? [index] : []));
    if (found.length) return found;
  }
  return [];
}
