import type { DrawConfig } from 'regl';
import { multiply, translation } from '../core/math.js';
import type { Camera } from '../core/scene/camera.js';
import type { Draw, DrawList } from '../core/scene/draw-list.js';
import peel from '../shaders/peel.frag.glsl';
import slab from '../shaders/slab.frag.glsl';
import type { Inputs } from './draw-call.js';
import type { Frame, View } from './frame.js';
import type { Pass, Target } from './graph.js';
import { outputChunk } from './passes/depth-pass.js';
import { readPass } from './read-pass.js';
import { ADD } from './states.js';
import { offscreen } from './targets.js';

const PEEL = {
  chunks: [outputChunk('peel', peel)],
  defines: { LAYER: true, OUTPUT: true, DEPTH_ONLY: true, UNLIT: true },
};
const SLAB = { chunks: [{ name: 'slab', frag: slab }], defines: { LAYER: true } };
const NEAREST: DrawConfig = { blend: { enable: false }, depth: { mask: true, func: 'less' } };
const COUNT: DrawConfig = { ...ADD, depth: { enable: false } };

/** Layers are counted in a picture with at most this many pixels on a side. */
const COUNTED_SIDE = 256;
/** Counting waits for the GPU, so drafts use one count for this long. */
const RECOUNT_MS = 1000;
const NO_LAYER = { width: 1, height: 1 };

/** For a sampler that is not read, and must be bound all the same. */
const noLayer = (frame: Frame): unknown => frame.use(NO_LAYER, () => frame.device.regl.texture(NO_LAYER));

/** As `mlPixelInDepth` has it. */
function pixelInDepth({ camera: { focal, near, far, orthographic }, height }: View): number[] {
  const pixel = 2 / (focal * height);
  return orthographic ? [pixel / (far - near), 0] : [(pixel * far) / (far - near), -pixel];
}

export interface LayerOptions {
  name: string;
  /** How many layers can be peeled. */
  most: number;
  draws: (view: View) => Draw[];
  /** Where in each pixel the layers are found, from its middle. */
  offset?: (view: View) => number[];
}

/** The depths of the nearest surfaces of some draws at each pixel, a texture for each layer. */
export class DepthLayers {
  readonly passes: Pass[];
  readonly #options: LayerOptions;
  readonly #targets: Target[];
  readonly #counts = new WeakMap<DrawList, { layers: number; camera: Camera; at: number }>();

  constructor(options: LayerOptions) {
    const { name, most, draws } = (this.#options = options);
    this.#targets = Array.from({ length: most }, (_, layer) =>
      offscreen({ name: `${name} ${layer}`, colors: [], readableDepth: true }),
    );
    this.passes = this.#targets.map((target, layer) => ({
      name,
      target,
      inputs: layer ? [this.#targets[layer - 1]] : [],
      draws,
      variant: PEEL,
      state: NEAREST,
      sortsFragments: true,
      cameras: (view) => {
        const [x, y] = this.#offsetOf(view);
        return [{ clip: multiply(translation([(-2 * x) / view.width, (-2 * y) / view.height, 0]), view.camera.clip) }];
      },
      uniformsOf: (_, frame) => ({ mlLastLayer: this.#depthOf(frame, layer - 1), mlHasLastLayer: Math.sign(layer) }),
    }));
  }

  /** The most layers at any pixel. For a draft it may be a little out of date. */
  count(view: View): number {
    const known = this.#counts.get(view.list);
    const isRecent = known && (view.hurried || performance.now() - known.at < RECOUNT_MS);
    if (known && (known.camera === view.camera || (isRecent && !view.sample))) return known.layers;
    const layers = this.#countNow(view);
    this.#counts.set(view.list, { layers, camera: view.camera, at: performance.now() });
    return layers;
  }

  /**
   * What has a pass draw only one slab: all that lies behind the layer before `layer`, up to that layer itself. `peeled`
   * layers are found. `isLast` opens the slab's far end.
   */
  slab(layer: number, peeled: number, isLast: boolean): Required<Pick<Pass, 'variant' | 'inputs' | 'uniformsOf'>> {
    const layers = [layer - 1, layer, layer + 1].map((each) => (each < peeled ? each : -1));
    return {
      variant: SLAB,
      inputs: layers.flatMap((each) => this.#targets[each] ?? []),
      uniformsOf: (_, frame): Inputs => ({
        mlLayerBefore: this.#depthOf(frame, layers[0]),
        mlLayerWithin: this.#depthOf(frame, layers[1]),
        mlLayerAfter: this.#depthOf(frame, layers[2]),
        mlHasLayers: layers.map((each) => Number(each >= 0)),
        mlIsLastSlab: isLast,
        mlLayerOffset: this.#offsetOf(frame.view),
        mlPixelInDepth: pixelInDepth(frame.view),
      }),
    };
  }

  #offsetOf(view: View): number[] {
    return this.#options.offset?.(view) ?? [0, 0];
  }

  #depthOf(frame: Frame, layer: number): unknown {
    return layer < 0 ? noLayer(frame) : frame.uniforms[`${this.#targets[layer].name}Depth`];
  }

  #countNow(view: View): number {
    const scale = Math.min(COUNTED_SIDE / Math.max(view.width, view.height), 1);
    const target = offscreen({
      name: 'count',
      size: () => [Math.ceil(view.width * scale), Math.ceil(view.height * scale)],
    });
    const pixels = readPass(view, { ...this.passes[0], target, state: COUNT, cameras: undefined });
    let most = 0;
    for (let at = 0; at < pixels.length; at += 4) most = Math.max(most, pixels[at]);
    return most;
  }
}
