import { metresIn } from '../../geometry/units.js';

/** The entities that `unitOf` reads. */
export const UNIT_ENTITIES = /UNIT|SHAPE_REPRESENTATION/;

const PREFIXES: Record<string, number> = { NANO: 1e-9, MICRO: 1e-6, MILLI: 1e-3, CENTI: 0.01, DECI: 0.1, KILO: 1e3 };
const SYMBOLS = ['nm', 'µm', 'mm', 'cm', 'dm', 'm', 'km', 'in', 'ft', 'yd'];
/** A unit may be defined by another, and in a damaged file by itself. */
const MOST_CONVERSIONS = 8;

const referencesIn = (text = ''): number[] => [...text.matchAll(/#(\d+)/g)].map(([, id]) => Number(id));

/** NaN for what is no unit of length. */
function metresOf(entities: Map<number, string>, id: number, depth = 0): number {
  const unit = entities.get(id) ?? '';
  const si = /SI_UNIT\((?:\*,)?(?:\$|\.(\w+)\.),\.METRE\.\)/.exec(unit);
  if (si) return si[1] ? (PREFIXES[si[1]] ?? NaN) : 1;
  const [conversion] = referencesIn(/CONVERSION_BASED_UNIT\(([^)]*)/.exec(unit)?.[1]);
  const measure = /\(([-+.\dE]+)\)?,#(\d+)\)/i.exec(entities.get(conversion) ?? '');
  if (!measure || depth > MOST_CONVERSIONS) return NaN;
  return Number(measure[1]) * metresOf(entities, Number(measure[2]), depth + 1);
}

/**
 * The symbol of the unit that most of the file's shapes are in. A file also lists units that no shape uses.
 * A unit that has no symbol gives way to millimetres.
 */
export function unitOf(entities: Map<number, string>): string | undefined {
  const votes = new Map<string, number>();
  for (const entity of entities.values()) {
    const context = /^\w*SHAPE_REPRESENTATION\(.*#(\d+)\)$/.exec(entity)?.[1];
    const listed = /GLOBAL_UNIT_ASSIGNED_CONTEXT\([^)]*/.exec(entities.get(Number(context)) ?? '')?.[0];
    const metres = referencesIn(listed)
      .map((id) => metresOf(entities, id))
      .find((length) => length > 0);
    if (!metres) continue;
    const symbol = SYMBOLS.find((each) => Math.abs(metresIn(each)! / metres - 1) < 1e-6) ?? 'mm';
    votes.set(symbol, (votes.get(symbol) ?? 0) + 1);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0];
}
