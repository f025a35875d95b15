import { css } from '@lit/reactive-element';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../gl/frame.js';
import { solidsAt, type Spot } from '../../gl/pick.js';
import type { Content } from '../content/content.js';
import type { PartNode } from '../tags/parts/part-content.js';
import type { Painter } from '../viewer/painter.js';
import type { Stage } from '../viewer/stage.js';
import type { Surroundings } from '../viewer/surroundings.js';
import { addOverlay, type Feature } from './feature.js';
import type { LabelPlace } from './label-place.js';
import { Label, SVG } from './label.js';

export interface LabelsHost extends Element {
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly painter: Painter;
  redraw(): void;
}

/** Asking what hides a label stalls the GPU, so a moving picture asks only now and then. */
const MIN_PAUSE_MS = 120;
/** A label on a surface is not hidden by it: this fraction of the scene's radius is let through. */
const TOLERANCE = 0.03;

const styles = css`
  [part='label'] {
    position: absolute;
    top: 0;
    left: 0;
    padding: 0 0.1em;
    color: var(--ml-color);
    font-weight: 600;
    line-height: 1.1;
    white-space: pre;
    translate: var(--ml-place);
    visibility: var(--ml-placed, hidden);
    opacity: var(--ml-seen, 1);
  }
  [part='leader'] {
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.25;
  }
`;

/** A part is within its model, though in a `<mesh-viewer>` the two stand side by side in the tree. */
const isWithin = (node: SceneNode | undefined, owner: SceneNode): boolean =>
  !!node && (node === owner || isWithin((node as PartNode).assembly?.content.node ?? node.parent, owner));

/** Moves each label to its point after every picture, and fades those that something hides. */
export function attach(viewer: LabelsHost): Feature {
  const { painter, stage, surroundings } = viewer;
  const overlay = addOverlay(viewer, 'features', styles);
  const leaders = overlay.element.appendChild(document.createElementNS(SVG, 'svg'));
  for (const layer of [overlay.element, leaders]) layer.classList.add('layer');
  leaders.ariaHidden = 'true';
  // Under the panel, whichever came first.
  overlay.element.parentElement!.prepend(overlay.element);
  const labels = new Map<Content, Label>();
  let nextCheck = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function fadeCovered(): void {
    clearTimeout(timer);
    timer = undefined;
    const { view, error } = painter;
    const { size } = surroundings;
    const spotOf = ({ at }: LabelPlace): Spot => [at[0] / size[0], at[1] / size[1]];
    const asked = [...labels].filter(
      ([, { place, occlusion }]) =>
        occlusion !== 'none' && place && spotOf(place).every((fraction) => fraction >= 0 && fraction <= 1),
    );
    if (!view || error || !asked.length) return;
    const start = performance.now();
    const solids = solidsAt(
      view,
      asked.map(([, { place }]) => spotOf(place!)),
    );
    asked.forEach(([{ node }, label], index) => {
      const solid = solids[index];
      const depth = view.camera.depthOf(label.place!.point) - TOLERANCE * view.list.extent.radius;
      label.covered = !!solid && solid.depth < depth && !isWithin(node, solid.node);
      label.show(size);
    });
    nextCheck = performance.now() + Math.max(MIN_PAUSE_MS, (performance.now() - start) * 4);
  }

  function place(view: View): void {
    for (const content of stage.summarize().labelled) {
      if (!labels.has(content)) labels.set(content, new Label(content, overlay.element, leaders));
      labels.get(content)!.locate(view, surroundings.size);
    }
    for (const label of labels.values()) label.show(surroundings.size);
    const wait = nextCheck - performance.now();
    if (wait <= 0) fadeCovered();
    else timer ??= setTimeout(fadeCovered, wait);
  }

  function forgetAllBut(kept: Content[]): void {
    const keep = new Set(kept);
    for (const [content, label] of labels) if (!keep.has(content) && labels.delete(content)) label.remove();
  }

  painter.watchers.add(place);
  viewer.redraw();
  return {
    update: () => forgetAllBut(stage.summarize().labelled),
    layOut() {
      if (timer) fadeCovered();
      nextCheck = 0;
    },
    dispose() {
      painter.watchers.delete(place);
      clearTimeout(timer);
      forgetAllBut([]);
      overlay.remove();
    },
  };
}
