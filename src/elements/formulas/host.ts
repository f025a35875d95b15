import type { Cell } from '../../core/formula/cells.js';
import type { Value } from '../../core/formula/tree.js';
import type { LayeredValues } from '../../core/params/layered-values.js';
import type { ContentHost } from '../content/content.js';

/** A source of values that has formulas, or declares a variable. */
export interface FormulaHost extends ContentHost {
  /** The parameter that it declares as a variable, if any. */
  readonly declared?: string;
  /** Says which values a step has laid over its own. */
  readonly layers?: LayeredValues;
  /** Set on a viewer that has steps. */
  readonly story?: { readonly position: number };
  readonly scope?: ReadonlyMap<string, Declaration>;
  /** How many copies of its tag there are, which share one limit on work. */
  readonly copies?: number;
  /** Takes a formula's result; none for NaN or infinity. `raw` is the result before it was fitted to the parameter. */
  setComputed(name: string, value: unknown, raw?: Value): void;
}

export type FormulaTag = FormulaHost & HTMLElement;

/** A `<scene-var>`, a named point or curve, a viewer's clock, or a name within a repeat. */
export interface Declaration {
  host: FormulaHost;
  name: string;
  cell: Cell;
  isFunction?: boolean;
  /** It holds for one copy within a repeat, and the page does not know it. */
  isLocal?: boolean;
}
