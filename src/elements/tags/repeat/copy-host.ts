import type { Value } from '../../../core/formula/tree.js';
import { areSame } from '../../../core/formula/values.js';
import type { Table } from '../../../core/params/param.js';
import type { Content, Tag } from '../../content/content.js';
import type { Declaration, FormulaHost } from '../../formulas/host.js';

/** What a copy needs to know of the repeat that makes it. */
export interface CopySource {
  /** How many copies there are of each tag, in the repeats round this one too. */
  readonly copies: number;
  scopeOf(index: number): ReadonlyMap<string, Declaration>;
  namesOf(index: number): Record<string, Value>;
}

const NO_NAMES = new Map<string, Declaration>();

/** The source of values of one copy of a tag. It stands where an element would. */
export class CopyHost implements FormulaHost {
  readonly values: Record<string, unknown>;
  readonly notFinite = new Set<string>();
  content?: Content;

  constructor(
    readonly tag: Tag,
    readonly source: CopySource,
    readonly index: number,
  ) {
    this.values = { ...tag.values };
    // A copy has no attribute to keep an edit in.
    if ('drag' in this.values) this.values.drag = 'none';
  }

  get table(): Table {
    return this.tag.table;
  }

  get bases(): Record<string, string> {
    return this.tag.bases;
  }

  get copies(): number {
    return this.source.copies;
  }

  get scope(): ReadonlyMap<string, Declaration> {
    return this.index < 0 ? NO_NAMES : this.source.scopeOf(this.index);
  }

  namesOf(copy = this.index): Record<string, Value> {
    return this.source.namesOf(copy);
  }

  setComputed(name: string, value: unknown): void {
    const hides = value === undefined;
    if (hides !== this.notFinite.has(name)) {
      this.notFinite[hides ? 'add' : 'delete'](name);
      this.content?.changed();
    }
    if (hides || areSame(value as Value, this.values[name] as Value)) return;
    this.values[name] = value;
    this.content?.paramChanged(name, true);
  }

  complain(message: string): void {
    this.tag.complain(message);
  }

  edit(): void {}

  writeProperty(): void {}

  undoEdits(): void {}

  notify(): void {}
}
