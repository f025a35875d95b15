import { encode } from 'fast-png';
import type { Pixels } from '../../core/export/glb/images.js';
import { makeCanvas, toPng } from './canvas.js';

// A 2D canvas stores colours multiplied by alpha, so it blackens a texel of alpha 0. An opaque material ignores alpha
// and shows that texel's colour. Images are therefore read through WebGL, and those with alpha are encoded by a library.

/** Reads the texels of decoded images exactly. It has a context of its own, so that the renderer's state is left alone. */
export class TexelReader {
  #gl?: WebGL2RenderingContext | null;

  read(image: ImageBitmap | ImageData | HTMLCanvasElement | HTMLImageElement): Pixels {
    const gl = (this.#gl ??= makeCanvas([1, 1]).getContext('webgl2'));
    if (!gl) throw new Error('The textures could not be read, because the browser gave no WebGL context.');
    const { width, height } = image;
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const bytes = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    if (gl.getError()) throw new Error(`A texture of ${width} × ${height} pixels could not be read.`);
    return { data: new Uint8ClampedArray(bytes.buffer), width, height };
  }

  /** Browsers keep only a few contexts, and would otherwise evict the renderer's in time. */
  close(): void {
    this.#gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

function isOpaque({ data }: Pixels): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] < 255) return false;
  return true;
}

export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
  if (!isOpaque(pixels)) return encode(pixels);
  // The browser's encoder does not block the page.
  const { data, width, height } = pixels;
  const context = makeCanvas([width, height]).getContext('2d', { willReadFrequently: true })!;
  context.putImageData(new ImageData(data as ImageDataArray, width, height), 0, 0);
  return new Uint8Array(await (await toPng(context.canvas)).arrayBuffer());
}
