import { cached, quotePath } from '../model-file.js';
import type { Lookup } from '../side-files.js';
import { loadDecoder } from './decoders.js';
import type { GltfFile } from './gltf-file.js';
import type { MeshoptView } from './meshopt.js';
import { decodeDataUri, isDataUri, pathOf } from './uris.js';

/** What the geometry of a glTF file may need from outside it. */
export interface GltfSources {
  findBuffer(path: string, uri: string): Promise<Lookup>;
  /** Gives one of the format's assets, such as the Draco decoder's WebAssembly. */
  asset(name: string): Promise<Uint8Array>;
}

/** The bytes of buffer views. A buffer is fetched, and a view unpacked, only when something that is shown needs it. */
export class Buffers {
  readonly #gltf: GltfFile;
  readonly #binary: Uint8Array | undefined;
  readonly #sources: GltfSources;
  readonly #buffers = new Map<number, Promise<Uint8Array>>();
  readonly #views = new Map<number, Promise<Uint8Array>>();
  #meshopt: Promise<typeof import('./meshopt.js')> | undefined;

  constructor(gltf: GltfFile, binary: Uint8Array | undefined, sources: GltfSources) {
    this.#gltf = gltf;
    this.#binary = binary;
    this.#sources = sources;
  }

  /** How many bytes `view` will give, and whether it must unpack them. */
  describe(index: number, from: string): { length: number; isPacked: boolean } {
    const gltf = this.#gltf;
    const place = `bufferViews[${index}]`;
    const packed = this.#packing(index, from);
    const length = packed
      ? gltf.size(packed.count, `${place}.count`) * gltf.size(packed.byteStride, `${place}.byteStride`)
      : gltf.size(gltf.item('bufferViews', index, from).byteLength, `${place}.byteLength`);
    return { length, isPacked: !!packed };
  }

  async view(index: number, from: string): Promise<Uint8Array> {
    const gltf = this.#gltf;
    const packed = this.#packing(index, from);
    return cached(this.#views, index, async () => {
      const place = `bufferViews[${index}]`;
      if (!packed) return this.#range(gltf.item('bufferViews', index, from), place);
      const { length } = this.describe(index, from);
      this.#meshopt ??= loadDecoder(gltf.file, 'meshopt', () => import('./meshopt.js'));
      const [{ unpackView }, bytes] = await Promise.all([this.#meshopt, this.#range(packed, place)]);
      return unpackView(gltf, packed, bytes, length, place);
    });
  }

  #packing(index: number, from: string): MeshoptView | undefined {
    const view = this.#gltf.item('bufferViews', index, from);
    const place = `bufferViews[${index}]`;
    return (
      this.#gltf.extension(view, 'EXT_meshopt_compression', place) ??
      this.#gltf.extension(view, 'KHR_meshopt_compression', place)
    );
  }

  async #range(view: { buffer: number; byteOffset?: number; byteLength: number }, place: string): Promise<Uint8Array> {
    const gltf = this.#gltf;
    const start = gltf.size(view.byteOffset ?? 0, `${place}.byteOffset`);
    const end = start + gltf.size(view.byteLength, `${place}.byteLength`);
    const buffer = gltf.item('buffers', view.buffer, place);
    const uri = gltf.text(buffer.uri, `buffers[${view.buffer}].uri`);
    const bytes = await cached(this.#buffers, view.buffer, () => this.#load(view.buffer, uri));
    if (end <= bytes.length) return bytes.subarray(start, end);
    const name = uri && !isDataUri(uri) ? quotePath(uri) : 'its buffer';
    throw gltf.error(
      `${name} is truncated: it ends at byte ${bytes.length}, and data should run to byte ${end}`,
      place,
    );
  }

  async #load(index: number, uri: string): Promise<Uint8Array> {
    const gltf = this.#gltf;
    const place = `buffers[${index}]`;
    if (!uri) {
      if (this.#binary && index === 0) return this.#binary;
      throw gltf.error('the file is truncated or incomplete: a buffer has no data', place);
    }
    if (isDataUri(uri)) {
      const bytes = decodeDataUri(uri);
      if (!bytes) throw gltf.error('the base64 text of a buffer is damaged', place);
      return bytes;
    }
    const lookup = await this.#sources.findBuffer(pathOf(uri), uri);
    if ('fault' in lookup) throw gltf.error(`it needs ${quotePath(pathOf(uri))}, but ${lookup.fault}`, place);
    return lookup.bytes;
  }
}
