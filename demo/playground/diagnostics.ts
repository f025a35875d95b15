import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import type { Problem } from '../messages.js';
import { closingMistakes, mistakesIn } from './mistakes.js';
import type { SourceNumbers } from './source-numbers.js';
import { attributeText, sourceTags, type SourceTag, type Span } from './source-tags.js';

const MAX_DIAGNOSTICS = 50;
const SHADER_ERROR = /^The (vertex|fragment) shader does not compile: line (\d+): /;

/** A shader's lines count from the start of its attribute or script. */
function shaderLine(state: EditorState, tags: SourceTag[], tag: SourceTag, stage: string, line: number): Span {
  const start =
    tag.attributes.find(({ name }) => name === `${stage}-shader`)?.value?.from ??
    tags.find((each) => each.parent === tag && attributeText(state, each, 'type') === `x-shader/x-${stage}`)?.end;
  if (start === undefined) return tag;
  const { from, to, text } = state.doc.line(Math.min(state.doc.lineAt(start).number + line - 1, state.doc.lines));
  return { from: from + Math.max(text.search(/\S/), 0), to };
}

function locate(state: EditorState, tags: SourceTag[], tag: SourceTag, problem: Problem): Diagnostic {
  const { severity, message, attribute } = problem;
  const at = ({ from, to }: Span, text = message): Diagnostic => ({ from, to, severity, message: text });
  const [prefix, stage, line] = SHADER_ERROR.exec(message) ?? [];
  if (!prefix) return at(tag.attributes.find(({ name }) => name === attribute) ?? tag);
  const span = shaderLine(state, tags, tag, stage, Math.max(Number(line), 1));
  return at(span, `The ${stage} shader does not compile: ${message.slice(prefix.length)}`);
}

/** What the result reported, and what the text alone shows, each at its place: errors first, then from the top. */
export function diagnose(state: EditorState, numbers: SourceNumbers, problems: Problem[]): Diagnostic[] {
  const tags = sourceTags(state);
  const reported = problems.slice(0, MAX_DIAGNOSTICS).flatMap((problem): Diagnostic | [] => {
    // A problem with no tag comes from the scene's script, or from a tag that the script has made.
    const tag = problem.source
      ? numbers.tagOf(state, problem.source, tags)
      : (tags.findLast(({ name }) => name === 'script') ?? tags[0]);
    return tag ? locate(state, tags, tag, problem) : [];
  });
  // Half a tag swallows the opening tags that follow it, and their closing tags are not at fault.
  const strays = tags.some(({ unfinished }) => unfinished) ? [] : closingMistakes(state);
  const mistakes: Diagnostic[] = [];
  for (const tag of tags) if (mistakes.length < MAX_DIAGNOSTICS) mistakes.push(...mistakesIn(state, tag));
  return [...reported, ...mistakes, ...strays]
    .sort((a, b) => a.severity.localeCompare(b.severity) || a.from - b.from)
    .slice(0, MAX_DIAGNOSTICS);
}
