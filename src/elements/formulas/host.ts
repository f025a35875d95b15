import type { Cell } from '../../core/formula/cells.js';
import type { Value } from '../../core/formula/tree.js';
import type { ContentHost } from '../content/content.js';

/** A source of values that has formulas, or declares a variable. */
export interface FormulaHost extends ContentHost {
  /** The parameter that it declares as a variable, if any. */
  readonly declared?: string;
  /** Names of its own, which come before the variables that the page has at the place of its tag. */
  readonly scope?: ReadonlyMap<string, Declaration>;
  /** Takes a formula's result; none for NaN or infinity. `raw` is the result before it was fitted to the parameter. */
  setComputed(name: string, value: unknown, raw?: Value): void;
}

export type FormulaTag = FormulaHost & HTMLElement;

/** A `<scene-var>`, a named point, or a viewer's clock. */
export interface Declaration {
  host: FormulaHost;
  name: string;
  cell: Cell;
}
