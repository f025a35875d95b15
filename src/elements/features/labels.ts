import { css } from '@lit/reactive-element';
import { Declutterer } from '../../core/plot/declutter.js';
import type { View } from '../../gl/frame.js';
import type { Content } from '../content/content.js';
import { isOnDarkPage } from '../export/background.js';
import type { Painter } from '../viewer/painter.js';
import type { Stage } from '../viewer/stage.js';
import type { Surroundings } from '../viewer/surroundings.js';
import { CoverWatch, plotTextIn } from './cover.js';
import { addOverlay, type Feature } from './feature.js';
import { Label, SVG } from './label.js';

export interface LabelsHost extends Element {
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly painter: Painter;
  redraw(): void;
}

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
    text-shadow:
      0 0 2px var(--ml-halo),
      0 0 2px var(--ml-halo),
      0 0 2px var(--ml-halo),
      0 0 3px var(--ml-halo);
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

/** Moves each label to its point after every picture, clear of the others, and fades those that something hides. */
export function attach(viewer: LabelsHost): Feature {
  const { painter, stage, surroundings } = viewer;
  const overlay = addOverlay(viewer, 'features', styles);
  const leaders = overlay.element.appendChild(document.createElementNS(SVG, 'svg'));
  for (const layer of [overlay.element, leaders]) layer.classList.add('layer');
  leaders.ariaHidden = 'true';
  // Under the panel, whichever came first.
  overlay.element.parentElement!.prepend(overlay.element);
  const labels = new Map<Content, Label>();
  const cover = new CoverWatch(painter, () => [...labels.values()].flatMap((label) => label.coverable ?? []));

  // All labels are written, then all are measured, and then all are moved, so that the page is laid out only once.
  function place(view: View): void {
    const { size } = surroundings;
    for (const content of stage.summarize().labelled) {
      if (!labels.has(content)) labels.set(content, new Label(content, overlay.element, leaders));
      labels.get(content)!.locate(view, size);
    }
    // A mark's colour is chosen to show on the page, so the page's shade sets it off from anything.
    const halo = isOnDarkPage(viewer) ? '#000d' : '#fffd';
    const declutterer = new Declutterer(size, plotTextIn.get(view) ?? []);
    for (const label of labels.values()) label.findRoom(declutterer, size);
    overlay.element.style.setProperty('--ml-halo', halo);
    for (const label of labels.values()) label.show();
    cover.check();
  }

  function forgetAllBut(kept: Content[]): void {
    const keep = new Set(kept);
    for (const [content, label] of labels) if (!keep.has(content) && labels.delete(content)) label.remove();
  }

  painter.watchers.add(place);
  viewer.redraw();
  return {
    update: () => forgetAllBut(stage.summarize().labelled),
    layOut: () => cover.settle(),
    dispose() {
      painter.watchers.delete(place);
      cover.stop();
      forgetAllBut([]);
      overlay.remove();
    },
  };
}
