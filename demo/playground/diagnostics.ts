import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import { ALLOWED_TAGS, allowsAttribute, tagsByName } from '../allow-list.js';
import type { Problem } from '../messages.js';
import { sourceTags, type SourceTag, type Span } from './source-tags.js';

const MAX_DIAGNOSTICS = 50;
const SHADER_ERROR = /^The (vertex|fragment) shader does not compile: line (\d+): /;

/** A shader's lines count from the start of its attribute or script. */
function shaderLine(state: EditorState, tags: SourceTag[], tag: SourceTag, stage: string, line: number): Span {
  const hasType = ({ value }: SourceTag['attributes'][0]): boolean =>
    !!value && state.sliceDoc(value.from, value.to).includes(`x-shader/x-${stage}`);
  const start =
    tag.attributes.find(({ name }) => name === `${stage}-shader`)?.value?.from ??
    tags.find((each) => each.parentStart === tag.from - 1 && each.attributes.some(hasType))?.end;
  if (start === undefined) return tag;
  const { from, to, text } = state.doc.line(Math.min(state.doc.lineAt(start).number + line - 1, state.doc.lines));
  return { from: from + Math.max(text.search(/\S/), 0), to };
}

function locate(state: EditorState, tags: SourceTag[], { severity, message, source }: Problem): Diagnostic {
  const at = ({ from, to }: Span, text = message): Diagnostic => ({ from, to, severity, message: text });
  const tag = tags[source ?? -1];
  const [prefix, stage, line] = SHADER_ERROR.exec(message) ?? [];
  if (tag && prefix) {
    const span = shaderLine(state, tags, tag, stage, Math.max(Number(line), 1));
    return at(span, `The ${stage} shader does not compile: ${message.slice(prefix.length)}`);
  }
  const named = tag ? [tag] : tags.filter(({ name }) => message.startsWith(`<${name}>`));
  const quoted = named
    .flatMap(({ attributes }) => attributes)
    .find(({ from, to }) => message.includes(state.sliceDoc(from, to)) && state.sliceDoc(from, to).includes('='));
  const script = message.startsWith('The script') ? tags.findLast(({ name }) => name === 'script') : undefined;
  return at(quoted ?? named[0] ?? script ?? { from: 0, to: 0 });
}

function checkTag(tag: SourceTag): Diagnostic[] {
  const warning = ({ from, to }: Span, message: string): Diagnostic => ({ from, to, severity: 'warning', message });
  if (tag.unfinished) return [warning(tag, `<${tag.name}> lacks a closing quote or its ">".`)];
  if (!ALLOWED_TAGS.includes(tag.name)) return [warning(tag, `<${tag.name}> is left out of the result.`)];
  if (tag.name === 'script') return [];
  const why = tagsByName.has(tag.name) ? `is not an attribute of <${tag.name}>` : 'is left out of the result';
  return tag.attributes
    .filter(({ name }) => !allowsAttribute(tag.name, name))
    .map((attribute) => warning(attribute, `"${attribute.name}" ${why}.`));
}

/** What the result reported, and what the text alone shows, each at its place in the text. */
export function diagnose(state: EditorState, problems: Problem[]): Diagnostic[] {
  const tags = sourceTags(state);
  const reported = problems.slice(0, MAX_DIAGNOSTICS).map((problem) => locate(state, tags, problem));
  return [...reported, ...tags.flatMap(checkTag)].slice(0, MAX_DIAGNOSTICS);
}
