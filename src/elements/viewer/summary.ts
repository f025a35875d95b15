import type { BoundingSphere } from '../../core/math.js';
import { hasTex } from '../../core/rich-text.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Content } from '../content/content.js';
import { formulas } from '../formulas/link.js';
import { LabelContent } from '../tags/label/content.js';

/** What holds for a scene as a whole. */
export class Summary {
  moves = false;
  stillTime = 0;
  readonly simulated: SceneNode[] = [];
  grabbable = false;
  /** The points that a reader can move. */
  readonly movable: Content[] = [];
  /** The labels, and the marks that have text of their own. */
  readonly labelled: Content[] = [];
  /** Plots, axes, and whatever is coloured by value. */
  readonly annotated: Content[] = [];
  /** Dimensions, and models with a ruler, a grid or a section. */
  readonly drafted: Content[] = [];
  /** The models that are scaled to fit, and have tags in them. */
  readonly fitted: Content[] = [];
  lit = false;
  /** Whether some label, title or legend holds TeX. */
  hasTex = false;
  /** Whether some tag has a formula, while the code for formulas is not here. */
  awaitsFormulas = false;
  /** Whether some tag is about to be ready, as when its code is on the way. */
  isHeld = false;

  /** `extent` is round the scene at any time. */
  constructor(
    readonly extent: BoundingSphere,
    root: SceneNode,
    contents: Iterable<Content>,
  ) {
    for (const content of contents) this.#add(content);
    root.visit((node) => {
      this.moves ||= node.moves;
      this.stillTime = Math.max(this.stillTime, node.stillTime);
      if (node.advance) this.simulated.push(node);
    });
  }

  #add(content: Content): void {
    const { host, tag } = content;
    const { drag, label, labels, legend, fit } = host.values;
    const movable = (drag ?? 'none') !== 'none' ? content : content.movable;
    if (movable) this.movable.push(movable);
    if (content instanceof LabelContent || (label && host.table.color)) this.labelled.push(content);
    if (content.annotated ?? content.colors?.coloring) this.annotated.push(content);
    if (content.drafted) this.drafted.push(content);
    if ((fit || tag.localName === 'mesh-viewer') && tag.firstElementChild && content.node.isShown())
      this.fitted.push(content);
    this.grabbable ||= !!content.handle;
    this.lit ||= content.lit;
    this.hasTex ||= hasTex(label) || hasTex(labels) || hasTex(legend);
    this.awaitsFormulas ||= !formulas && !!host.formulas?.size;
    this.isHeld ||= content.holdsPicture;
  }
}
