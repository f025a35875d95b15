import type { Document, Texture as GltfTexture } from '@gltf-transform/core';
import { decodeSrgb, encodeSrgb } from '../../color.js';
import { cached } from '../../formats/model-file.js';
import type { ImageFile } from '../../geometry/types.js';
import { idOf } from '../../identity.js';
import { clamp } from '../../math.js';
import type { TextureImage } from '../../scene/material.js';

/** RGBA, top row first, not premultiplied. */
export interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

/** What only a browser can do with images. */
export interface ImageTools {
  /** The file that an image was decoded from, where that is still there. */
  fileOf(image: TextureImage): ImageFile | undefined;
  read(image: TextureImage): Promise<Pixels>;
  toPng(pixels: Pixels): Promise<Uint8Array>;
}

/** Where one channel of a new image comes from. Without an image, it is full. */
export interface Channel {
  image?: TextureImage;
  channel: number;
  /** It is multiplied by this. */
  times?: Channel;
  /** It is then taken to `1 − complement × itself`. */
  complement?: number;
}

/** The two that glTF and Quick Look have. */
const SIGNATURES = { 'image/png': [0x89, 0x50, 0x4e, 0x47], 'image/jpeg': [0xff, 0xd8, 0xff] };

/** The media type of a file that is a PNG or a JPEG. */
export const plainTypeOf = (file?: ImageFile): string | undefined =>
  Object.entries(SIGNATURES).find(([, start]) => start.every((byte, at) => file?.bytes[at] === byte))?.[0];

const imagesOf = ({ image, times }: Channel): TextureImage[] => [
  ...(image ? [image] : []),
  ...(times ? imagesOf(times) : []),
];

/** Interpolates each channel by itself, so that alpha takes nothing from the colours. */
export function enlarged(from: Pixels, width: number, height: number): Uint8ClampedArray {
  if (from.width === width && from.height === height) return from.data;
  const neighbours = (length: number, fromLength: number): number[][] =>
    Array.from({ length }, (_, at) => {
      const place = clamp(((at + 0.5) * fromLength) / length - 0.5, 0, fromLength - 1);
      return [Math.floor(place), Math.ceil(place), place % 1];
    });
  const columns = neighbours(width, from.width);
  const data = new Uint8ClampedArray(width * height * 4);
  const read = (x: number, y: number, channel: number): number => from.data[(y * from.width + x) * 4 + channel];
  let at = 0;
  for (const [top, bottom, down] of neighbours(height, from.height)) {
    for (const [left, right, across] of columns) {
      for (let channel = 0; channel < 4; channel++) {
        const above = read(left, top, channel) * (1 - across) + read(right, top, channel) * across;
        const below = read(left, bottom, channel) * (1 - across) + read(right, bottom, channel) * across;
        data[at++] = above * (1 - down) + below * down;
      }
    }
  }
  return data;
}

/** The images of one document, each once. */
export class Images {
  readonly #document: Document;
  readonly #tools: ImageTools;
  readonly #textures = new Map<string, GltfTexture>();
  readonly #toEncode = new Map<GltfTexture, () => Pixels | Promise<Pixels>>();

  constructor(document: Document, tools: ImageTools) {
    [this.#document, this.#tools] = [document, tools];
  }

  /** A file's own PNG or JPEG goes in as it is. */
  whole(image: TextureImage): GltfTexture {
    const file = this.#tools.fileOf(image);
    const type = plainTypeOf(file);
    const key = `image ${idOf(image)}`;
    if (!type) return this.made(key, () => this.#tools.read(image));
    return cached(this.#textures, key, () =>
      this.#document.createTexture(file!.name).setImage(file!.bytes).setMimeType(type),
    );
  }

  /** An image whose red, green, blue and alpha come from others. */
  packed(channels: Channel[]): GltfTexture {
    const key = JSON.stringify(channels, (name, value: object) => (name === 'image' ? idOf(value) : value));
    return this.made(key, async () => {
      const images = [...new Set(channels.flatMap(imagesOf))];
      const longest = (side: 'width' | 'height'): number => Math.max(...images.map(({ image }) => image[side]));
      const [width, height] = [longest('width'), longest('height')];
      const sources = new Map<TextureImage, Uint8ClampedArray>();
      for (const image of images) sources.set(image, enlarged(await this.#tools.read(image), width, height));
      const valueOf = ({ image, channel, times, complement }: Channel, texel: number): number => {
        const value = (image ? sources.get(image)![texel + channel] / 255 : 1) * (times ? valueOf(times, texel) : 1);
        return complement === undefined ? value : 1 - complement * value;
      };
      const data = new Uint8ClampedArray(width * height * 4);
      return { data: data.map((_, at) => 255 * valueOf(channels[at % 4], at - (at % 4))), width, height };
    });
  }

  /** An opaque image of a decal on a linear colour, since glTF can only multiply the two. */
  laidOver(image: TextureImage, under: number[]): GltfTexture {
    return this.made(`decal ${idOf(image)} ${under.join()}`, async () => {
      const pixels = await this.#tools.read(image);
      const { data } = pixels;
      const linear = Float32Array.from({ length: 256 }, (_, byte) => decodeSrgb(byte / 255));
      for (let at = 0; at < data.length; at += 4) {
        const alpha = data[at + 3] / 255;
        for (let channel = 0; channel < 3 && alpha < 1; channel++)
          data[at + channel] = 255 * encodeSrgb(linear[data[at + channel]] * alpha + under[channel] * (1 - alpha));
        data[at + 3] = 255;
      }
      return pixels;
    });
  }

  made(key: string, pixels: () => Pixels | Promise<Pixels>): GltfTexture {
    return cached(this.#textures, key, () => {
      const texture = this.#document.createTexture().setMimeType('image/png');
      this.#toEncode.set(texture, pixels);
      return texture;
    });
  }

  /** One at a time, since their pixels are large. */
  async encode(): Promise<void> {
    for (const [texture, pixels] of this.#toEncode) texture.setImage(await this.#tools.toPng(await pixels()));
  }
}
