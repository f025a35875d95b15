import { column } from '../../core/math.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Shot } from '../../gl/frame.js';
import { depthsAt, type Spot } from '../../gl/pick.js';
import type { Content } from '../content/content.js';
import { adoptStyles } from '../dom.js';
import type { Feature } from '../viewer/features.js';
import type { ViewerElement } from '../viewer/viewer-element.js';

/** Asking what hides a label stalls the GPU, so a moving picture asks only now and then. */
const MIN_PAUSE_MS = 120;
/** A label on a surface is not hidden by it: this share of the scene's radius is let through. */
const TOLERANCE = 0.03;
const HIDDEN_OPACITY = '0.15';

const isHidden = (node?: SceneNode): boolean => !!node && (node.transform.hidden || isHidden(node.parent));

/** Moves each `<scene-label>` to its point after every picture. */
export function attach(viewer: ViewerElement): Feature {
  const { picture, stage, surroundings } = viewer;
  // Each label gets a rule in its own shadow root, which leaves the author's style attribute alone.
  const rules = new Map<Content, { style: CSSStyleDeclaration; remove: () => void }>();
  let onScreen: { style: CSSStyleDeclaration; spot: Spot; depth: number }[] = [];
  let nextCheck = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function styleOf(label: Content): CSSStyleDeclaration {
    if (!rules.has(label)) {
      const root = label.host.shadowRoot!;
      const remove = adoptStyles(root, ':host{}');
      rules.set(label, { style: (root.adoptedStyleSheets.at(-1)!.cssRules[0] as CSSStyleRule).style, remove });
    }
    return rules.get(label)!.style;
  }

  function fadeHidden(): void {
    clearTimeout(timer);
    timer = undefined;
    const { shot, view, error } = picture;
    if (!shot || error || !onScreen.length) return;
    const start = performance.now();
    const depths = depthsAt(
      view,
      shot,
      onScreen.map(({ spot }) => spot),
    );
    onScreen.forEach(({ style, depth }, index) => {
      const covered = depths[index] < depth - TOLERANCE * shot.list.extent.radius;
      style.setProperty('--seen', covered ? HIDDEN_OPACITY : '1');
    });
    nextCheck = performance.now() + Math.max(MIN_PAUSE_MS, (performance.now() - start) * 4);
  }

  function place({ camera }: Shot): void {
    onScreen = [];
    for (const label of stage.labels) {
      const style = styleOf(label);
      const point = column(label.node.world, 3);
      const spot = isHidden(label.node) ? undefined : camera.project(point);
      style.setProperty('--placed', spot ? 'visible' : 'hidden');
      if (!spot) continue;
      style.setProperty('--x', `${spot[0] * surroundings.size[0]}px`);
      style.setProperty('--y', `${spot[1] * surroundings.size[1]}px`);
      if (spot.every((share) => share >= 0 && share <= 1)) onScreen.push({ style, spot, depth: camera.depthOf(point) });
    }
    const wait = nextCheck - performance.now();
    if (wait <= 0) fadeHidden();
    else timer ??= setTimeout(fadeHidden, wait);
  }

  function forgetAllBut(kept: Content[]): void {
    const keep = new Set(kept);
    for (const [label, { remove }] of rules) if (!keep.has(label) && rules.delete(label)) remove();
  }

  picture.watchers.add(place);
  picture.invalidate();
  return {
    update: () => forgetAllBut(stage.labels),
    layOut() {
      nextCheck = 0;
      if (timer) fadeHidden();
    },
    dispose() {
      picture.watchers.delete(place);
      clearTimeout(timer);
      forgetAllBut([]);
    },
  };
}
