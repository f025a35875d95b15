import createLazPerf, { type LazPerf, type PointDecoder } from 'laz-perf/lib/web/laz-perf.js';
import { loadDecoder } from '../gltf/decoders.js';
import type { ModelFile } from '../model-file.js';
import type { Chunk } from './chunks.js';
import type { Scan } from './scan.js';

const BATCH_BYTES = 2 ** 18;

/** Runs laz-perf for one file: its memory never shrinks, and damaged data can leave it unusable. */
export class Decoder {
  readonly #laz: LazPerf;
  readonly #scan: Scan;
  readonly #batch: number;

  private constructor(laz: LazPerf, scan: Scan) {
    [this.#laz, this.#scan, this.#batch] = [laz, scan, laz._malloc(BATCH_BYTES)];
  }

  static async start(file: ModelFile, scan: Scan, asset: (name: string) => Promise<Uint8Array>): Promise<Decoder> {
    // What it would print is also what it throws.
    const create = async (): Promise<LazPerf> => createLazPerf({ wasmBinary: await asset('laz'), printErr() {} });
    return new Decoder(await loadDecoder(file, 'LASzip', create), scan);
  }

  readChunk({ pieces, format, stride, count }: Chunk): void {
    const decoder = new this.#laz.ChunkDecoder();
    const address = this.#copy(pieces);
    decoder.open(format, stride, address);
    this.#read(decoder, count, stride);
    this.#laz._free(address);
  }

  readFile(bytes: Uint8Array): void {
    const decoder = new this.#laz.LASZip();
    decoder.open(this.#copy([bytes]), bytes.length);
    this.#read(decoder, this.#scan.header.count, this.#scan.header.stride);
  }

  #copy(pieces: Uint8Array[]): number {
    const address = this.#laz._malloc(pieces.reduce((sum, { length }) => sum + length, 0));
    pieces.reduce((at, piece) => (this.#laz.HEAPU8.set(piece, at), at + piece.length), address);
    return address;
  }

  #read(decoder: PointDecoder, count: number, stride: number): void {
    const batch = this.#batch;
    for (let left = count; left > 0;) {
      const some = Math.min(left, Math.floor(BATCH_BYTES / stride));
      for (let i = 0; i < some; i++) decoder.getPoint(batch + i * stride);
      this.#scan.add(new DataView(this.#laz.HEAPU8.buffer), batch, some, stride);
      left -= some;
    }
    decoder.delete();
  }
}
