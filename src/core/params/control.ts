import type { Param } from './param.js';

/** One editable value, as the panel and `<scene-control>` see it. */
export interface Control {
  /** The attribute's name, or the uniform's. */
  name: string;
  /** The attribute, such as `morph`, of which it is one entry. */
  entryOf?: string;
  param: Param;
  /** What to show: never null, and a colour is in hex. */
  get(): unknown;
  /** A person's edit, in which null unsets; `final` when they let go. */
  set(value: unknown, final: boolean): void;
  isSet(): boolean;
  /** The formula that gives the value, if one does. */
  formula(): string | undefined;
  /** What is wrong with the value as it stands, if anything. */
  problem?(): string | undefined;
  /** False while the value has no effect. */
  applies(): boolean;
}

/** The range and step of the slider for a number, if it has one. */
export function sliderOf(param: Param): { min: number; max: number; step: number } | undefined {
  const [min, max] = param.slider ?? [param.min, param.max];
  if (min === undefined || max === undefined) return undefined;
  const fine = Number(`1e${Math.floor(Math.log10(Math.abs(max - min || 1) / 100) + 1e-9)}`);
  return { min, max, step: param.step || (param.integer ? 1 : fine) };
}

/** How many values fall in each equal part of `extremes`, and the range of them that is shown. */
export interface Histogram {
  counts: Uint32Array;
  extremes: number[];
  range: number[];
}
