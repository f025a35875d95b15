import type { View } from '../../../gl/frame.js';
import type { Content } from '../../content/content.js';
import { listen, make } from '../../dom.js';
import type { AxesContent } from '../../tags/guides/axes-content.js';
import type { CameraController } from '../../viewer/camera-controller.js';
import type { Size } from '../../viewer/surroundings.js';
import { CoverWatch, plotTextIn } from '../cover.js';
import { addOverlay, type Feature } from '../feature.js';
import { AxisLabels } from './axis-labels.js';
import { composerFor, type ComposerHost } from './composer.js';
import { Legends } from './legends.js';
import { mirror } from './mirror.js';
import type { Pointing, PointingHost } from './pointing.js';
import { styles } from './styles.js';

export type PlotsHost = PointingHost &
  ComposerHost &
  Element & { readonly canvas?: HTMLCanvasElement; readonly cameraController: Pick<CameraController, 'composer'> };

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
  const { painter, stage, surroundings, cameraController } = viewer;
  const overlay = addOverlay(viewer, 'features', styles);
  const [axesBox, legends] = [make('div'), new Legends(stage)];
  overlay.element.className = 'layer plots';
  overlay.element.append(axesBox, legends.element);
  // Under the panel, whichever came first.
  overlay.element.parentElement!.prepend(overlay.element);
  const labels = new Map<Content, AxisLabels>();
  const cover = new CoverWatch(painter, () => [...labels.values()].flatMap((own) => own.coverable));

  function show(view: View): void {
    const { size } = surroundings;
    const [, right, bottom] = painter.room?.insets ?? [0, 0, 0];
    legends.layOut([size[0] - right, size[1] - bottom]);
    const axes = stage.summarize().annotated.filter((content) => 'titles' in content && content.node.isShown());
    mirror(labels, axes, () => new AxisLabels(), axesBox);
    const taken = legends.rects;
    for (const [content, own] of labels) own.show(content as AxesContent, view.camera, size, taken);
    plotTextIn.set(view, taken);
    cover.check();
  }

  const stopPointing = followPointer(viewer, overlay.element);
  cameraController.composer = composerFor(viewer, legends);
  // Before the labels, which keep clear of this text.
  painter.watchers = new Set([show, ...painter.watchers]);
  return {
    layOut: () => cover.settle(),
    dispose() {
      stopPointing();
      cover.stop();
      cameraController.composer = undefined;
      painter.watchers.delete(show);
      overlay.remove();
    },
  };
}
