import { attributeName, printParam } from '../../core/params/param.js';
import type { Tag } from '../content/content.js';
import { SHADER_STAGES, shaderScript } from '../content/shaders.js';
import { markupOf, tableScript } from '../content/table-script.js';
import type { FormulaTag } from '../formulas/host.js';
import { formulas } from '../formulas/link.js';
import { LabelContent } from '../tags/label/content.js';
import { viewerOf, type Step } from '../tags/step/steps.js';
import type { CameraController } from './camera-controller.js';
import type { Settings } from './params.js';
import type { Playback } from './playback.js';
import type { Stage } from './stage.js';
import type { Storyteller } from './storyteller.js';
import { contentOf, stageOf } from './tree.js';

export interface MarkupHost extends FormulaTag {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly playback: Playback;
  readonly story?: Storyteller;
  readonly cameraController: Pick<CameraController, 'attributesAt'>;
}

type Parent = Element | ShadowRoot;

const PAGE_ATTRIBUTES = ['id', 'class', 'style'];
const ENTITIES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

const escape = (text: string): string => text.replace(/[&"<>\r]/g, (character) => ENTITIES[character]);

const attribute = (name: string, text: string | null): string =>
  text === null ? '' : text ? ` ${name}="${escape(text)}"` : ` ${name}`;

const indented = (lines: string[], indent: string): string =>
  lines.length ? `${lines.map((line) => `\n${indent}  ${line}`).join('')}\n${indent}` : '';

/** Whether a scene tag that passes the test is somewhere inside. Other viewers are not searched. */
function holdsTag(parent: Parent, test: (tag: FormulaTag) => unknown = () => true): boolean {
  const { shadowRoot, children } = parent as Element;
  if (shadowRoot && holdsTag(shadowRoot, test)) return true;
  return [...children].some(
    (child) => !stageOf(child) && ((contentOf(child) && test(child as FormulaTag)) || holdsTag(child, test)),
  );
}

const isStep = (tag: Element): tag is Step => tag.localName === 'scene-step';

const declaresName = ({ declared, values }: FormulaTag): unknown => declared && values.name;

/** The markup of a node that shows over the picture. Undefined for a scene tag, and for a wrapper round one. */
function overlaidHtml(node: Node): string | undefined {
  const element = node as Element;
  if (node.nodeType === Node.TEXT_NODE) return escape(node.textContent!);
  // A script has done its work already, and would do it again in the copy.
  if (node.nodeType !== Node.ELEMENT_NODE || element.matches('script, template')) return '';
  if (stageOf(element)) return toMarkup(element as MarkupHost);
  return contentOf(element) || holdsTag(element) ? undefined : element.outerHTML;
}

/** A line for each scene tag, and one for each run of other HTML between them. */
function printChildren(parent: Parent, indent: string): string[] {
  const lines = [''];
  for (const node of parent.childNodes) {
    const html = overlaidHtml(node);
    const tag = contentOf(node as Element)?.tag;
    if (html === undefined) {
      for (const line of tag
        ? [isStep(tag) ? printStep(tag, indent) : printTag(tag, indent)]
        : printWrapper(node as Element, indent))
        lines.push(line);
      lines.push('');
      // The HTML in a shadow root belongs to its component, and its styles would leak into a page.
    } else if (parent.nodeType === Node.ELEMENT_NODE) lines[lines.length - 1] += html;
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** A wrapper is left out, unless it limits the scope of a variable or holds HTML that shows. */
function printWrapper(wrapper: Parent, indent: string): string[] {
  const { shadowRoot, localName = '', attributes = [], slot } = wrapper as Element;
  const holdsHtml = localName && [...wrapper.childNodes].some((node) => overlaidHtml(node)?.trim());
  const isKept = slot || holdsHtml || holdsTag(wrapper, declaresName);
  const inner = isKept ? `${indent}  ` : indent;
  const lines = [...(shadowRoot ? printWrapper(shadowRoot, inner) : []), ...printChildren(wrapper, inner)];
  if (!isKept) return lines;
  // A component would add its scene tags a second time.
  const name = /^\w+$/.test(localName) ? localName : 'div';
  const own = [...attributes].map(({ name, value }) => attribute(name, value));
  return [`<${name}${own.join('')}>${indented(lines, indent)}</${name}>`];
}

/** As the attributes have them, and not as a step does. */
const writtenValues = ({ values, layers }: FormulaTag): object =>
  Object.fromEntries(Object.keys(values).map((name) => [name, layers!.underlying(name)]));

const printStep = (step: Step, indent: string): string =>
  printTag(step, indent, (viewerOf(step) as MarkupHost | null)?.story?.markupOf(step));

/** `first` are lines that go before the tag's own children. */
function printTag(element: Tag, indent: string, overrides: object = {}, first: string[] = []): string {
  const written = markupOf(element);
  const values: Record<string, unknown> = { ...writtenValues(element as FormulaTag), ...written?.values, ...overrides };
  const scripts = [written?.inside ?? tableScript(element)?.outerHTML ?? []].flat().filter(Boolean);
  for (const stage of SHADER_STAGES) {
    const source = shaderScript(element, stage);
    if (!source || values[`${stage}Shader`]) continue;
    // Nothing can be escaped inside a script, so text that could end one goes in the attribute.
    if (/<[/!a-z]/i.test(source)) values[`${stage}Shader`] = source;
    else scripts.push(`<script type="x-shader/x-${stage}">${source}</script>`);
  }
  const params = Object.entries(element.table).map(([name, param]) => {
    const formula = element.formulas?.get(name);
    if (formula && !(name in overrides)) return attribute(attributeName(name), formula);
    const text = printParam(param, values[name]);
    const isKept = param.keepsDefault && element.hasAttribute(attributeName(name));
    if (text === printParam(param, param.default) && !isKept) return '';
    const short = param.uniform ? text?.replace(/^(\S+) \1 \1$/, '$1') : text;
    return attribute(attributeName(name), short ?? (isKept ? 'false' : null));
  });
  const own = PAGE_ATTRIBUTES.map((name) => attribute(name, element.getAttribute(name) || null));
  const inside =
    element.content instanceof LabelContent || isStep(element)
      ? element.innerHTML
      : indented([...scripts, ...first, ...printChildren(element, `${indent}  `)], indent);
  return `<${element.localName}${own.join('')}${params.join('')}>${inside}</${element.localName}>`;
}

/** Markup for the viewer as it is now, without defaults. */
export function toMarkup(viewer: MarkupHost): string {
  const { stage, playback, settings } = viewer;
  stage.flush();
  // A running figure starts where its author said; a stopped one shows this very moment.
  const stopped = settings.paused && (playback.moves() || viewer.hasAttribute('time'));
  const time = stopped ? Number(playback.time.toFixed(6)) : settings.time;
  // Where there are steps, the reader's camera belongs to the present one.
  const camera = viewer.isConnected && !viewer.story && viewer.cameraController.attributesAt(time);
  const hosts = [...stage.contents].map(({ host }) => host);
  const variables = (formulas?.carriedVariables(viewer, hosts) ?? []).map(([tag, texts]) => {
    const attributes = Object.entries(texts).map(([name, text]) => attribute(name, text));
    return `<${tag}${attributes.join('')}></${tag}>`;
  });
  const setsTime = viewer.formulas?.has('time') || viewer.layers!.isOverridden('time');
  const blocks = viewer.story?.steps.filter((step) => !viewer.contains(step) && step.values.for !== null) ?? [];
  const figure = printTag(viewer, '', { ...(!setsTime && { time }), ...camera }, variables);
  return [figure, ...blocks.map((step) => printStep(step, ''))].join('\n');
}
