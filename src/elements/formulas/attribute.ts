import { FormulaError, type Value } from '../../core/formula/tree.js';
import { asNumber, asVector, describeValue, isFinite, isPoints, isVector } from '../../core/formula/values.js';
import { clamp } from '../../core/math.js';
import { attributeName, FAR, type Param } from '../../core/params/param.js';
import { stageOf } from '../viewer/tree.js';
import { Formula } from './formula.js';
import type { FormulaHost } from './host.js';

/** The formulas among the entries of an attribute such as `uniforms`. */
const ENTRY = /(?<=[^\s;:=]\s*[:=]\s*)=[^;]*/g;

function isWithin(vector: number[], min: number, max: number): boolean {
  for (const part of vector) if (part < min || part > max) return false;
  return true;
}

/** A result as the parameter's own kind of value. One that is out of range is clamped without a word: sliders do that. */
function fit({ kind, integer, length, uniform, min = -FAR, max = FAR }: Param, value: Value): unknown {
  if (kind === 'vector' && isVector(value) && value.length === length && isWithin(value, min, max)) return value;
  const inRange = (number: number): number => clamp(integer ? Math.round(number) : number, min, max);
  if (kind === 'number') return inRange(asNumber(value));
  if (kind === 'boolean') return !!asNumber(value);
  if (kind === 'vector') {
    return (uniform && !Array.isArray(value) ? Array<number>(length!).fill(+value) : asVector(value, length)).map(
      inRange,
    );
  }
  if (kind !== 'points') return value;
  if (!isPoints(value)) throw new FormulaError(`a list of points is needed, but this is ${describeValue(value)}.`);
  return value.map((point) => asVector(point, 3).map(inRange));
}

/** An attribute that is a formula, or holds some. */
export class ComputedAttribute {
  readonly formulas: Formula[];
  /** False until it has had its first chance to be worked out. */
  settled = false;
  readonly #host: FormulaHost;
  readonly #name: string;
  #hasValue = false;

  constructor(
    host: FormulaHost,
    name: string,
    readonly text: string,
  ) {
    [this.#host, this.#name] = [host, name];
    const param = host.table[name];
    const attribute = attributeName(name);
    if (!param.compound) {
      this.formulas = [new Formula(host, { attribute, text, take: (value) => this.#set(fit(param, value), [value]) })];
      return;
    }
    const entries = [...text.matchAll(ENTRY)];
    const results: (Value | undefined)[] = entries.map(() => undefined);
    const write = (): void => {
      let index = 0;
      const known = text.replace(ENTRY, () => [results[index++] ?? '='].flat(2).join(' '));
      // An entry with no result yet is left out, so that its default holds.
      this.#set(
        known.replace(/[^;:=]+[:=]\s*=;?/g, ''),
        results.filter((result) => result !== undefined),
      );
    };
    write();
    this.#hasValue = false;
    this.formulas = entries.map(({ 0: entry, index: start }, index) => {
      const take = (value: Value): void => ((results[index] = value), write());
      return new Formula(host, { attribute, text, span: [start, start + entry.length], take });
    });
  }

  dispose(): void {
    for (const formula of this.formulas) formula.dispose();
  }

  #set(value: unknown, results: Value[]): void {
    const host = this.#host;
    const stage = host.content?.stage ?? stageOf(host.tag);
    stage?.framing.changed(this.#hasValue ? 'variable' : 'attribute');
    // A declaration that came late brings the content that the camera should have framed.
    if (this.settled && !this.#hasValue) stage?.reframe();
    this.#hasValue = true;
    host.setComputed(this.#name, results.every(isFinite) ? value : undefined, results[0]);
  }
}
