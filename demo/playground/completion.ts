import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { snippet } from '@codemirror/autocomplete';
import type { EditorState } from '@codemirror/state';
import siteFiles from 'site:files';
import type { Attribute } from 'site:tags';
import { CALCULUS, CONSTANTS, FUNCTIONS, LOOPS } from '../../src/core/formula/functions.js';
import { COMMON_ATTRIBUTES, tagsByName } from '../allow-list.js';
import { MODEL_FILE, PICTURE_FILE } from './files.js';
import { attributeText, sourceTags } from './source-tags.js';

const LOOK_BACK = 4000;
/** An opening tag up to the cursor: its name, its finished attributes, and the one being written. */
const OPEN_TAG = /<([\w-]+)((?:\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'>]+))?)*)\s+([\w-]*)(?:=["']([^"']*))?$/;

const choicesOf = ({ type }: Attribute): string[] => [...type.matchAll(/'([^']*)'/g)].map(([, choice]) => choice);

function valuesOf(attribute: Attribute): string[] {
  if (attribute.name === 'src') return siteFiles.filter((name) => MODEL_FILE.test(name));
  if (/^(texture|normal-map|environment)$/.test(attribute.name))
    return siteFiles.filter((name) => PICTURE_FILE.test(name));
  return choicesOf(attribute);
}

const calling = (label: string): Completion => ({ label, type: 'function', apply: snippet(`${label}(\${})`) });

/** The names that the page declares. With `inFormula`, also those of ranges, and a function gets its brackets. */
function variablesIn(state: EditorState, inFormula = false): Completion[] {
  const found = new Map<string, Completion>();
  for (const tag of sourceTags(state)) {
    const written = (/^scene-(var|point|curve)$/.test(tag.name) && attributeText(state, tag, 'name')) || '';
    const [label] = written.split(/\s*\(/);
    const isCalled = inFormula && (label !== written || tag.name === 'scene-curve');
    if (label)
      found.set(
        label,
        isCalled ? { ...calling(label), detail: written.slice(label.length) } : { label, type: 'variable' },
      );
    const range = (inFormula && tag.name === 'scene-repeat' && attributeText(state, tag, 'range')) || '';
    for (const [, name] of range.matchAll(/(?:^|;)\s*([\p{L}_][\p{L}\d_]*)\s*:/gu))
      found.set(name, { label: name, type: 'variable' });
  }
  return [...found.values()].map((completion) => ({ ...completion, boost: 1 }));
}

const BUILT_IN: Completion[] = [
  ...['time', ...CONSTANTS.keys()].map((label) => ({ label, type: 'constant' })),
  ...[...FUNCTIONS.keys(), ...CALCULUS].map(calling),
  ...LOOPS.map((label) => ({
    label,
    type: 'function',
    apply: snippet(label === 'integral' ? 'integral(${}, x: 0..1)' : `${label}(\${}, i: 1..n)`),
  })),
];

/** The text up to the cursor is in a formula. */
const isInFormula = (attribute: string, value: string): boolean =>
  /^(of|value|rate|where)$/.test(attribute) || /\{=[^}]*$/.test(value) || /(^|[:=])\s*=[^;]*$/.test(value);

function attributeOption({ name, type, description, default: usual }: Attribute): Completion {
  const isBare = type === 'boolean' || name === 'panel';
  return {
    label: name,
    detail: isBare ? undefined : usual,
    info: description,
    apply: isBare ? name : snippet(`${name}="\${}"\${}`),
  };
}

/** Tags, attributes and their values, from the library's manifest. */
export function completeMarkup({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const before = state.sliceDoc(Math.max(0, pos - LOOK_BACK), pos);
  const started = /<([\w-]*)$/.exec(before);
  if (started) {
    const options = [...tagsByName.values()].map(({ name, description }) => ({ label: name, info: description }));
    return { from: pos - started[1].length, options, validFor: /^[\w-]*$/ };
  }
  const [, tagName, finished, name, value] = OPEN_TAG.exec(before) ?? [];
  const attributes = tagsByName.get(tagName)?.attributes;
  if (!attributes) return null;
  if (value !== undefined) {
    if (isInFormula(name, value)) {
      const [word] = /(?:[\p{L}_][\p{L}\d_]*)?$/u.exec(value)!;
      return word || explicit ? { from: pos - word.length, options: [...variablesIn(state, true), ...BUILT_IN] } : null;
    }
    if (name === 'on') {
      const ids = sourceTags(state).flatMap((tag) => attributeText(state, tag, 'id') || []);
      return { from: pos - value.length, options: ids.map((label) => ({ label })) };
    }
    if (tagName === 'scene-control' && name === 'name' && !/\sfor=/.test(finished))
      return { from: pos - value.length, options: variablesIn(state) };
    const attribute = attributes.find((each) => each.name === name);
    return attribute ? { from: pos - value.length, options: valuesOf(attribute).map((label) => ({ label })) } : null;
  }
  if (!name && !explicit) return null;
  const used = finished.replace(/=("[^"]*"|'[^']*'|\S+)/g, '').split(/\s+/);
  const common = COMMON_ATTRIBUTES.filter((each) => !attributes.some((own) => own.name === each)).map((each) => ({
    name: each,
    type: each === 'hidden' ? 'boolean' : 'string',
    description: '',
  }));
  const options = [...attributes, ...common].filter((each) => !used.includes(each.name)).map(attributeOption);
  return { from: pos - name.length, options, validFor: /^[\w-]+$/ };
}
