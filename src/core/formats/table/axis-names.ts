import { keyOf } from '../../column-names.js';

/** What stands beside the axis in the name of a position, as in "pos_x", "X coordinate", "Points:0" and "x_mm". */
const POSITION =
  /^(|p|pt|pos|position|points?|coord(inate)?s?|koord(inate)?|loc(ation)?|cent(er|re|roid)|vertex|world|global)([kcmuµμn]?m|ft)?$/;

const MAP_AXES = [
  /^(lon|long|lng|longitude|decimallongitude|e|east|eastings?|rechtswert)$/,
  /^(lat|latitude|decimallatitude|n|north|northings?|hochwert)$/,
  /^(z|h|alt|altitude|ele|elev|elevation|height|depth|level|up|höhe)$/,
];

/** Three columns whose names differ only in the axis. */
export interface Triple {
  columns: number[];
  /** The rest of their names says that they are a position, and not a velocity, say. */
  isPosition: boolean;
}

/** Each way to read a name as an axis and the rest. */
function axesIn(name: string): [axis: number, rest: string][] {
  const key = keyOf(name.replace(/[([]([012xyz])[)\]]$/i, ':$1'));
  const patterns = [
    /^([xyz])(.*)$/,
    /^(?=.*([xyz])$)(.*).$/,
    /^(?=.*[:_. ]([012])$)(.*).$/,
    /^(?=.*[_. ]([xyz])[_. ])(.*)$/,
  ];
  return patterns.flatMap((pattern, index) => {
    const [, axis, rest] = pattern.exec(key) ?? [];
    if (!axis) return [];
    const stem = index === 3 ? rest.replace(/[_. ][xyz][_. ]/, '') : rest;
    return [['xyz012'.indexOf(axis) % 3, stem.replace(/[^\p{L}\d]/gu, '')]];
  });
}

/** The triples among the names of a header, from left to right. */
export function findTriples(names: string[]): Triple[] {
  const byStem = new Map<string, number[]>();
  names.forEach((name, column) => {
    for (const [axis, stem] of axesIn(name)) {
      const columns = byStem.get(stem) ?? [-1, -1, -1];
      if (columns[axis] < 0) columns[axis] = column;
      byStem.set(stem, columns);
    }
  });
  return [...byStem]
    .filter(([, columns]) => !columns.includes(-1) && new Set(columns).size === 3)
    .map(([stem, columns]) => ({ columns, isPosition: POSITION.test(stem) }));
}

/** For east, north and up, the columns that have such a name: "Longitude", "lat_deg" or "Depth (km)". */
export function findMapAxes(names: string[]): number[][] {
  const keys = names.map((name) => keyOf(name).replace(/[_ ](deg|dd|k?m|ft)$/, ''));
  return MAP_AXES.map((pattern) => keys.flatMap((key, column) => (pattern.test(key) ? [column] : [])));
}
