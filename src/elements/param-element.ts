import { ReactiveElement, type CSSResult } from '@lit/reactive-element';
import { oncePer } from '../core/identity.js';
import { LayeredValues } from '../core/params/layered-values.js';
import {
  attributeName,
  isFormula,
  printParam,
  propertyName,
  readParam,
  type Param,
  type Reading,
  type Table,
} from '../core/params/param.js';
import type { Content } from './content/content.js';
import { lendCssColors } from './css-colors.js';
import { adoptStyles, emit } from './dom.js';
import type { MeshlightEvents } from './events.js';
import { formulas, touchFormulas } from './formulas/link.js';
import { about, complainOf, problemsOf, type Problem } from './problems.js';
import { checkSpellingSoon } from './spelling/schedule.js';
import type { Uniforms } from './uniforms.js';
import { contentOf } from './viewer/tree.js';

/** The properties that a table gives an element. */
export type Properties<T extends Table> = {
  -readonly [Name in keyof T]: Name extends 'uniforms' | 'morph' ? Uniforms : T[Name]['default'];
};

/** Stands between a person and a parameter that steps set, since an edit of its attribute would change every step. */
export interface StepControl {
  edit(text: string | null): void;
  undo(): void;
}

const attributesOf = oncePer((table: Table) => Object.keys(table).map(attributeName));

const isSame = (a: unknown, b: unknown): boolean =>
  a === b ||
  (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((each, i) => isSame(each, b[i])));

const lastReadings = new WeakMap<Param, Reading & { text: string | null }>();

/** Thousands of tags in a row may have the same text. They then share the value, as they share a default. */
function readLikeLast(param: Param, text: string | null): Reading {
  // Text needs no reading, and a long data: URL must not outlive its tag.
  if (param.kind === 'text') return readParam(param, text);
  let last = lastReadings.get(param);
  if (last?.text !== text) lastReadings.set(param, (last = { text, ...readParam(param, text) }));
  return last;
}

const isRenderedByReact = (element: Element): boolean => Object.keys(element).some((key) => key.startsWith('__react'));

/** An element whose attributes and properties come from a table. The attribute is the one place a value is set. */
export class ParamElement extends ReactiveElement {
  /** @internal */
  static table: Table = {};
  /** @internal */
  static declared?: string;
  /** @internal */
  readonly table = (this.constructor as typeof ParamElement).table;
  /** @internal */
  readonly layers = new LayeredValues(this.table);
  /** @internal Read and clamped. */
  readonly values = this.layers.current;
  /** @internal */
  readonly bases: Record<string, string> = {};
  /** @internal */
  readonly declared = (this.constructor as typeof ParamElement).declared;
  /** @internal */
  formulas?: Map<string, string>;
  /** @internal */
  notFinite?: Set<string>;
  /** @internal By the name of the property. */
  stepControls?: Map<string, StepControl>;
  /** @internal Its part in a scene. */
  declare content?: Content;
  /** @internal Called when a value changes. */
  readonly watchers = new Set<() => void>();
  /** Attributes as they were before a person edited them, by the name of the property. */
  readonly #unedited = new Map<string, string | null>();
  /** Properties that were set before the tag was defined, each with its attribute as it stood then. */
  #early?: Map<string, [value: unknown, text: string | null]>;
  #editing = false;

  /** @internal */
  static override get observedAttributes(): string[] {
    this.finalize();
    return attributesOf(this.table);
  }

