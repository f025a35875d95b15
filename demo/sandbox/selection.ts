import { SOURCE_ATTRIBUTE } from '../allow-list.js';
import type { ModelPoint } from '../messages.js';
import { VIEWERS, type MeshTag, type Viewer } from '../viewers.js';
import { showStep } from './next-step.js';
import { sourceOf } from './problems.js';

interface Pick {
  element: Element;
  part: string | null;
  modelPosition: number[];
}

function modelPointOf({ element, part, modelPosition }: Pick): ModelPoint | undefined {
  if (!element.matches('mesh-viewer, scene-mesh')) return undefined;
  const { min, max } = (element as MeshTag).measure();
  // To a thousandth of the model's size, which is less than a pixel.
  const decimals = Math.min(
    Math.max(Math.ceil(3 - Math.log10(Math.hypot(...max.map((high, axis) => high - min[axis])))), 0),
    20,
  );
  return { source: sourceOf(element), position: modelPosition.map((at) => Number(at.toFixed(decimals))), part };
}

/** A part of a model is found by the last `<scene-part>` that names it. */
function tagOf({ element, part }: Pick): Element {
  const names = (pattern: string): boolean => {
    const pieces = pattern.split('/').at(-1)!.split('*');
    return pieces.length > 1 ? part!.startsWith(pieces[0]) && part!.endsWith(pieces.at(-1)!) : pieces[0] === part;
  };
  const tags = part === null ? [] : [...element.querySelectorAll('scene-part[name]')];
  return tags.reverse().find((tag) => names(tag.getAttribute('name')!)) ?? element;
}

/** The tag that the editor's cursor is in, marked in the result. */
export class Selection {
  readonly #stage: Element;
  /** For the tags that are boxes of the page, and not drawn. */
  readonly #sheet = new CSSStyleSheet();
  #tag?: Element;

  constructor(stage: Element, picked: (source?: number, point?: ModelPoint) => void) {
    this.#stage = stage;
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.#sheet];
    stage.addEventListener('pick', (event) => {
      const { detail } = event as CustomEvent<Pick | null>;
      picked(detail ? sourceOf(tagOf(detail)) : undefined, detail ? modelPointOf(detail) : undefined);
    });
    stage.addEventListener('click', ({ target }) => {
      const text = (target as Element).closest('scene-label, scene-value');
      if (text && !(target as Element).closest('scene-control')) picked(sourceOf(text));
    });
  }

  get viewer(): Viewer | undefined {
    return this.#tag?.closest<Viewer>(VIEWERS) ?? undefined;
  }

  show(source?: number): void {
    const selector = `[${SOURCE_ATTRIBUTE}="${Number(source)}"]`;
    const before = this.#tag;
    const tag = (this.#tag = this.#stage.querySelector(selector) ?? undefined);
    this.#sheet.replaceSync(
      `:is(scene-label, scene-control, scene-value)${selector} { outline: 2px solid #ff8c1a; outline-offset: 1px }`,
    );
    if (tag !== before && tag?.localName === 'scene-step') void showStep(this.#stage, tag);
    for (const viewer of this.#stage.querySelectorAll<Viewer>(VIEWERS))
      void viewer.outline(viewer === this.viewer && viewer !== tag ? tag : undefined);
  }
}
