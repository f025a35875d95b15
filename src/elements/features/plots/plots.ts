import type { Rect } from '../../../core/plot/axis-text.js';
import type { View } from '../../../gl/frame.js';
import type { Content } from '../../content/content.js';
import { listen, make } from '../../dom.js';
import type { AxesContent } from '../../tags/guides/axes-content.js';
import type { Stage } from '../../viewer/stage.js';
import type { Size } from '../../viewer/surroundings.js';
import { addOverlay, type Feature } from '../feature.js';
import { AxisLabels } from './axis-labels.js';
import { Legend } from './legend.js';
import type { Pointing, PointingHost } from './pointing.js';
import { styles } from './styles.js';

export type PlotsHost = PointingHost & Element & { readonly canvas?: HTMLCanvasElement; readonly stage: Stage };

/** A picture needs to be this much wider than high for legends to stand beside the plot. Else they lie above it. */
const WIDE = 1.15;
/** In CSS pixels. */
const [LONGEST_BAR, LEGEND_WIDTH] = [200, 140];

/** Keeps one item in `items` for each of `contents`. True if any has come or gone. */
function mirror<Item extends { element: Element }>(
  items: Map<Content, Item>,
  contents: Content[],
  create: () => Item,
  parent: Element,
): boolean {
  const gone = [...items].filter(([content]) => !contents.includes(content));
  for (const [content, { element }] of gone) if (items.delete(content)) element.remove();
  const come = contents.filter((content) => !items.has(content));
  for (const content of come) parent.append(items.set(content, create()).get(content)!.element);
  return gone.length + come.length > 0;
}

/** The code that reads under the pointer loads when one first comes. Returns the function that stops it. */
function followPointer(viewer: PlotsHost, parent: Element): () => void {
  let pointing: Promise<Pointing> | undefined;
  const point = (event: PointerEvent): void => {
    const at: Size = [event.offsetX, event.offsetY];
    pointing ??= viewer.stage.loads
      .loadCode(() => import('./pointing.js'))
      .then(({ startPointing }) => startPointing(viewer, parent));
    void pointing.then((started) => started.point(event, at));
  };
  const stops = ['pointermove', 'pointerdown', 'pointerleave', 'pointercancel'].map((type) =>
    listen(viewer.canvas!, type, point),
  );
  return () => {
    for (const stop of stops) stop();
    void pointing?.then((started) => started.stop());
  };
}

/** The text of plots: legends, the ticks and titles of axes, and what is under the pointer. */
export function attach(viewer: PlotsHost): Feature {
  const { painter, stage, surroundings } = viewer;
  const overlay = addOverlay(viewer, 'features', styles);
  const [axesBox, legendBox] = [make('div'), make('div', { class: 'legends' })];
  overlay.element.className = 'layer plots';
  overlay.element.append(axesBox, legendBox);
  // Under the panel, whichever came first.
  overlay.element.parentElement!.prepend(overlay.element);
  const legends = new Map<Content, Legend>();
  const labels = new Map<Content, AxisLabels>();
  let legendRects: Rect[] = [];
  let measuredAt = '';

  function showLegends(contents: Content[]): void {
    const [width, height] = surroundings.size.map((side, axis) => side * (painter.viewport?.[axis] ?? 1));
    const across = width - LEGEND_WIDTH * (contents.length - 1) < height * WIDE;
    const length = Math.round(Math.min(LONGEST_BAR, across ? width * 0.6 : height * 0.5));
    legendBox.classList.toggle('across', across);
    let changed = mirror(legends, contents, () => new Legend(), legendBox);
    for (const [{ colors }, legend] of legends)
      changed = legend.show(colors!.coloring!, colors!.title, length, across) || changed;
    if (!changed && measuredAt === `${width} ${height}`) return;
    measuredAt = `${width} ${height}`;
    legendRects = [...legends.values()].map(({ element: { offsetLeft, offsetTop, offsetWidth, offsetHeight } }) => ({
      centre: [legendBox.offsetLeft + offsetLeft + offsetWidth / 2, legendBox.offsetTop + offsetTop + offsetHeight / 2],
      // The first and the last tick stand out beyond the bar.
      size: [offsetWidth + (across ? 40 : 0), offsetHeight + (across ? 0 : 14)],
    }));
  }

  function show({ camera }: View): void {
    const shown = stage.summarize().annotated.filter(({ node }) => node.isShown());
    showLegends(shown.filter(({ colors }) => colors?.hasLegend));
    mirror(
      labels,
      shown.filter((content) => 'titles' in content),
      () => new AxisLabels(),
      axesBox,
    );
    const taken = [...legendRects];
    for (const [content, own] of labels) {
      const { node, titles } = content as AxesContent;
      own.show(node, titles, camera, surroundings.size, taken);
    }
  }

  const stopPointing = followPointer(viewer, overlay.element);
  painter.watchers.add(show);
  if (painter.view) show(painter.view);
  return {
    dispose() {
      stopPointing();
      painter.watchers.delete(show);
      overlay.remove();
    },
  };
}
