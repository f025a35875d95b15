import type { DrawCommand, DrawConfig, Regl } from 'regl';
import { oncePer } from '../core/identity.js';
import { Resources } from './resources.js';
import { reglOn } from './webgl2-adapter.js';

/** The canvas shrinks after this many pictures in a row that leave part of it unused. */
const PATIENCE = 8;

/** Called when the context is lost; the next picture makes a new one. */
export const lossWatchers = new Set<() => void>();

let current: Device | undefined;

/** regl's unchecked build says nothing of a program that does not link, and then draws nothing. */
function checkLinks(gl: WebGL2RenderingContext): void {
  gl.linkProgram = (program) => {
    WebGL2RenderingContext.prototype.linkProgram.call(gl, program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return;
    const logs = [
      ...gl.getAttachedShaders(program)!.map((each) => gl.getShaderInfoLog(each)),
      gl.getProgramInfoLog(program),
    ];
    const reason = logs.find(Boolean)?.replaceAll('\0', '').trim().split('\n')[0] ?? 'it gave no reason.';
    gl.deleteProgram(program);
    throw new Error(`This device’s graphics driver rejected a shader: ${reason}`);
  };
}

const ATTRIBUTES: WebGLContextAttributes = { antialias: true, stencil: true };

/** An OffscreenCanvas can hand its picture over, which saves a copy. WebKitGTK has no WebGL on one. */
const makeContext = (): WebGL2RenderingContext | null =>
  (globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext('webgl2', ATTRIBUTES)) ??
  Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('webgl2', ATTRIBUTES);

/** The page's one GL context, on a canvas that is never attached. */
export class Device {
  readonly canvas: OffscreenCanvas | HTMLCanvasElement;
  readonly gl: WebGL2RenderingContext;
  readonly regl: Regl;
  readonly resources = new Resources();
  /** A regl scope for each GL state that a pass names. */
  readonly scope = oncePer((state: DrawConfig): DrawCommand => this.regl(state));
  readonly maxSide: number;
  #spare = { pictures: 0, width: 0, height: 0 };

  constructor() {
    const gl = makeContext();
    if (!gl) throw new Error('This figure needs WebGL 2, which is switched off or not available in this browser.');
    this.gl = gl;
    this.canvas = gl.canvas;
    checkLinks(gl);
    this.regl = reglOn(gl);
    this.maxSide = Math.min(this.regl.limits.maxRenderbufferSize, this.regl.limits.maxTextureSize, 8192);
    this.canvas.addEventListener('webglcontextlost', () => this.#retire(), { once: true });
  }

  /** Throws a readable error where there is no WebGL. */
  static get(): Device {
    if (current?.gl.isContextLost()) current.#retire();
    return (current ??= new Device());
  }

  /** Runs `work` in a GL state. regl would stay in a scope that an error leaves, and spoil every later picture. */
  within(state: DrawConfig, props: object, work: () => void): void {
    let failure: { error: unknown } | undefined;
    this.scope(state)(props, () => {
      try {
        work();
      } catch (error) {
        failure = { error };
      }
    });
    if (failure) throw failure.error;
  }

  /** Makes the canvas at least this large. A picture that fills it need not be copied, so it is kept snug. */
  fit(width: number, height: number): void {
    const { canvas } = this;
    const spare = this.#spare;
    spare.width = Math.max(spare.width, width);
    spare.height = Math.max(spare.height, height);
    const roomy = spare.width < canvas.width || spare.height < canvas.height;
    const outgrown = width > canvas.width || height > canvas.height;
    if (roomy && !outgrown && ++spare.pictures < PATIENCE) return;
    this.#spare = { pictures: 0, width: 0, height: 0 };
    if (outgrown) this.#resize(Math.max(width, canvas.width), Math.max(height, canvas.height));
    else if (roomy) this.#resize(spare.width, spare.height);
  }

  #resize(width: number, height: number): void {
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    this.regl.poll();
  }

  // regl restores handles but not their data, so a lost context is replaced, never waited for.
  #retire(): void {
    if (current !== this) return;
    current = undefined;
    this.resources.abandon();
    for (const watcher of lossWatchers) watcher();
  }
}
