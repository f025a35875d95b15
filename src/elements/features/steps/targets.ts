// What the entries of a step's `set` name.
import { attributeName, propertyName } from '../../../core/params/param.js';
import type { Entry } from '../../../core/steps/entries.js';
import { didYouMean, nearest } from '../../../core/suggest.js';
import { formulas } from '../../formulas/link.js';
import { ParamElement } from '../../param-element.js';
import type { Step } from '../../tags/step/steps.js';

/** A parameter of one of our tags. */
export interface Target {
  element: ParamElement;
  name: string;
}

const attributesOf = ({ table }: ParamElement): string[] => Object.keys(table).map(attributeName);

function attributeOf(element: ParamElement, attribute: string): Target | undefined {
  const name = propertyName(attribute);
  return Object.hasOwn(element.table, name) ? { element, name } : undefined;
}

function taggedTarget({ id, name }: Entry, viewer: ParamElement, step: Step): Target | string {
  const element = [viewer, step].map((each) => (each.getRootNode() as Document).getElementById(id!)).find(Boolean);
  if (!element) return `#${id} matches the id of no tag.`;
  if (!(element instanceof ParamElement))
    return `#${id} is a <${element.localName}>, and only meshlight’s tags can be set.`;
  return (
    attributeOf(element, name) ??
    `<${element.localName} id="${id}"> has no attribute ${name}.${didYouMean(nearest(name, attributesOf(element)))}`
  );
}

function bareTarget({ name }: Entry, viewer: ParamElement, step: Step): Target | string {
  if (name.startsWith('#')) return `write ${name} with an attribute and a value, as ${name}.color: red.`;
  const host = formulas?.find(name, step)?.host as ParamElement | undefined;
  // Every viewer declares `time`, and this one's is meant.
  if (host && !host.table[host.declared!].ofViewer && host.declared !== 'name')
    return { element: host, name: host.declared! };
  const known = [...(formulas?.declaredNames() ?? []), ...attributesOf(viewer)];
  return (
    attributeOf(viewer, name) ??
    `${name} is no variable, and no attribute of <${viewer.localName}>.${didYouMean(nearest(name, known))}`
  );
}

/** The target, or a sentence that says why there is none. */
export function targetOf(entry: Entry, viewer: ParamElement, step: Step): Target | string {
  const target = entry.id === undefined ? bareTarget(entry, viewer, step) : taggedTarget(entry, viewer, step);
  if (typeof target === 'string') return target;
  const { element, name } = target;
  if (element.localName === 'scene-step' || (element === viewer && name === 'step')) return 'a step cannot set a step.';
  return name === 'name' && element.declared ? 'a step cannot rename a variable.' : target;
}

/** Whether the target is the formula of a `<scene-var name="f(x)">`, which is text. */
export const isFunctionBody = ({ element, name }: Target): boolean =>
  name === 'value' && !!(element.values.name as string | null)?.includes('(');

/** How an entry would name it. Nothing for a tag that needs an id, and has none. */
export function keyOf({ element, name }: Target, viewer: Element): Pick<Entry, 'id' | 'name'> | undefined {
  if (element === viewer) return { name: attributeName(name) };
  const variable = name === element.declared && (element.values.name as string | null)?.split('(')[0].trim();
  return variable ? { name: variable } : element.id ? { id: element.id, name: attributeName(name) } : undefined;
}
