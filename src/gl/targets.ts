import { idOf, oncePer } from '../core/identity.js';
import type { DrawList } from '../core/scene/draw-list.js';
import { Frame, type View } from './frame.js';
import type { Graph, Target } from './graph.js';
import { RenderTarget, type TargetFormat } from './render-target.js';
import { runGraph } from './run-graph.js';

interface Keeping {
  /** The target is drawn again when this changes. */
  revision: string;
  /** What it is then drawn for. */
  view: View;
}

export interface TargetOptions extends Omit<TargetFormat, 'colors'>, Omit<Target, 'open' | 'kept'> {
  colors?: TargetFormat['colors'] | ((view: View) => TargetFormat['colors']);
  /** The default is the size of the picture. */
  size?: (view: View) => [width: number, height: number];
  /** Its lifetime. Where this gives nothing, the target is borrowed from a pool for one frame. */
  keep?: (view: View) => Keeping | undefined;
}

/** A frame that draws a kept target has a pool of its own, so that no other frame draws over its result. */
const ownPools = new WeakMap<Frame, number>();

/** The contents of a target that lasts from one picture to the next. */
class KeptContents {
  #revision?: string;
  #memory?: RenderTarget;
  /** It holds the memory, and all that it takes to draw the target again. */
  #frame?: Frame;

  update(picture: Frame, graph: Graph, target: Target, { revision, view }: Keeping): RenderTarget {
    if (revision === this.#revision) return this.#memory!;
    const before = this.#frame;
    const frame = (this.#frame = new Frame(picture.device, view));
    ownPools.set(frame, idOf(this));
    this.#revision = undefined;
    try {
      this.#memory = runGraph(frame, graph, target)!;
    } finally {
      before?.release();
    }
    this.#revision = revision;
    picture.stats.drawCalls += frame.stats.drawCalls;
    picture.stats.passes.push(...frame.stats.passes);
    return this.#memory;
  }

  destroy(): void {
    this.#frame?.release();
  }
}

/** Declares a target other than the picture. */
export function offscreen({ size, keep, colors, readableDepth, filter, samples, ...rest }: TargetOptions): Target {
  const cacheKeyOf = oncePer<DrawList, object>(() => ({}));
  const target: Target = {
    ...rest,
    open(frame, slot) {
      const sides = size?.(frame.view) ?? [frame.view.width, frame.view.height];
      const format = {
        colors: typeof colors === 'function' ? colors(frame.view) : colors,
        readableDepth,
        filter,
        samples,
      };
      const key = JSON.stringify([ownPools.get(frame), slot, sides, format]);
      return frame.use(key, () => new RenderTarget(frame.device, format, sides));
    },
    kept(view) {
      const keeping = keep?.(view);
      const contentsIn = (frame: Frame): KeptContents => frame.use(cacheKeyOf(view.list), () => new KeptContents());
      return keeping && ((frame, graph) => contentsIn(frame).update(frame, graph, target, keeping));
    },
  };
  return target;
}

/** The picture's colour and depth, as the input of a `resolve` pass. */
export const SCENE = /* @__PURE__ */ offscreen({
  name: 'mlScene',
  readableDepth: true,
  samples: 4,
  showsOfPicture: () => true,
  standsForPicture: true,
});
