import { formulas } from '../../formulas/link.js';
import { ParamElement, withParams } from '../../param-element.js';
import { valueParams } from './params.js';

type Result = number | boolean | number[] | number[][];

/** Inline text that follows a formula, in a sentence or in a label. */
export class SceneValue extends withParams(ParamElement, valueParams) {
  #value: Result | null = null;

  /** The result at full precision; null until there is one. */
  get value(): number | boolean | number[] | number[][] | null {
    formulas?.flush();
    return structuredClone(this.#value);
  }

  /** @internal */
  override setComputed(name: string, value: unknown, raw?: Result): void {
    if (name !== 'of') return super.setComputed(name, value);
    this.#value = raw!;
    this.requestUpdate();
  }

  /** @internal */
  protected override passOn(): void {
    if (this.values.of === null) this.#value = null;
    this.requestUpdate();
  }

  /** @internal */
  protected override updated(): void {
    const value = this.#value;
    this.renderRoot.textContent = value === null ? '' : formulas!.formatValue(value, this.values.digits as number);
  }
}
