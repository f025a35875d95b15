import { css } from '@lit/reactive-element';
import { DrawList } from '../../../core/scene/draw-list.js';
import type { View } from '../../../gl/frame.js';
import { Renderer } from '../../../gl/renderer.js';
import { make } from '../../dom.js';
import type { Painter } from '../../viewer/painter.js';
import type { Stage } from '../../viewer/stage.js';
import { addOverlay } from '../feature.js';
import { subjectOf } from './subject.js';

export interface OutlineHost extends Element {
  readonly stage: Stage;
  readonly painter: Painter;
  readonly canvas?: HTMLCanvasElement;
  redraw(): void;
}

const COLOR = '#ff8c1a';
/** In CSS pixels. */
const WIDTH = 2;
const DIRECTIONS = 8;
/** Each doubles the alpha of the silhouette, so that what is transparent gets a line and no tint. */
const DOUBLINGS = 4;

const styles = css`
  .outline {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  @media print {
    .outline {
      display: none;
    }
  }
`;

/** Paints the rim that a silhouette gains by growing. */
function paintRim(context: CanvasRenderingContext2D, silhouette: CanvasRenderingContext2D, width: number): void {
  const { canvas } = silhouette;
  silhouette.globalCompositeOperation = 'lighter';
  for (let count = 0; count < DOUBLINGS; count++) silhouette.drawImage(canvas, 0, 0);
  silhouette.globalCompositeOperation = 'source-over';
  for (let step = 0; step < DIRECTIONS; step++) {
    const angle = (2 * Math.PI * step) / DIRECTIONS;
    context.drawImage(canvas, Math.round(width * Math.cos(angle)), Math.round(width * Math.sin(angle)));
  }
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = COLOR;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = 'destination-out';
  context.drawImage(canvas, 0, 0);
}

/** Follows one tag, also behind others, until the function that it returns is called. */
function follow(viewer: OutlineHost, tag: Element): () => void {
  const { stage, painter } = viewer;
  const overlay = addOverlay(viewer, 'features', styles);
  // Under the panel and the labels.
  overlay.element.parentNode!.prepend(overlay.element);
  const canvas = overlay.element.appendChild(make('canvas', { class: 'outline', 'aria-hidden': 'true' }));
  const silhouette = make('canvas').getContext('2d')!;
  const [list, renderer] = [new DrawList(), new Renderer()];

  function draw(view: View): void {
    const { width, height, lighting } = view;
    // An export lays the page out for a view of its own.
    if (width !== viewer.canvas!.width || height !== viewer.canvas!.height) return;
    Object.assign(canvas, { width, height });
    const content = [...stage.contents].find((each) => each.tag === tag);
    const shown = content?.node.isShown() && subjectOf(content);
    if (!shown) return;
    list.fill(shown, view.list.time, view.list.extent);
    if (!list.draws.length) return;
    const lights = view.lights.map((light) => ({ ...light, shadows: false }));
    const settings = Object.create(lighting.settings, { skybox: { value: false } }) as typeof lighting.settings;
    renderer.draw({ ...view, list, lights, lighting: { ...lighting, settings } }, silhouette);
    paintRim(canvas.getContext('2d')!, silhouette, WIDTH * view.pixelRatio);
  }

  painter.watchers.add(draw);
  viewer.redraw();
  return () => {
    painter.watchers.delete(draw);
    renderer.release();
    overlay.remove();
  };
}

const outlines = new WeakMap<OutlineHost, { tag?: Element; stop?: () => void }>();

export function outline(viewer: OutlineHost, tag?: Element): void {
  const before = outlines.get(viewer);
  if (before?.tag === tag) return;
  before?.stop?.();
  outlines.set(viewer, { tag, stop: tag && follow(viewer, tag) });
}
