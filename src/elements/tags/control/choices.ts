import { parseColor, toHex } from '../../../core/color.js';
import type { Control } from '../../../core/params/control.js';
import { describeAllowed, readParam } from '../../../core/params/param.js';
import { NONE, wordControl } from '../../controls.js';
import { resolveColor } from '../../css-colors.js';
import type { ParamElement } from '../../param-element.js';

/** One button of a row, or one entry of a menu. */
export interface Choice {
  label: string;
  value: unknown;
  /** What the control reads while this is chosen. */
  reads: unknown;
}

export interface Choices {
  list: Choice[];
  /** What is wrong with the options that are left out. */
  problem?: string;
}

const LABELS = new Map([
  [NONE, 'None'],
  ['*', 'All'],
]);
const SWITCH: Choice[] = [false, true].map((value) => ({ label: value ? 'On' : 'Off', value, reads: value }));

function ownChoices({ name, param }: Control): Choice[] {
  if (param.kind === 'boolean') return SWITCH;
  const list = (param.options ?? []).map((value) => ({ label: LABELS.get(value) ?? value, value, reads: value }));
  // A product always has some finish, and the file's own is as a rule among its variants.
  return name === 'variant' ? list.filter(({ value }) => value !== NONE) : list;
}

/** Each entry is a value, or `label: value`. */
const entriesOf = (options: string | null, known?: readonly string[]): string[][] =>
  (options ?? '')
    .split(';')
    .flatMap((entry) => entry.trim() || [])
    .map((entry) => (!known?.includes(entry) && /^(.+?):\s+(.+)$/s.exec(entry)?.slice(1)) || [entry, entry]);

/** The control that `options` are values of. A variable that holds text is otherwise edited as a formula. */
export function choosing(control: Control, target: ParamElement, options: string | null): Control {
  const holdsText =
    target.declared === 'value' && control.param.waitsForEnter && typeof target.values.value === 'string';
  if (!options || !holdsText) return control;
  return wordControl(target, control, entriesOf(options).every(([, text]) => parseColor(text)) ? 'color' : 'text');
}

/** The choices that `options` lists or, without it, the parameter's own. */
export function choicesOf(control: Control, options: string | null, swatch?: HTMLElement): Choices {
  const { param } = control;
  const entries = entriesOf(options, param.options);
  if (!entries.length) return { list: ownChoices(control) };
  let problem: string | undefined;
  const list = entries.flatMap(([label, text]): Choice[] => {
    // What a file offers is known only once it has come, and its tag tells of a wrong name.
    const { value, problem: fault } = param.offers ? { value: text, problem: undefined } : readParam(param, text);
    if (fault)
      problem ??= `"${text.slice(0, 80)}" is left out, since ${control.name} must be ${describeAllowed(param)}.`;
    const reads = param.kind === 'color' && !fault ? toHex(resolveColor(text, swatch)) : value;
    return fault ? [] : [{ label, value, reads }];
  });
  return { list, problem };
}

/** The place of the choice that is in force, or -1. */
export function chosenOf(control: Control, list: Choice[]): number {
  const present = String(control.get());
  return list.findIndex(({ reads }) => String(reads) === present);
}
