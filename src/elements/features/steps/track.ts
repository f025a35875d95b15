import { toHex } from '../../../core/color.js';
import { readParam, type Param } from '../../../core/params/param.js';
import { mix } from '../../../core/steps/mix.js';
import { resolveColor } from '../../css-colors.js';
import type { ParamElement, StepControl } from '../../param-element.js';
import { isFunctionBody, type Target } from './targets.js';

/** What one step gives a parameter. Without a value, the markup's own shows. */
export interface Keyframe {
  step: number;
  value?: unknown;
}

/** One parameter that steps set. Its value at a step is that of the last keyframe so far, or a reader's edit since. */
export class Track implements StepControl, Target {
  readonly element: ParamElement;
  readonly name: string;
  /** In the order of the steps. */
  keyframes: Keyframe[] = [];
  /** What a reader has set within the present step. */
  edited?: unknown;
  readonly #changed: () => void;

  constructor({ element, name }: Target, changed: () => void) {
    [this.element, this.name, this.#changed] = [element, name, changed];
    (element.stepControls ??= new Map()).set(name, this);
  }

  get param(): Param {
    return this.element.table[this.name];
  }

  keyframeAt(step: number): Keyframe | undefined {
    return this.keyframes.findLast((keyframe) => keyframe.step <= step);
  }

  /** Undefined where the markup's own value shows. */
  valueAt(step: number): unknown {
    return this.edited === undefined ? this.keyframeAt(step)?.value : this.edited;
  }

  /** The same, with the markup's own value filled in. */
  goalAt(step: number): unknown {
    const value = this.valueAt(step);
    return value === undefined ? this.element.layers.underlying(this.name) : value;
  }

  /** That fraction of the way from a value to the step's. */
  between(from: unknown, step: number, fraction: number): unknown {
    const to = this.goalAt(step);
    if (this.edited !== undefined || fraction === 1 || String(from) === String(to)) return this.valueAt(step);
    const [start, end] = [from, to].map((value) => this.#colorOf(value));
    if (start && end) return toHex(mix(start, end, fraction));
    const value = mix(from, to, fraction);
    const stride = this.param.integer ? 1 : this.name === 'value' && (this.element.values.step as number | null);
    // A variable that counts, such as the terms of a sum, passes only through the values of its slider.
    if (!stride || typeof value !== 'number' || typeof to !== 'number') return value;
    return to + Math.round((value - to) / stride) * stride;
  }

  edit(text: string | null): void {
    this.edited = isFunctionBody(this) ? text : readParam(this.param, text).value;
    this.#changed();
  }

  undo(): void {
    this.edited = undefined;
    this.#changed();
  }

  dispose(): void {
    if (this.element.stepControls!.get(this.name) === this) this.element.stepControls!.delete(this.name);
  }

  #colorOf(value: unknown): ReturnType<typeof resolveColor> | undefined {
    const { element, name, param } = this;
    // A shape with no colour has the suggested one, but a model has its file's.
    const css = value ?? (name === 'color' && !/mesh|part/.test(element.localName) && param.suggested);
    const isColor = typeof css === 'string' && (param.kind === 'color' || (param.kind === 'value' && css[0] === '#'));
    return isColor ? resolveColor(css, element.content?.stage?.viewer.swatch) : undefined;
  }
}
