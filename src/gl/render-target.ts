import type { Framebuffer2D, Renderbuffer, Texture2D } from 'regl';
import type { Device } from './device.js';
import { glFramebuffer, glRenderbuffer } from './webgl2-adapter.js';

/** Each with regl's name for its type, and WebGL's for its internal format. */
const COLOR_FORMATS = {
  rgba8: ['uint8', 'RGBA8'],
  rgba16f: ['half float', 'RGBA16F'],
  rgba32f: ['float', 'RGBA32F'],
} as const;

/** What a target is made of. Every target has depth and stencil. */
export interface TargetFormat {
  /** One for each colour attachment. The default is one of `rgba8`. */
  colors?: (keyof typeof COLOR_FORMATS)[];
  /** Whether passes read its depth as a texture. */
  readableDepth?: boolean;
  filter?: 'nearest' | 'linear';
  /** With more than one, it is drawn multisampled, and resolved before it is read. */
  samples?: number;
}

/** The GPU memory behind a target. */
export class RenderTarget {
  readonly colors: Texture2D[];
  readonly depth?: Texture2D;
  /** What passes draw into. */
  readonly drawn: Framebuffer2D;
  /** What holds the textures. Without multisampling, it is the same. */
  readonly resolved: Framebuffer2D;
  readonly #device: Device;
  readonly size: { width: number; height: number };
  readonly #renderbuffers: Renderbuffer[] = [];

  constructor(device: Device, format: TargetFormat, [width, height]: number[]) {
    const { gl, regl } = (this.#device = device);
    const { colors = ['rgba8'], readableDepth, filter = 'nearest', samples = 1 } = format;
    const size = (this.size = { width, height });
    const hasFloats = colors.some((color) => color !== 'rgba8');
    if (hasFloats && !(gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float'))) {
      throw new Error('This figure needs floating-point render targets, which this device lacks.');
    }
    this.colors = colors.map((color) =>
      regl.texture({ ...size, type: COLOR_FORMATS[color][0], min: filter, mag: filter }),
    );
    if (readableDepth)
      this.depth = regl.texture({ ...size, format: 'depth stencil', type: 'depth stencil' as 'uint32' });
    this.drawn = this.resolved = regl.framebuffer({ ...size, colors: this.colors, depthStencil: this.depth ?? true });
    if (samples === 1) return;
    const multisampled = (internalFormat: number): Renderbuffer => {
      const buffer = regl.renderbuffer(size);
      gl.bindRenderbuffer(gl.RENDERBUFFER, glRenderbuffer(buffer));
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, internalFormat, width, height);
      this.#renderbuffers.push(buffer);
      return buffer;
    };
    this.drawn = regl.framebuffer({
      ...size,
      colors: colors.map((color) => multisampled(gl[COLOR_FORMATS[color][1]])),
      depthStencil: multisampled(gl.DEPTH24_STENCIL8),
    });
  }

  /** Its textures, by the names under which shaders read them. */
  uniforms(name: string): Record<string, Texture2D | undefined> {
    const colors = this.colors.map((texture, index) => [`${name}${index || ''}`, texture] as const);
    return { ...Object.fromEntries(colors), [`${name}Depth`]: this.depth };
  }

  /** Averages the samples into the textures. */
  resolve(): void {
    if (this.drawn === this.resolved) return;
    const { gl, regl } = this.#device;
    const box = [0, 0, this.size.width, this.size.height] as const;
    regl.poll();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, glFramebuffer(this.drawn));
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, glFramebuffer(this.resolved));
    if (this.depth) gl.blitFramebuffer(...box, ...box, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    for (const index of this.colors.keys()) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
      gl.drawBuffers([...Array<number>(index).fill(gl.NONE), gl.COLOR_ATTACHMENT0 + index]);
      gl.blitFramebuffer(...box, ...box, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    regl._refresh();
  }

  destroy(): void {
    for (const part of new Set([this.drawn, this.resolved, ...this.colors, this.depth, ...this.#renderbuffers]))
      part?.destroy();
  }
}
