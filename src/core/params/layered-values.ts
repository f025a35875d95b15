import { oncePer } from '../identity.js';
import type { Table } from './param.js';

// Copies of one object share its layout. Filled name by name, each tag's values would be a slow hash table.
const defaultsOf = oncePer((table: Table) =>
  Object.fromEntries(Object.entries(table).map(([name, param]) => [name, param.default])),
);

/**
 * The values of a table's parameters. Each comes from its attribute, or from the formula that the attribute holds,
 * unless something such as a step of a story has laid another value over it.
 */
export class LayeredValues {
  readonly current: Record<string, unknown>;
  /** The values that an override hides. */
  #hidden?: Map<string, unknown>;

  constructor(table: Table) {
    this.current = { ...defaultsOf(table) };
  }

  /** Takes the value of an attribute or of its formula. */
  set(name: string, value: unknown): void {
    if (this.#hidden?.has(name)) this.#hidden.set(name, value);
    else this.current[name] = value;
  }

  isOverridden(name: string): boolean {
    return !!this.#hidden?.has(name);
  }

  /** With no value, what lay under the override shows again, as it is by now. */
  override(name: string, value?: unknown): void {
    const hidden = (this.#hidden ??= new Map());
    if (!hidden.has(name)) hidden.set(name, this.current[name]);
    this.current[name] = value ?? hidden.get(name);
    if (value === undefined) hidden.delete(name);
  }
}