  constructor() {
    super();
    lendCssColors();
    const prototype = Object.getPrototypeOf(this) as object;
    for (const name of Object.keys(this)) {
      // Keys come in the order of their making, so from this field of Lit's on, they are our own.
      if (name === 'isUpdatePending') break;
      if (!(name in prototype)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      (this.#early ??= new Map()).set(name, [value, this.getAttribute(attributeName(name))]);
    }
    // A constructor cannot hear its own attributes change.
    if (this.#early) queueMicrotask(() => this.takeEarlyValues());
  }

  /** @internal As a source of values, it is its own tag. */
  get tag(): this {
    return this;
  }

  /** @internal */
  override connectedCallback(): void {
    this.takeEarlyValues();
    super.connectedCallback();
    checkSpellingSoon(this);
    this.#touchFormulas(true);
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#touchFormulas(true);
  }

  /** @internal Called before anything reads or sets a property, so that a later value wins. */
  takeEarlyValues(): void {
    const early = this.#early;
    this.#early = undefined;
    for (const [name, [value, text]] of early ?? []) {
      if (text === this.getAttribute(attributeName(name))) Reflect.set(this, name, value);
    }
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, text: string | null): void {
    const name = propertyName(attribute);
    const param = this.table[name];
    const before = this.values[name];
    if (!this.#editing) this.#unedited.delete(name);
    if (text !== old) this.#read(name, text);
    this.#touchFormulas(false);
    // Frameworks write an array again at every render.
    const isNew = !isSame(before, this.values[name]);
    this.paramChanged(name, isNew || !!param.repeats || (this.#editing && !!param.read));
  }

  /** @internal */
  setComputed(name: string, value: unknown): void {
    // A viewer's own parameters are no object's, so they just keep their last value.
    const hides = value === undefined && !this.table[name].ofViewer;
    if (hides !== !!this.notFinite?.has(name)) {
      (this.notFinite ??= new Set())[hides ? 'add' : 'delete'](name);
      this.content?.changed();
    }
    if (value === undefined) return;
    this.layers.set(name, value);
    this.paramChanged(name, true);
    if (this.table[name].declares && this.table[name].read) this.#touchFormulas(false);
  }

  /** @internal Lays a step's value over the parameter's own or, with no value, takes that back. */
  override(name: string, value?: unknown): void {
    const param = this.table[name];
    this.layers.override(name, value);
    if (param.url) this.bases[name] ??= this.baseURI;
    this.#touchFormulas(false);
    this.paramChanged(name, true);
    // No attribute tells a repeat that the tag which it copies has changed.
    for (let repeat = this.closest('scene-repeat *') && this.parentElement; repeat; repeat = repeat.parentElement)
      contentOf(repeat)?.markupChanged?.();
  }

  /** @internal */
  override setAttribute(attribute: string, text: string): void {
    super.setAttribute(attribute, text);
    if (!Object.hasOwn(this.table, propertyName(attribute))) checkSpellingSoon(this);
  }

  /** @internal For `undefined`, Vue sets a property to 0, and then removes the attribute by the property's name. */
  override removeAttribute(name: string): void {
    super.removeAttribute(Object.hasOwn(this.table, name) ? attributeName(name) : name);
  }

  /** @internal Lit's sheets belong to the document that the element has left. */
  adoptedCallback(): void {
    const { elementStyles } = this.constructor as typeof ParamElement;
    if (!this.shadowRoot || !this.ownerDocument.defaultView) return;
    this.shadowRoot.adoptedStyleSheets = [];
    adoptStyles(this.shadowRoot, ...(elementStyles as CSSResult[]));
  }

  /** @internal */
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    if (this.ownerDocument === document) return super.createRenderRoot();
    const root = this.attachShadow({ mode: 'open' });
    this.adoptedCallback();
    return root;
  }

  /** @internal Also called for a value that is not new: that tries a failed file again. */
  paramChanged(name: string, isNew: boolean): void {
    if (isNew) this.table[name].changed?.(this);
    this.passOn(name, isNew);
    this.notify();
  }

  /** @internal Tells whatever shows the value. */
  protected passOn(name: string, isNew: boolean): void {
    this.content?.paramChanged(name, isNew);
  }

  /** @internal */
  notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  /** @internal */
  readProperty(name: string): unknown {
    this.takeEarlyValues();
    formulas?.flush();
    const value = this.table[name].read?.(this) ?? this.values[name];
    return Array.isArray(value) ? structuredClone(value) : value;
  }

  /** @internal */
  writeProperty(name: string, value: unknown): void {
    this.takeEarlyValues();
    const param = this.table[name];
    const text = printParam(param, value);
    // React gives each render's arrays and objects anew; the author's same value must not undo the reader's edit.
    const isRepeat = !this.#editing && !!value && typeof value === 'object' && text === this.#unedited.get(name);
    if (isRepeat && (param.compound || isRenderedByReact(this))) return;
    if (text === null) super.removeAttribute(attributeName(name));
    else super.setAttribute(attributeName(name), text);
  }

  /** @internal A person's change: `input` if it is new, and `change` when they let go. */
  edit(name: string, value: unknown, final = true): void {
    this.table[name].beforeEdit?.(this, value);
    this.#write(name, value, final);
  }

  /** @internal */
  undoEdits(names = [...this.#unedited.keys(), ...(this.stepControls?.keys() ?? [])]): void {
    for (const name of names) {
      this.stepControls?.get(name)?.undo();
      const text = this.#unedited.get(name);
      if (text !== undefined && text !== this.getAttribute(attributeName(name))) this.#write(name, text, true);
      this.#unedited.delete(name);
    }
  }

  /** @internal The attributes that a person has edited, by the name of the property, as they were before. */
  get unedited(): ReadonlyMap<string, string | null> {
    return this.#unedited;
  }

  /** @internal */
  complain(message: string): void {
    console.warn(`<${this.localName}> ${message}`, this);
  }

  /** @internal For an editor: what is wrong with this tag now. The event `meshlight-problems` says when that changes. */
  get problems(): Problem[] {
    return problemsOf(this);
  }

  #touchFormulas(moved: boolean): void {
    if (this.formulas ?? this.declared) touchFormulas(this, moved);
  }

  #read(name: string, text: string | null): void {
    const param = this.table[name];
    const computed = text !== null && isFormula(param, text);
    if (computed) (this.formulas ??= new Map()).set(name, text);
    else this.formulas?.delete(name);
    // Until a formula is worked out, the last value holds.
    if (computed && (param.kind !== 'text' || param.compound)) return void complainOf(this, `value of ${name}`, []);
    const { value, problem } = readLikeLast(param, text);
    const attribute = attributeName(name);
    complainOf(
      this,
      `value of ${name}`,
      about(attribute, problem && `${attribute}="${text!.slice(0, 80)}" ${problem}.`),
    );
    this.layers.set(name, value);
    if (this.notFinite?.delete(name)) this.content?.changed();
    if (param.url) this.bases[name] = this.baseURI;
    if (!param.declares) this.content?.stage?.framing.changed('attribute');
  }

  #write(name: string, value: unknown, final: boolean): void {
    const attribute = attributeName(name);
    const control = this.stepControls?.get(name);
    const textNow = (): string | null =>
      control ? printParam(this.table[name], this.values[name]) : this.getAttribute(attribute);
    const before = textNow();
    if (control) control.edit(printParam(this.table[name], value));
    else {
      if (!this.#unedited.has(name)) this.#unedited.set(name, before);
      this.#editing = true;
      this.writeProperty(name, value);
      this.#editing = false;
    }
    const stage = this.content?.stage;
    stage?.framing.changed(final ? 'release' : 'drag');
    if (stage && this.table[name].declares) stage.framing.changed('variable');
    else if (stage && final) stage.touch(this.content!);
    const detail = { name: attribute, value: this.readProperty(name) };
    if (textNow() !== before) emit(this, 'input', detail, { bubbles: true, composed: true });
    if (final) emit(this, 'change', detail, { bubbles: true });
  }
}

/** A subclass with an attribute and a typed property for each entry of the table. */
export function withParams<Base extends new () => ParamElement, T extends Table>(
  base: Base,
  table: T,
): new () => MeshlightEvents & InstanceType<Base> & Properties<T> {
  const parent = base as unknown as typeof ParamElement;
  class WithParams extends parent {
    // The object's own parameters come first, in the panel as in markup.
    static override table = { ...table, ...parent.table };
    static override declared = Object.keys(table).find((name) => 'declares' in table[name]) ?? parent.declared;
  }
  for (const name in table) {
    Object.defineProperty(WithParams.prototype, name, {
      configurable: true,
      get(this: ParamElement) {
        return this.readProperty(name);
      },
      set(this: ParamElement, value: unknown) {
        this.writeProperty(name, value);
      },
    });
  }
  return WithParams as never;
}
