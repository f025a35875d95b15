import type { Vec3 } from '../core/geometry/types.js';
import type { Device } from './device.js';

/** WebGL 2 has at least 32 units, and regl takes its own from the first. */
const LAST_UNIT = 31;
/** Slot 0 is where a new texture is filled, so draws bind theirs from here on. */
export const FIRST_SLOT = 1;

/** One channel of bytes or half floats. regl knows no 3D textures, so this is bound by hand. */
export class Texture3D {
  readonly #gl: WebGL2RenderingContext;
  readonly #texture: WebGLTexture;

  constructor({ gl }: Device, size: Vec3, data: Uint8Array | Uint16Array) {
    this.#gl = gl;
    this.#texture = gl.createTexture();
    this.bind(0);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const [format, type] = data instanceof Uint8Array ? [gl.R8, gl.UNSIGNED_BYTE] : [gl.R16F, gl.HALF_FLOAT];
    gl.texImage3D(gl.TEXTURE_3D, 0, format, ...size, 0, gl.RED, type, data);
    gl.texParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
      gl.texParameteri(gl.TEXTURE_3D, wrap, gl.CLAMP_TO_EDGE);
  }

  /** Binds it for a draw, and returns the value for its sampler. */
  bind(slot: number): number {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + LAST_UNIT - slot);
    gl.bindTexture(gl.TEXTURE_3D, this.#texture);
    return LAST_UNIT - slot;
  }

  destroy(): void {
    this.#gl.deleteTexture(this.#texture);
  }
}
