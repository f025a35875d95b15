import { decodeSrgb, encodeSrgb } from '../../color.js';
import { cached } from '../../formats/model-file.js';
import { idOf } from '../../identity.js';
import type { TextureImage } from '../../scene/material.js';
import { enlarged, plainTypeOf, type ImageTools, type Pixels } from '../glb/images.js';

/**
 * The images of one archive, each once. Each method returns the path of an image. Factors go into the texels, since
 * Quick Look has been known to ignore the `scale` of a texture.
 */
export class Textures {
  readonly #tools: ImageTools;
  readonly #paths = new Map<string, string>();
  readonly #sources = new Map<string, () => Uint8Array | Promise<Uint8Array>>();

  constructor(tools: ImageTools) {
    this.#tools = tools;
  }

  /** A file's own PNG or JPEG goes in as it is. */
  whole(image: TextureImage): string {
    const file = this.#tools.fileOf(image);
    const [type, key] = [plainTypeOf(file), `image ${idOf(image)}`];
    if (!type) return this.made(key, () => this.#tools.read(image));
    return this.#add(key, type === 'image/png' ? 'png' : 'jpg', () => file!.bytes);
  }

  /** With each of `channels`, from 0 to 1, taken to `offset + factor × itself`. */
  scaled(image: TextureImage, channels: number[], factor: number, offset = 0): string {
    if (factor === 1 && !offset) return this.whole(image);
    return this.made(`scaled ${idOf(image)} ${[channels, factor, offset].join()}`, async () => {
      const pixels = await this.#tools.read(image);
      const { data } = pixels;
      for (let at = 0; at < data.length; at += 4)
        for (const channel of channels) data[at + channel] = 255 * offset + factor * data[at + channel];
      return pixels;
    });
  }

  /** An sRGB image, or white, times a linear colour and times a map of opacity. A decal is laid over the colour. */
  tinted(image: TextureImage | undefined, tint: number[], opacity?: TextureImage, isDecal = false): string {
    if (image && !opacity && !isDecal && tint.every((factor) => factor === 1)) return this.whole(image);
    return this.made(`tinted ${[idOf(image), idOf(opacity), tint, isDecal].join()}`, async () => {
      const [colors, mask] = [image && (await this.#tools.read(image)), opacity && (await this.#tools.read(opacity))];
      const longest = (side: 'width' | 'height'): number => Math.max(colors?.[side] ?? 0, mask?.[side] ?? 0);
      const [width, height] = [longest('width'), longest('height')];
      const data = colors ? enlarged(colors, width, height) : new Uint8ClampedArray(width * height * 4).fill(255);
      const cover = mask && enlarged(mask, width, height);
      const linear = Float32Array.from({ length: 256 }, (_, byte) => decodeSrgb(byte / 255));
      const tables = [0, 1, 2].map((channel) => linear.map((value) => 255 * encodeSrgb(value * tint[channel])));
      for (let at = 0; at < data.length; at += 4) {
        const alpha = data[at + 3] / 255;
        for (let channel = 0; channel < 3; channel++) {
          const byte = data[at + channel];
          data[at + channel] = isDecal
            ? 255 * encodeSrgb(linear[byte] * alpha + tint[channel] * (1 - alpha))
            : tables[channel][byte];
        }
        data[at + 3] = (isDecal ? 1 : alpha) * tint[3] * (cover?.[at + (opacity!.transparent ? 3 : 1)] ?? 255);
      }
      return { data, width, height };
    });
  }

  made(key: string, pixels: () => Pixels | Promise<Pixels>): string {
    return this.#add(key, 'png', async () => this.#tools.toPng(await pixels()));
  }

  #add(key: string, ending: string, bytes: () => Uint8Array | Promise<Uint8Array>): string {
    return cached(this.#paths, key, () => {
      const path = `textures/${this.#sources.size}.${ending}`;
      this.#sources.set(path, bytes);
      return path;
    });
  }

  /** One at a time, since their pixels are large. */
  async encode(): Promise<[string, Uint8Array][]> {
    const files: [string, Uint8Array][] = [];
    for (const [path, bytes] of this.#sources) files.push([path, await bytes()]);
    return files;
  }
}
