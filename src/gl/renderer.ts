import type { DrawList } from '../core/scene/draw-list.js';
import { Device } from './device.js';
import { afterTimers } from './frame-loop.js';
import type { Frame, Stats, View } from './frame.js';
import { prepareGeneratedCode } from './generated-code.js';
import { PICTURE } from './graph.js';
import { loadModulesFor } from './modules.js';
import { present, type Screen } from './present.js';
import { registry } from './registry.js';
import { runGraph } from './run-graph.js';
import { TARGET } from './states.js';
import { withFrame } from './with-frame.js';

/** Returns a promise while code that the list needs is on its way. */
export const prepareToDraw = (list: DrawList): Promise<unknown> | undefined =>
  prepareGeneratedCode() ?? loadModulesFor(list);

let warming: Promise<void> | undefined;

/**
 * Starts the context and regl in a task of their own, while a figure's files and code are on their way. The page is then
 * never frozen for both that and the first picture. A failure is met again, and reported, by that picture.
 */
export const warmUpDevice = (): Promise<void> =>
  (warming ??= afterTimers()
    .then(prepareGeneratedCode)
    .then(() => void Device.get().scope(TARGET))
    .then(afterTimers, () => {}));

/** Whether the final picture of a view may differ from a draft. */
export const needsRefining = (view: View): boolean => registry.refinements.some((each) => each.isFor(view));

/** One viewer's use of the shared device: it holds the resources of its last picture. */
export class Renderer {
  #lastPicture?: Frame;

  /** Whether the last picture was a draft or a sample that more must follow. */
  get isRefining(): boolean {
    const view = this.#lastPicture?.view;
    return !!view && (view.sample ? view.sample.index < view.sample.count - 1 : needsRefining(view));
  }

  /** Draws the view and shows it on `target`. */
  draw(view: View, target?: Screen): Stats {
    const draw = (frame: Frame): Stats => {
      frame.device.fit(view.width, view.height);
      runGraph(frame, registry, PICTURE);
      if (target) present(frame, target);
      return frame.stats;
    };
    return withFrame(view, draw, (frame) => {
      this.release();
      this.#lastPicture = frame;
    });
  }

  /** Draws up to `most` more samples of the view's final picture, and shows the mean so far. */
  refine(view: View, target: Screen, most = Infinity): Stats {
    const wanted = registry.refinements.filter((each) => each.isFor(view));
    if (!wanted.length) return this.draw(view, target);
    const sampleAt = (index: number, count: number): View => ({
      ...view,
      hurried: false,
      sample: { index, count, owner: this },
    });
    const last = this.#lastPicture?.view;
    const soFar = last?.camera === view.camera && this.isRefining ? last.sample : undefined;
    const count = soFar?.count ?? Math.max(...wanted.map((each) => each.samples(sampleAt(0, 1))));
    const first = soFar ? soFar.index + 1 : 0;
    const end = Math.min(first + most, count);
    for (let index = first; index < end - 1; index++) this.draw(sampleAt(index, count));
    return this.draw(sampleAt(end - 1, count), target);
  }

  release(): void {
    this.#lastPicture?.release();
    this.#lastPicture = undefined;
  }
}
