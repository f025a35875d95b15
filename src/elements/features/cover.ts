import type { Vec3 } from '../../core/geometry/types.js';
import type { Rect } from '../../core/plot/screen-rects.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../gl/frame.js';
import { solidMap } from '../../gl/solid-map.js';
import type { Painter } from '../viewer/painter.js';

/** Asking what hides a text stalls the GPU, so a moving picture asks only now and then. */
const MIN_PAUSE_MS = 120;
/** A text on a surface is not hidden by it: this fraction of the scene's radius is let through. */
const TOLERANCE = 0.03;

/** Where the ticks, titles and legends of a picture stand. */
export const plotTextIn = new WeakMap<View, Rect[]>();

/** A text that stands for a point of the world. */
export interface Coverable {
  point: Vec3;
  /** Whether a node is one that never hides it. */
  seesThrough?(node: SceneNode): boolean;
  cover(isCovered: boolean): void;
}

/** Tells texts whether a solid stands before their points. */
export class CoverWatch {
  readonly #painter: Painter;
  readonly #texts: () => Coverable[];
  #nextCheck = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(painter: Painter, texts: () => Coverable[]) {
    [this.#painter, this.#texts] = [painter, texts];
  }

  /** After a new picture: now, or once the pause is over. */
  check(): void {
    const wait = this.#nextCheck - performance.now();
    if (wait <= 0) this.#checkNow();
    else this.#timer ??= setTimeout(() => this.#checkNow(), wait);
  }

  /** Makes any check that is waiting, and has the next picture checked at once. */
  settle(): void {
    if (this.#timer) this.#checkNow();
    this.#nextCheck = 0;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #checkNow(): void {
    this.stop();
    const { view, error } = this.#painter;
    const texts = this.#texts();
    if (!view || error || !texts.length) return;
    const start = performance.now();
    const { camera, list } = view;
    const solidAt = solidMap(view);
    for (const text of texts) {
      const spot = camera.project(text.point);
      const solid = spot && solidAt(spot);
      const depth = camera.depthOf(text.point) - TOLERANCE * list.extent.radius;
      text.cover(!!solid && solid.depth < depth && !text.seesThrough?.(solid.node));
    }
    this.#nextCheck = performance.now() + Math.max(MIN_PAUSE_MS, (performance.now() - start) * 4);
  }
}
