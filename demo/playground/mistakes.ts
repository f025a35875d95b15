// What the text alone shows to be wrong. Whether a value is right is for the library to say.
import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import { didYouMean, nearest } from '../../src/core/suggest.js';
import { ALLOWED_TAGS, allowsAttribute, COMMON_ATTRIBUTES, tagsByName } from '../allow-list.js';
import { JAVASCRIPT, SHADER } from '../sanitize.js';
import { attributeText, strayClosingTags, type SourceTag, type Span } from './source-tags.js';

const MAX_PER_TAG = 10;
const SHADER_TYPES = ['x-shader/x-vertex', 'x-shader/x-fragment'];
const SHADER_HOOK = /\bvec3\s+displace\s*\(|\bvec4\s+shade\s*\(/;

const warning = ({ from, to }: Span, message: string): Diagnostic => ({ from, to, severity: 'warning', message });
const attributesOf = (tag = ''): string[] => tagsByName.get(tag)?.attributes.map(({ name }) => name) ?? [];

function isInViewer(tag?: SourceTag): boolean {
  while (tag && !tag.name.endsWith('-viewer')) tag = tag.parent;
  return !!tag;
}

function checkScript(state: EditorState, tag: SourceTag): Diagnostic[] {
  const type = attributeText(state, tag, 'type') ?? '';
  const place = tag.attributes.find(({ name }) => name === 'type') ?? tag;
  const [, stage] = SHADER.exec(type) ?? [];
  if (stage) {
    const isUsed = attributesOf(tag.parent?.name).includes(`${stage}-shader`);
    return isUsed ? [] : [warning(tag, `A ${stage} shader must stand directly inside a tag that takes one.`)];
  }
  if (type === 'text/csv') {
    const isUsed = /^scene-(scatter|curve|surface|field|repeat)$/.test(tag.parent?.name ?? '');
    return isUsed ? [] : [warning(tag, 'A table must stand directly inside a plot or a repeat.')];
  }
  const [hook] = SHADER_HOOK.exec(state.sliceDoc(tag.end, tag.elementEnd)) ?? [];
  if (JAVASCRIPT.test(type)) {
    if (hook && tagsByName.has(tag.parent?.name ?? '')) {
      return [warning(place, `A shader needs type="${SHADER_TYPES[Number(hook.includes('shade'))]}".`)];
    }
    const isOtherFile = !/meshlight/.test(attributeText(state, tag, 'src') ?? 'meshlight');
    return isOtherFile ? [warning(tag, 'A script from a file is left out of the result.')] : [];
  }
  const meant = hook ? SHADER_TYPES[Number(hook.includes('shade'))] : nearest(type, [...SHADER_TYPES, 'module'], 4);
  return [warning(place, `A script of type "${type}" is left out of the result.${didYouMean(meant)}`)];
}

function checkUnknownTag(tag: SourceTag): Diagnostic {
  if (!tag.name.includes('-')) return warning(tag, `<${tag.name}> is left out of the result.`);
  const meant = nearest(tag.name, tagsByName.keys(), tag.name.startsWith('scene-') ? Infinity : undefined);
  return warning(tag, `<${tag.name}> is not a meshlight tag.${didYouMean(meant && `<${meant}>`)}`);
}

function checkPlace(state: EditorState, tag: SourceTag): Diagnostic[] {
  const { name } = tag;
  if (!tag.closed) {
    const isSelfClosed = state.sliceDoc(tag.end - 2, tag.end) === '/>';
    const fault = isSelfClosed ? 'is not closed by "/>" in HTML' : 'is never closed';
    return [warning(tag, `<${name}> ${fault}, so what follows goes inside it. Add </${name}>.`)];
  }
  // Only what is drawn can be hidden. The other tags, such as a control, may stand anywhere.
  const needsViewer = attributesOf(name).includes('hidden') && !isInViewer(tag);
  return needsViewer ? [warning(tag, `<${name}> shows nothing here. Put it inside a <scene-viewer>.`)] : [];
}

function checkRepeats({ name: tag, attributes }: SourceTag): Diagnostic[] {
  const seen = new Set<string>();
  const repeats = attributes.filter(({ name }) => seen.has(name) || !seen.add(name)).slice(0, MAX_PER_TAG);
  return repeats.map((each) => warning(each, `<${tag}> already has ${each.name}, and only the first one counts.`));
}

function checkNames(state: EditorState, tag: SourceTag): Diagnostic[] {
  if (!ALLOWED_TAGS.includes(tag.name)) return [checkUnknownTag(tag)];
  if (tag.name === 'script') return checkScript(state, tag);
  const strays = tag.attributes.filter(({ name }) => !allowsAttribute(tag.name, name)).slice(0, MAX_PER_TAG);
  if (!tagsByName.has(tag.name))
    return strays.map((each) => warning(each, `"${each.name}" is left out of the result.`));
  const known = [...attributesOf(tag.name), ...COMMON_ATTRIBUTES];
  return [
    ...checkPlace(state, tag),
    ...strays.map((each) =>
      warning(each, `<${tag.name}> has no attribute ${each.name}.${didYouMean(nearest(each.name, known))}`),
    ),
  ];
}

export function mistakesIn(state: EditorState, tag: SourceTag): Diagnostic[] {
  if (tag.unfinished) return [warning(tag, `<${tag.name}> lacks a closing quote or its ">".`)];
  return [...checkNames(state, tag), ...checkRepeats(tag)];
}

export const closingMistakes = (state: EditorState): Diagnostic[] =>
  strayClosingTags(state).map((tag) =>
    warning(tag, `</${tag.name}> closes nothing, as no <${tag.name}> is open here.`),
  );
