import { quotePath } from '../model-file.js';
import type { SideFiles } from '../side-files.js';
import { loadDecoder } from './decoders.js';
import { cached, extensionOf, type GltfFile } from './gltf-file.js';
import type { MeshoptView } from './meshopt.js';
import { decodeDataUri, isDataUri, pathOf } from './uris.js';

/** The bytes of buffer views. A buffer is fetched, and a view unpacked, only when something that is shown needs it. */
export class Buffers {
  private readonly buffers = new Map<number, Promise<Uint8Array>>();
  private readonly views = new Map<number, Promise<Uint8Array>>();
  private meshopt: Promise<typeof import('./meshopt.js')> | undefined;

  constructor(
    private readonly gltf: GltfFile,
    private readonly binary: Uint8Array | undefined,
    private readonly sideFiles: SideFiles,
  ) {}

  view(index: number, place: string): Promise<Uint8Array> {
    return cached(this.views, index, async () => {
      const view = this.gltf.item('bufferViews', index, place);
      const own = `bufferViews[${index}]`;
      const packed =
        extensionOf<MeshoptView>(view, 'EXT_meshopt_compression') ??
        extensionOf<MeshoptView>(view, 'KHR_meshopt_compression');
      if (!packed) return this.range(view, own);
      this.meshopt ??= loadDecoder(this.gltf.file, 'meshopt', () => import('./meshopt.js'));
      const [{ unpackView }, bytes] = await Promise.all([this.meshopt, this.range(packed, own)]);
      return unpackView(this.gltf, packed, bytes, own);
    });
  }

  private async range(
    view: { buffer: number; byteOffset?: number; byteLength: number },
    place: string,
  ): Promise<Uint8Array> {
    const { gltf } = this;
    const start = gltf.size(view.byteOffset ?? 0, `${place}.byteOffset`);
    const end = start + gltf.size(view.byteLength, `${place}.byteLength`);
    const bytes = await cached(this.buffers, view.buffer, () => this.load(view.buffer, place));
    if (end <= bytes.length) return bytes.subarray(start, end);
    const { uri } = gltf.item('buffers', view.buffer, place);
    const name = uri && !isDataUri(uri) ? quotePath(uri) : 'its buffer';
    throw gltf.error(
      `${name} is truncated: it ends at byte ${bytes.length}, and data should run to byte ${end}`,
      place,
    );
  }

  private async load(index: number, from: string): Promise<Uint8Array> {
    const { gltf } = this;
    const { uri } = gltf.item('buffers', index, from);
    const place = `buffers[${index}]`;
    if (!uri) {
      if (this.binary && index === 0) return this.binary;
      throw gltf.error('the file is truncated or incomplete: a buffer has no data', place);
    }
    if (isDataUri(uri)) {
      const bytes = decodeDataUri(uri);
      if (!bytes) throw gltf.error('the base64 text of a buffer is damaged', place);
      return bytes;
    }
    const lookup = await this.sideFiles.find(pathOf(uri));
    if ('fault' in lookup) throw gltf.error(`it needs ${quotePath(pathOf(uri))}, but ${lookup.fault}`, place);
    return lookup.bytes;
  }
}
