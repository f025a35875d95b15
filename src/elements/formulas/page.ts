import { CellGraph } from '../../core/formula/cells.js';
import { Declarations } from './declarations.js';

export interface NameUser {
  readonly host: { readonly tag: Element };
  /** Looks its names up again. */
  resolve(): void;
  /** Says that a name has no declaration, if that is still so, and which of `declared` may have been meant. */
  reportUnknown(declared: string[]): void;
}

/** All of the page's variables and formulas. */
export const cells = new CellGraph();
export const declarations = new Declarations();
/** The formulas in the page, by each name that they hold. */
export const usersOfName = new Map<string, Set<NameUser>>();
/** Those with an unknown name, which are given a moment for its declaration to arrive. */
export const unresolved = new Set<NameUser>();
