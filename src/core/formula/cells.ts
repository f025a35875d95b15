import type { Evaluate } from './compile.js';
import type { Definition } from './scope.js';
import { FormulaError, type Value } from './tree.js';
import { areSame } from './values.js';

const LONGEST_LISTED_CYCLE = 20;

/** A value that may be worked out from others, as a cell of a spreadsheet is. */
export class Cell {
  /** The last good one. */
  value?: Value;
  /** What the value was worked out by or, for a function, what a call means. */
  definition?: Definition;
  error?: FormulaError;
  /** What formulas call it, if they can. */
  name?: string;
  sources: Cell[] = [];
  readonly users = new Set<Cell>();
  /** Left out while it cannot be worked out. */
  evaluate?: Evaluate;
  /** Whether it has been defined anew, or a source has changed, since it was last worked out. */
  outdated = false;
  /** Set during a settling that has reached it, until it is dealt with. */
  waiting = false;

  /** `onChange` hears of a new value or error. */
  constructor(readonly onChange?: (cell: Cell) => void) {}
}

/** Recomputes only what a change reaches, each cell once. It keeps its own stack, so a chain may be of any length. */
export class CellGraph {
  readonly #edited = new Set<Cell>();

  define(cell: Cell, sources: Cell[], evaluate?: Evaluate): void {
    for (const source of cell.sources) source.users.delete(cell);
    for (const source of sources) source.users.add(cell);
    Object.assign(cell, { sources, evaluate, outdated: true });
    this.#edited.add(cell);
  }

  set(cell: Cell, value: Value): void {
    if (cell.sources.length || cell.outdated || !areSame(cell.value, value)) this.define(cell, [], () => value);
  }

  get isSettled(): boolean {
    return !this.#edited.size;
  }

  settle(): void {
    const reached: Cell[] = [];
    const reach = (cell: Cell): void => {
      if (!cell.waiting) reached.push(cell);
      cell.waiting = true;
    };
    this.#edited.forEach(reach);
    this.#edited.clear();
    for (const cell of reached) if (cell.users.size) cell.users.forEach(reach);
    const changed: Cell[] = [];
    for (const cell of reached) if (cell.waiting) workOut(cell, changed);
    for (const cell of changed) cell.onChange?.(cell);
  }
}

const isWaiting = (cell: Cell): boolean => cell.waiting;
const hasValue = (cell: Cell): boolean => cell.value !== undefined;

/** Depth first: a cell's waiting sources, and then the cell. */
function workOut(first: Cell, changed: Cell[]): void {
  if (!first.sources.some(isWaiting)) return finish(first, changed);
  const path = [first];
  const onPath = new Set(path);
  while (path.length) {
    const cell = path.at(-1)!;
    const source = cell.sources.find(isWaiting);
    if (source && onPath.has(source)) {
      const cycle = path.splice(path.indexOf(source));
      for (const member of cycle) member.waiting = false;
      refuseCycle(cycle, changed);
    } else if (source) {
      path.push(source);
      onPath.add(source);
    } else finish(path.pop()!, changed);
  }
}

/** Its members keep their values, and the first says why. */
function refuseCycle(cycle: Cell[], changed: Cell[]): void {
  const names = cycle.flatMap(({ name }) => name ?? []);
  const listed = names.length > LONGEST_LISTED_CYCLE ? [...names.slice(0, LONGEST_LISTED_CYCLE), '…'] : names;
  const blamed = cycle.find((cell) => cell.onChange) ?? cycle[0];
  for (const cell of cycle) cell.outdated = true;
  blamed.error = new FormulaError(`these variables form a cycle: ${[...listed, names[0]].join(' → ')}.`);
  changed.push(blamed);
}

function finish(cell: Cell, changed: Cell[]): void {
  cell.waiting = false;
  if (!cell.outdated) return;
  const { value, error } = cell;
  cell.outdated = false;
  cell.error = undefined;
  try {
    // A source with no value yet has a mistake of its own to report.
    if (cell.evaluate && cell.sources.every(hasValue)) cell.value = cell.evaluate();
  } catch (thrown) {
    if (!(thrown instanceof FormulaError)) throw thrown;
    cell.error = thrown;
    cell.value = thrown.value ?? value;
  }
  const isNew = !areSame(value, cell.value);
  if (isNew && cell.users.size) for (const user of cell.users) user.outdated = true;
  if (isNew || error || cell.error) changed.push(cell);
}
