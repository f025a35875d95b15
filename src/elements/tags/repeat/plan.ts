// What a repeat's markup says, with its formulas ready to be worked out for one copy after another.
import { Cell } from '../../../core/formula/cells.js';
import { readSignature } from '../../../core/formula/tokens.js';
import { FormulaError, type Value } from '../../../core/formula/tree.js';
import { TooMuchWork } from '../../../core/formula/work.js';
import { attributeName } from '../../../core/params/param.js';
import type { RangeEntry } from '../../../core/plot/lattice.js';
import type { Tag } from '../../content/content.js';
import { partsOf, type AttributeParts } from '../../formulas/attribute.js';
import { Formula, type FormulaSource } from '../../formulas/formula.js';
import type { Declaration, FormulaHost, FormulaTag } from '../../formulas/host.js';
import { bodyOf, signatureOf } from '../../formulas/member.js';
import { contentOf, stageOf } from '../../viewer/tree.js';

/** These stand for something that a scene has only once. */
const NOT_REPEATED = ['scene-view', 'scene-step', 'scene-part', 'scene-dimension'];

export interface Varying extends Omit<AttributeParts, 'spans'> {
  name: string;
  formulas: Formula[];
}

/** A tag within a repeat. */
export interface Template {
  tag: FormulaTag;
  /** Its attributes that are formulas. A label has none here, since its copies are elements that work out their own. */
  varying: Varying[];
  children: Template[];
}

/** The scene tags under an element, through any wrappers. */
const tagsIn = (parent: Element): FormulaTag[] =>
  [...parent.children].flatMap((child) =>
    stageOf(child) ? [] : contentOf(child) ? (child as FormulaTag) : tagsIn(child),
  );

/** What lies within one of these is its own business. */
const isOpaque = ({ localName }: Element): boolean => localName === 'scene-repeat' || localName === 'scene-label';

const allTagsIn = (parent: Element): FormulaTag[] =>
  tagsIn(parent).flatMap((tag) => [tag, ...(isOpaque(tag) ? [] : allTagsIn(tag))]);

export class Plan {
  /** The names of the range or the table, and then the variables. Their cells hold the values of one copy at a time. */
  readonly names = new Map<string, Declaration>();
  readonly formulas: Formula[] = [];
  /** For each name of the range, its two ends. */
  readonly ends: Formula[][];
  readonly where?: Formula;
  readonly templates: Template[];
  /** The tags that cannot be repeated. */
  readonly leftOut: Tag[] = [];
  /** Each after those that it reads. */
  #variables: { cell: Cell; formula?: Formula; tag: FormulaTag }[] = [];
  /** The variables that form a cycle, or read one. */
  #unsolvable: Cell[] = [];
  readonly #host: FormulaHost;
  readonly #onChange: () => void;

  /** `onChange` hears when a variable of the page has changed a formula. */
  constructor(host: FormulaHost, columns: string[], range: RangeEntry[], onChange: () => void) {
    [this.#host, this.#onChange] = [host, onChange];
    const { range: text, where } = host.values as Record<string, string>;
    for (const name of columns) this.#declare(name);
    // An end sees only the names before its own.
    this.ends = range.map(({ name, ends }) => {
      const own = ends.map((span) => this.#formula(host.tag, { attribute: 'range', text, span }));
      this.#declare(name);
      return own;
    });
    const declaring = allTagsIn(host.tag).filter((tag) => tag.declared !== 'name' && signatureOf(tag));
    const signatures = declaring.map((tag) => readSignature(signatureOf(tag)) ?? { name: signatureOf(tag) });
    const cells = signatures.map(({ name, parameters }) => this.#declare(name, !!parameters));
    this.#variables = declaring.map((tag, index) => {
      const { parameters: free } = signatures[index];
      const own = free ? bodyOf(tag) : tag.formulas?.get(tag.declared!);
      const source = { attribute: attributeName(tag.declared!), text: own!, free, isFunction: !!free };
      return { tag, cell: cells[index], formula: own === undefined ? undefined : this.#formula(tag, source) };
    });
    this.#sortVariables();
    if (where?.trim()) this.where = this.#formula(host.tag, { attribute: 'where', text: where });
    this.templates = this.#templatesIn(host.tag);
    this.rest();
  }

  /** A formula's result for the copy whose names are set. Nothing, once it has told of a mistake. */
  resultOf<Result = Value>(formula: Formula, convert?: (value: Value) => Result): Result | undefined {
    if (!formula.evaluate) return undefined;
    for (const source of formula.cell.sources) if (source.value === undefined) return undefined;
    try {
      const value = formula.evaluate();
      return convert ? convert(value) : (value as Result);
    } catch (error) {
      if (error instanceof TooMuchWork) throw error;
      formula.report(error);
      return undefined;
    }
  }

  /** Works out the variables, once the names of the range or the table are set. */
  setVariables(): void {
    for (const cell of this.#unsolvable) cell.value = undefined;
    for (const { cell, formula, tag } of this.#variables) {
      cell.definition = formula?.definition;
      if (!formula) cell.value = tag.values[tag.declared!] as Value;
      else cell.value = cell.definition?.parameters ? 0 : this.resultOf(formula);
    }
  }

  /** Between passes the cells hold a constant, so that only the page's variables count as a change. */
  rest(): void {
    for (const { cell } of this.names.values()) cell.value = this.#unsolvable.includes(cell) ? undefined : 0;
  }

  #declare(name: string, isFunction = false): Cell {
    const cell = Object.assign(new Cell(), { name, value: 0 });
    this.names.set(name, { host: this.#host, name, cell, isFunction, isLocal: true });
    return cell;
  }

  #formula(tag: Tag, source: Omit<FormulaSource, 'take'>): Formula {
    const scope = new Map([...(this.#host.scope ?? []), ...this.names]);
    const host = { tag, scope, complain: (message: string) => tag.complain(message) };
    const formula = new Formula(host, { ...source, free: source.free ?? [], take: this.#onChange });
    this.formulas.push(formula);
    return formula;
  }

  #sortVariables(): void {
    const left = new Map(this.#variables.map((variable) => [variable.cell, variable]));
    this.#variables = [];
    for (let before = Infinity; left.size < before;) {
      before = left.size;
      for (const [cell, variable] of left) {
        if ([...(variable.formula?.uses.values() ?? [])].some((used) => left.has(used.cell))) continue;
        this.#variables.push(variable);
        left.delete(cell);
      }
    }
    const [first] = left.values();
    first?.formula!.report(
      new FormulaError(`these variables form a cycle: ${[...left.keys()].map(({ name }) => name).join(', ')}.`),
    );
    this.#unsolvable = [...left.keys()];
  }

  #templatesIn(parent: Element): Template[] {
    return tagsIn(parent).flatMap((tag) => {
      if (NOT_REPEATED.includes(tag.localName)) this.leftOut.push(tag);
      if (NOT_REPEATED.includes(tag.localName) || tag.localName === 'scene-var') return [];
      const varying = [...(tag.localName === 'scene-label' ? [] : (tag.formulas ?? []))]
        .filter(([name]) => !tag.layers?.isOverridden(name))
        .map(([name, text]): Varying => {
          const { spans, ...parts } = partsOf(tag.table[name], text);
          return {
            name,
            ...parts,
            formulas: spans.map((span) => this.#formula(tag, { attribute: attributeName(name), text, span })),
          };
        });
      return { tag, varying, children: isOpaque(tag) ? [] : this.#templatesIn(tag) };
    });
  }
}
