import { LitElement, type CSSResult, type PropertyDeclarations } from 'lit';
import { attributeName, printParam, readParam, type Table } from '../core/params/param.js';
import type { Content } from './content/content.js';
import { lendCssColors } from './css-colors.js';
import { adoptStyles, emit } from './dom.js';
import type { MeshlightEvents } from './events.js';

/** A shader's uniforms by name. Setting one redraws without compiling. */
export type Uniforms = Record<string, number | boolean | string | number[] | undefined>;

/** The properties that a table gives an element. */
export type Properties<T extends Table> = {
  -readonly [Name in keyof T]: Name extends 'uniforms' ? Uniforms : T[Name]['default'];
};

const propertyName = (attribute: string): string =>
  attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** An element whose attributes and properties come from a table. The attribute is the one place a value is set. */
export class ParamElement extends LitElement {
  /** @internal */
  static table: Table = {};
  /** @internal */
  readonly table = (this.constructor as typeof ParamElement).table;
  /** @internal Read and clamped. */
  readonly values: Record<string, unknown> = {};
  /** @internal Its part in a scene. */
  declare readonly content?: Content;
  /** @internal Called when a value changes. */
  readonly watchers = new Set<() => void>();
  /** @internal Attributes as they were before a person edited them. */
  readonly unedited = new Map<string, string | null>();
  #editing = false;

  constructor() {
    super();
    lendCssColors();
    for (const name in this.table) this.values[name] = this.table[name].default;
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, text: string | null): void {
    const name = propertyName(attribute);
    if (!Object.hasOwn(this.table, name)) return;
    if (!this.#editing) this.unedited.delete(attribute);
    if (text !== old) {
      const { value, problem } = readParam(this.table[name], text);
      if (problem) this.complain(`${attribute}="${text!.slice(0, 80)}" ${problem}.`);
      this.values[name] = value;
    }
    // Also for the same text: that seeks again, or tries a failed file again.
    this.paramChanged(name, text !== old);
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

  /** @internal */
  paramChanged(name: string, isNew: boolean): void {
    this.content?.paramChanged(name, isNew);
    this.notify();
  }

  /** @internal */
  notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  /** @internal */
  readProperty(name: string): unknown {
    const value = this.content?.readProperty?.(name) ?? this.values[name];
    return Array.isArray(value) ? [...(value as unknown[])] : value;
  }

  /** @internal */
  writeProperty(name: string, value: unknown): void {
    if (name === 'uniforms' && value && typeof value === 'object') value = printUniforms(value as Uniforms);
    this.writeAttribute(attributeName(name), printParam(this.table[name], value));
  }

  /** @internal */
  writeAttribute(attribute: string, text: string | null): void {
    if (text === null) this.removeAttribute(attribute);
    else this.setAttribute(attribute, text);
  }

  /** @internal A person's change: `input` if it is new, and `change` when they let go. */
  edit(name: string, value: unknown, final = true): void {
    const attribute = attributeName(name);
    const before = this.getAttribute(attribute);
    if (!this.unedited.has(attribute)) this.unedited.set(attribute, before);
    this.#editing = true;
    this.writeProperty(name, value);
    this.#editing = false;
    const detail = { name: attribute, value: this.readProperty(name) };
    if (this.getAttribute(attribute) !== before) emit(this, 'input', detail, { bubbles: true, composed: true });
    if (final) emit(this, 'change', detail, { bubbles: true });
  }

  /** @internal */
  undoEdits(): void {
    for (const [attribute, text] of [...this.unedited]) {
      const name = propertyName(attribute);
      if (text !== this.getAttribute(attribute)) this.edit(name, text);
    }
    this.unedited.clear();
  }

  /** @internal */
  complain(message: string): void {
    console.warn(`<${this.localName}> ${message}`);
  }
}

export function printUniforms(uniforms: Uniforms): string | null {
  const entries = Object.entries(uniforms).filter(([, value]) => value !== undefined && value !== null);
  return (
    entries.map(([name, value]) => `${name}: ${Array.isArray(value) ? value.join(' ') : value}`).join('; ') || null
  );
}

/** A subclass with an attribute and a typed property for each entry of the table. */
export function withParams<Base extends new () => ParamElement, T extends Table>(
  base: Base,
  table: T,
): new () => MeshlightEvents & InstanceType<Base> & Properties<T> {
  const parent = base as unknown as typeof ParamElement;
  const names = Object.keys(table);
  class WithParams extends parent {
    // The object's own parameters come first, in the panel as in markup.
    static override table = { ...table, ...parent.table };
    static override properties: PropertyDeclarations = Object.fromEntries(
      names.map((name) => [name, { attribute: attributeName(name), noAccessor: true }]),
    );
  }
  for (const name of names) {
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
