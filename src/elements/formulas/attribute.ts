import { toHex } from '../../core/color.js';
import { asColor } from '../../core/formula/colors.js';
import { liveValuesIn, withValues } from '../../core/formula/live-text.js';
import { FormulaError, type Value } from '../../core/formula/tree.js';
import { asNumber, asVector, describeValue, isFinite, isPoints, isVector } from '../../core/formula/values.js';
import { clamp } from '../../core/math.js';
import { attributeName, FAR, type Param } from '../../core/params/param.js';
import { stageOf } from '../viewer/tree.js';
import { Formula, type FormulaSource } from './formula.js';
import type { FormulaHost } from './host.js';

/** The formulas among the entries of an attribute such as `uniforms`. */
const ENTRY = /(?<=[^\s;:=]\s*[:=]\s*)=[^;]*/g;

function isWithin(vector: number[], min: number, max: number): boolean {
  for (let i = 0; i < vector.length; i++) if (!(vector[i] >= min && vector[i] <= max)) return false;
  return true;
}

/** A result as the parameter's own kind of value. One that is out of range is clamped without a word: sliders do that. */
function fit({ kind, integer, length, count, uniform, min = -FAR, max = FAR }: Param, value: Value): unknown {
  const inRange = (number: number): number => clamp(integer ? Math.round(number) : number, min, max);
  if (kind === 'number') return inRange(asNumber(value));
  if (kind === 'boolean') return !!asNumber(value);
  if (kind === 'vector') {
    return (
      uniform && !Array.isArray(value) ? Array<number>(length!).fill(asNumber(value)) : asVector(value, length)
    ).map(inRange);
  }
  if (kind === 'color') return toHex(asColor(value));
  if (kind !== 'points') return value;
  if (!isPoints(value)) throw new FormulaError(`a list of points is needed, but this is ${describeValue(value)}.`);
  if (value.length !== (count ?? value.length))
    throw new FormulaError(`${count} points are needed, not ${value.length}.`);
  return value.map((point) => asVector(point, 3).map(inRange));
}

/** The formulas within an attribute's text, and how their results make its value. */
export interface AttributeParts {
  spans: FormulaSource['span'][];
  /** A result is missing until its formula has been worked out. Gives nothing for NaN or infinity. */
  combine: (results: (Value | undefined)[]) => unknown;
  /** The same for a text that is one formula. */
  fit?: (result: Value) => unknown;
}

export function partsOf(param: Param, text: string): AttributeParts {
  if (param.live) {
    const live = liveValuesIn(text);
    return { spans: live.map(({ span }) => span), combine: (results) => withValues(text, results, live) };
  }
  if (!param.compound) {
    const { length, min = -FAR, max = FAR } = param;
    const whole = (result: Value): unknown => {
      // Nearly every result of a frame is a vector that needs nothing done.
      if (param.kind === 'vector' && isVector(result) && result.length === length && isWithin(result, min, max))
        return result;
      const value = fit(param, result);
      return isFinite(result) ? value : undefined;
    };
    return { spans: [undefined], fit: whole, combine: ([result]) => whole(result!) };
  }
  return {
    spans: [...text.matchAll(ENTRY)].map(({ 0: entry, index }) => [index, index + entry.length]),
    combine(results) {
      let index = 0;
      const known = text.replace(ENTRY, () => [results[index++] ?? '='].flat(2).join(' '));
      // An entry with no result yet is left out, so that its default holds.
      return results.every((result) => isFinite(result ?? 0)) ? known.replace(/[^;:=]+[:=]\s*=;?/g, '') : undefined;
    },
  };
}

/** An attribute that is a formula, or holds some. */
export class ComputedAttribute {
  readonly formulas: Formula[];
  /** False until it has had its first chance to be worked out. */
  settled = false;
  readonly #host: FormulaHost;
  readonly #name: string;
  #hasValue = false;

  /** With `parameters`, it is the body of a function, and has no value of its own. */
  constructor(
    host: FormulaHost,
    name: string,
    readonly text: string,
    readonly parameters?: string[],
  ) {
    [this.#host, this.#name] = [host, name];
    const param = host.table[name];
    const attribute = attributeName(name);
    if (parameters) {
      this.formulas = [new Formula(host, { attribute, text, free: parameters, isFunction: true, take() {} })];
      return;
    }
    const { spans, combine } = partsOf(param, text);
    const results: (Value | undefined)[] = spans.map(() => undefined);
    if (param.compound ?? param.live) this.#set(combine(results));
    this.#hasValue = false;
    this.formulas = spans.map((span, index) => {
      const take = (value: Value): void => {
        results[index] = value;
        this.#set(combine(results), value);
      };
      return new Formula(host, { attribute, text, span, take });
    });
  }

  dispose(): void {
    for (const formula of this.formulas) formula.dispose();
  }

  #set(value: unknown, result?: Value): void {
    const host = this.#host;
    // Text makes no difference to the framing.
    if (host.table[this.#name].live) return host.setComputed(this.#name, value);
    const stage = host.content?.stage ?? stageOf(host.tag);
    stage?.framing.changed(this.#hasValue ? 'variable' : 'attribute');
    // A declaration that came late brings the content that the camera should have framed.
    if (this.settled && !this.#hasValue) stage?.reframe();
    this.#hasValue = true;
    host.setComputed(this.#name, value, result);
  }
}
