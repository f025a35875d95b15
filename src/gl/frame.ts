import type { DrawCommand, DrawConfig } from 'regl';
import type { Environment } from '../core/environment/atlas.js';
import type { Indices } from '../core/geometry/types.js';
import { along, subtract, type Mat4 } from '../core/math.js';
import type { Dots } from '../core/plot/dots-node.js';
import type { Camera } from '../core/scene/camera.js';
import type { Batch, DrawList, Light } from '../core/scene/draw-list.js';
import type { Device } from './device.js';
import { compile, extend, type DrawCall, type Inputs, type Shader } from './draw-call.js';
import type { Disposable } from './resources.js';
import { variantKey } from './shader.js';
import { isPicturePutOff } from './upload-queue.js';

/** The light from all round, and how light becomes colour. */
export interface Lighting {
  /** The one that the page names. It lights every surface, in place of `ambient`. */
  environment?: Environment;
  /** Without that, whether physical surfaces get the studio, in place of `ambient` and of the first light. */
  usesStudio: boolean;
  zUp?: boolean;
  settings: {
    environment: string | null;
    environmentIntensity: number;
    environmentRotation: number;
    skybox: boolean;
    exposure: number;
    ambientOcclusion: number;
    toneMapping: string;
  };
}

/** Everything that one picture shows. */
export interface View {
  list: DrawList;
  camera: Camera;
  lights: Light[];
  ambient: number;
  lighting: Lighting;
  /** In device pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  /** Where this is one tile of a larger picture. */
  tile?: {
    /** All of the picture, at no more than the device's largest size. */
    whole: View;
    /** Takes the tile's clip space to that of the whole: x and y are scaled, and then moved. */
    scale: number[];
    offset: number[];
  };
  /** Set where the final picture is the mean of several, of which this is one. Without it, the view is a draft. */
  sample?: { index: number; count: number; /** Whose samples are summed together. */ owner: object };
  /** Frames are slow, so a draft may leave out detail. */
  hurried?: boolean;
  /** Tells the page of something that the picture lacks. */
  warn(message: string): void;
}

export interface Stats {
  triangles: number;
  lines: number;
  points: number;
  drawCalls: number;
  /** Names, in the order run. */
  passes: string[];
}

export const noStats = (): Stats => ({ triangles: 0, lines: 0, points: 0, drawCalls: 0, passes: [] });

/** Gives the few triangles, points or dots that a pass can see, or nothing to have all drawn. */
export interface Culler {
  indicesOf(frame: Frame, batch: Batch): Indices | undefined;
  rowsOf(frame: Frame, dots: Dots, placing: Mat4): Indices | undefined;
}

/** What a pass changes in each of its draw calls. */
export interface Overrides {
  /** With the define OUTPUT, its chunks give `mlPrepareOutput` and `mlOutput`, which decide what is written. */
  variant?: Partial<Shader>;
  state?: DrawConfig;
  /** Lines and points are drawn at least this wide, in CSS pixels. */
  minWidth?: number;
  /** The pass sees to the order of depth, so a transparent surface need not draw its back before its front. */
  sortsFragments?: boolean;
  /** Though it has an output of its own, it must draw the very points that the picture does. */
  followsPicture?: boolean;
  /** Set where the pass keeps one pixel, and so need not draw all of a large mesh. */
  culler?: Culler;
}

/** Whether a pass writes something other than the picture's colours. */
export const hasOwnOutput = ({ variant }: Overrides): boolean => !!variant?.defines?.OUTPUT;

/** Whether a pass draws no colours, so that materials need not read their textures or targets. */
export const isDepthOnly = ({ variant }: Overrides): boolean => !!variant?.defines?.DEPTH_ONLY;

let uniformsNow: Inputs;
const sharedUniforms = (): Inputs => uniformsNow;

/** What is drawn with: one view on one device. */
export class Frame {
  readonly stats = noStats();
  readonly uniforms: Inputs;
  /** Those of the pass that is running. */
  overrides: Overrides = {};
  /** The keys of the resources in use. */
  readonly lease = new Set<unknown>();

  constructor(
    readonly device: Device,
    readonly view: View,
  ) {
    const { camera, list, lights } = view;
    this.uniforms = {
      time: list.time,
      mlEye: subtract(camera.eye, list.origin),
      mlWorldEye: camera.eye,
      mlToEye: camera.orthographic ? [...camera.back, 0] : [0, 0, 0, 1],
      mlAmbient: view.ambient,
    };
    lights.forEach(({ position, linearColor, intensity }, index) => {
      this.uniforms[`mlLightPosition[${index}]`] = subtract(position, camera.eye);
      this.uniforms[`mlLightPower[${index}]`] = along([0, 0, 0], linearColor, intensity / (4 * Math.PI));
    });
  }

  /** A GPU object from the cache, kept until this frame is released. */
  use<Value extends Disposable>(key: unknown, create: () => Value): Value {
    return this.device.resources.use(this.lease, key, create);
  }

  /** `states` are nested in order, and must be constants. */
  draw(call: DrawCall, ...states: DrawConfig[]): void {
    if (isPicturePutOff()) return;
    const { device } = this;
    const { variant, state } = this.overrides;
    if (variant) call = extend({ ...call, defines: { ...call.defines } }, variant);
    if (state) states.push(state);
    uniformsNow = this.uniforms;
    const command = this.use(
      variantKey(call),
      () => compile(device.regl, call, sharedUniforms) as DrawCommand & Disposable,
    );
    const nest = (depth: number): void =>
      depth < states.length ? device.within(states[depth], this.view, () => nest(depth + 1)) : command(call);
    nest(0);
    this.stats.drawCalls++;
  }

  release(): void {
    this.device.resources.release(this.lease);
  }
}
