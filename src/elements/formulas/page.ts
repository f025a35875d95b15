import { CellGraph } from '../../core/formula/cells.js';
import { Declarations } from './declarations.js';
import type { Declaration } from './host.js';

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
/** Names that hold only where no variable has them. */
export const fallbacks = new Declarations();
export const findDeclaration = (name: string, user: Node): Declaration | undefined =>
  declarations.find(name, user) ?? fallbacks.find(name, user);
/** The formulas in the page, by each name that they hold. */
export const usersOfName = new Map<string, Set<NameUser>>();
/** Those with an unknown name, which are given a moment for its declaration to arrive. */
export const unresolved = new Set<NameUser>();
