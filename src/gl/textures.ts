import type { Texture2D, Texture2DOptions } from 'regl';
import { oncePer } from '../core/identity.js';
import {
  isCompressed,
  type BlockFormat,
  type CompressedImage,
  type Texture,
  type TextureImage,
} from '../core/scene/material.js';
import type { Device } from './device.js';
import type { Frame } from './frame.js';
import { glTexture } from './webgl2-adapter.js';

/** The best first. A desktop driver may offer ASTC and ETC only by unpacking them, so BC7 leads. */
const BLOCK_FORMATS: Record<BlockFormat, { extensions: string[]; linear: number; srgb: number }> = {
  bc7: { extensions: ['EXT_texture_compression_bptc'], linear: 0x8e8c, srgb: 0x8e8d },
  astc: { extensions: ['WEBGL_compressed_texture_astc'], linear: 0x93b0, srgb: 0x93d0 },
  etc2: { extensions: ['WEBGL_compressed_texture_etc'], linear: 0x9278, srgb: 0x9279 },
  bc3: {
    extensions: ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'],
    linear: 0x83f3,
    srgb: 0x8c4f,
  },
};

/** The best compressed format that the device has. Asking also switches it on. */
export const blockFormatOf = ({ gl }: Device): BlockFormat | undefined =>
  (Object.keys(BLOCK_FORMATS) as BlockFormat[]).find((format) =>
    BLOCK_FORMATS[format].extensions.every((name) => gl.getExtension(name)),
  );

/** One red pixel of alpha 0. */
const CLEAR_RED_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4AWP4z8DAAAAEAQEAtXZJLAAAAABJRU5ErkJggg==';

/** WebKit's bitmaps are premultiplied whatever is asked, which loses the colour that an opaque material would show. */
export async function bitmapsKeepColor(device: Device): Promise<boolean> {
  const clearRed = new Blob([Uint8Array.from(atob(CLEAR_RED_PNG), (letter) => letter.charCodeAt(0))]);
  const color = device.regl.texture({
    data: await createImageBitmap(clearRed, { premultiplyAlpha: 'none' }),
  } as object);
  const framebuffer = device.regl.framebuffer({ color, depthStencil: false });
  const [red] = device.regl.read({ framebuffer, width: 1, height: 1 });
  for (const part of [framebuffer, color]) part.destroy();
  return red === 255;
}

/** regl knows none of these formats, so it makes the sampler, and WebGL is given the blocks directly. */
function compressedTexture(
  device: Device,
  image: CompressedImage,
  isSrgb: boolean,
  sampler: Texture2DOptions,
): Texture2D {
  const { gl, regl } = device;
  const { width, height, levels } = image;
  blockFormatOf(device);
  const format = BLOCK_FORMATS[image.format][isSrgb ? 'srgb' : 'linear'];
  const texture = regl.texture({ ...sampler, width: 1, height: 1, mipmap: false });
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  gl.bindTexture(gl.TEXTURE_2D, glTexture(texture));
  gl.texStorage2D(gl.TEXTURE_2D, levels.length, format, width, height);
  levels.forEach((blocks, level) =>
    gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, width >> level || 1, height >> level || 1, format, blocks),
  );
  gl.bindTexture(gl.TEXTURE_2D, bound);
  return texture;
}

/** For each image, a key in the cache for each way of sampling it. */
const cacheKeys = oncePer<TextureImage, Record<string, object>>(() => ({}));

/** With `isSrgb`, the sampler turns the texels into linear light before it filters them. */
export function gpuTexture(frame: Frame, texture: Texture, isSrgb = false): Texture2D {
  const { wrap, magFilter: mag = 'linear', minFilter: min = 'linear mipmap linear' } = texture;
  const { device } = frame;
  const { image } = texture.image;
  const key = (cacheKeys(texture.image)[[wrap, mag, min, isSrgb].join()] ??= {});
  return frame.use(key, () => {
    // Anisotropic filtering smooths, whatever the filters say.
    const isSmooth = mag === 'linear' && min.startsWith('linear mipmap');
    const anisotropic = isSmooth ? Math.min(4, device.regl.limits.maxAnisotropic) : 1;
    const sampler = { wrapS: wrap[0], wrapT: wrap[1], mag, min, anisotropic };
    if (isCompressed(image)) return compressedTexture(device, image, isSrgb, sampler);
    const { width, height } = image;
    const data = image instanceof ImageData ? new Uint8Array(image.data.buffer) : (image as ImageBitmap);
    return device.regl.texture({ ...sampler, width, height, data, format: isSrgb ? 'srgba' : 'rgba' } as object);
  });
}
