import { toHex } from '../core/color.js';
import { oncePer } from '../core/identity.js';
import type { Control } from '../core/params/control.js';
import { number } from '../core/params/kinds.js';
import { attributeName, type Param } from '../core/params/param.js';
import { resolveColor } from './css-colors.js';
import { formulas } from './formulas/link.js';
import type { ParamElement } from './param-element.js';
import type { MeshContent } from './tags/mesh/content.js';
import { splitMorph, splitUniforms, type Uniforms } from './uniforms.js';
import { stageOf } from './viewer/tree.js';

export const NONE = '–';
const PART_RANGE: [number, number] = [-5, 5];

function shown(element: ParamElement, param: Param, value: unknown): unknown {
  value ??= param.suggested ?? (param.kind === 'text' ? '' : [0, 0, 0]);
  const swatch = (stageOf(element) ?? element.content?.stage)?.viewer.swatch;
  return param.kind === 'color' ? toHex(resolveColor(value as string, swatch)) : value;
}

/** The field shows the attribute's text, so the message need not quote it. */
function problemWith(element: ParamElement, attribute: string): string | undefined {
  const problem = element.problems.find((each) => each.attribute === attribute);
  const sentence = problem?.message.replace(/^[\w-]+=".*?"[,:] /s, '');
  return sentence?.replace(
    /^(column|it|its|nothing|an?|give|write|the|range|over) /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
}

export function paramControl(element: ParamElement, name: string): Control {
  const param = element.table[name];
  if (param.offers) return offersControl(element, name, param);
  if (param.kind === 'value' && !param.declares) {
    const { length } = [element.values[name]].flat();
    return plainControl(element, name, { ...param, kind: length > 1 ? 'vector' : 'number', length });
  }
  return plainControl(element, name, param);
}

function plainControl(element: ParamElement, name: string, param: Param): Control {
  return {
    name: attributeName(name),
    param,
    get: () => shown(element, param, param.show?.(element) ?? element.readProperty(name)),
    set: (value, final) => element.edit(name, value, final),
    isSet: () => element.hasAttribute(attributeName(name)),
    formula: () => element.formulas?.get(name),
    problem: () => problemWith(element, attributeName(name)),
    applies: () => param.when?.(element) ?? true,
  };
}

/** A choice among texts, of which the first is none. */
function offersControl(element: ParamElement, name: string, param: Param): Control {
  const own = element.values[name] as string | null;
  const offers = param.offers!(element);
  // The author may have written what is not on offer, such as a formula.
  const offered = offers.length && own && !offers.includes(own) ? [...offers, own] : offers;
  const control = plainControl(element, name, { ...param, kind: 'choice', options: [NONE, ...offered] });
  return {
    ...control,
    applies: () => offered.length > 0 && control.applies(),
    get: () => (name === 'animation' && element.values[name] === '' ? offered[0] : element.values[name]) ?? NONE,
    set: (value, final) => control.set(value === NONE ? null : value, final),
  };
}

/** From nothing to twice a variable's first value, where its author has given no ends. */
const usualRange = oncePer((element: ParamElement): number[] => {
  const parts = [element.values.value].flat().map(Number);
  return [Math.min(0, ...parts) * 2, Math.max(...parts.map(Math.abs)) * 2 || 1];
});

/** For a variable that is written as text which a reader may retype: a function's formula, or a colour. */
function writtenControl(element: ParamElement, name: string, kind: 'text' | 'color'): Control {
  const param: Param = { kind, default: '', help: '', waitsForEnter: kind === 'text' };
  const control = plainControl(element, 'value', param);
  return {
    ...control,
    name,
    formula: () => undefined,
    get: () =>
      shown(
        element,
        param,
        (
          (element.layers.isOverridden('value') ? (element.values.value as string) : element.getAttribute('value')) ??
          '0'
        ).replace(/^\s*=\s*/, ''),
      ),
    set: (value, final) =>
      control.set(kind === 'text' ? `=${String(value).replace(/^\s*=/, '')}` : shown(element, param, value), final),
  };
}

/** For a `<scene-var>` or a named point. Its kind is that of its present value. */
export function variableControl(element: ParamElement): Control {
  const declared = element.declared!;
  const own = element.table[declared];
  const name = (element.values.name as string | null)?.trim() ?? '';
  // A formula such as =pi/4 only says where the slider starts.
  const formula = (): string | undefined =>
    formulas?.readsVariables(element, declared) ? element.formulas?.get(declared) : undefined;
  if (own.kind !== 'value') return { ...plainControl(element, declared, own), name, formula };
  if (name.endsWith(')')) return writtenControl(element, name, 'text');
  if (/^\s*=?\s*#[\da-f]{3,8}\s*$/i.test(element.getAttribute('value') ?? ''))
    return writtenControl(element, name, 'color');
  if (typeof element.values.value === 'string') return { ...writtenControl(element, name, 'text'), formula };
  const { value, min, max, step } = element.values as Record<string, number | null> & { value: unknown };
  const [low, high] = usualRange(element);
  // An end that is given may lie beyond the usual other end.
  const from = min ?? (max === null || low < max ? low : max - (Math.abs(max) || high));
  const slider: [number, number] = [from, max ?? (high > from ? high : from * 2)];
  const kind = Array.isArray(value) ? 'vector' : typeof value === 'boolean' ? 'boolean' : 'number';
  const length = Array.isArray(value) ? value.flat().slice(0, 4).length : undefined;
  const param: Param = {
    kind,
    default: value,
    help: '',
    length,
    slider,
    ...(!length && { min: -Number.MAX_VALUE, max: Number.MAX_VALUE }),
    step: step ?? undefined,
  };
  return {
    ...plainControl(element, declared, param),
    name,
    formula,
    get: () => (length ? [element.readProperty(declared)].flat(2).slice(0, length) : element.readProperty(declared)),
  };
}

/** For a variable that holds text, where a reader chooses the text itself, without its quotes. */
export function wordControl(element: ParamElement, whole: Control, kind: 'text' | 'color'): Control {
  const param: Param = { kind, default: '', help: '' };
  const quoted = (text: string): string => (text.includes("'") ? `="${text}"` : `='${text}'`);
  return {
    ...whole,
    param,
    get: () => shown(element, param, element.readProperty('value')),
    set: (value, final) => element.edit('value', quoted(value as string), final),
  };
}

/** A slider for one part of a vector, such as `rotation.y`. */
export function partControl(whole: Control, letter: string): Control | undefined {
  const { kind, axes = 'xyzw', length = 0, slider = PART_RANGE } = whole.param;
  const axis = [...axes.slice(0, length)].indexOf(letter);
  if (kind !== 'vector' || axis < 0) return undefined;
  return {
    ...whole,
    name: `${whole.name}.${letter}`,
    param: { ...whole.param, kind: 'number', slider },
    get: () => (whole.get() as number[])[axis],
    set: (value, final) => whole.set((whole.get() as unknown[]).with(axis, value), final),
  };
}

/** Differs between two controls that need different inputs. */
export const shapeOf = ({ name, param: { kind, length, min, max, slider, step, options } }: Control): string =>
  JSON.stringify([name, kind, length, min, max, slider, step, options]);

/** For one entry of `uniforms` or `morph`. */
function entryControl(element: ParamElement, attribute: 'uniforms' | 'morph', name: string, param: Param): Control {
  const split = attribute === 'morph' ? splitMorph : splitUniforms;
  const written = (): Record<string, string> => split(element.getAttribute(attribute));
  return {
    name,
    entryOf: attribute,
    param,
    get: () => shown(element, param, (element.table[attribute].read!(element) as Uniforms)[name]),
    set: (value, final) => element.edit(attribute, { ...written(), [name]: value }, final),
    isSet: () => Object.hasOwn(written(), name),
    formula: () => (written()[name]?.startsWith('=') ? written()[name] : undefined),
    applies: () => true,
  };
}

function morphControls(element: ParamElement): Control[] {
  const targets = (element.content as Partial<MeshContent> | undefined)?.file?.targets ?? [];
  return [...targets].map(([name, weight]) =>
    entryControl(element, 'morph', name, number(weight, '', { min: -10, max: 10, slider: [0, 1], folder: 'Model' })),
  );
}

/** One for each of the element's attributes, its shaders' uniforms and its model's morph targets. */
export function controlsOf(element: ParamElement): Control[] {
  const uniforms = element.content?.shaders?.declared ?? [];
  const names = Object.keys(element.table).filter((name) => !element.table[name].compound);
  return [
    ...uniforms.map(({ name, param }) => entryControl(element, 'uniforms', name, param)),
    ...names.map((name) => paramControl(element, name)),
    ...morphControls(element),
  ];
}
