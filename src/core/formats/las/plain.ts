import { counted, type ModelFile } from '../model-file.js';
import type { RawModel } from '../raw-model.js';
import { cutShort, viewOf } from './header.js';
import type { Scan } from './scan.js';

/** Between chances of a preview. */
const BATCH = 100_000;

function joined(pieces: Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

/** Reads uncompressed points piece by piece. It keeps none of their bytes, which are as large as the model. */
export class PlainReader {
  readonly #scan: Scan;
  #length = 0;
  /** The start of a point that the next piece completes. */
  #rest: Uint8Array[] = [];
  readonly #extended: Uint8Array[] = [];

  constructor(scan: Scan) {
    this.#scan = scan;
  }

  take(piece: Uint8Array): void {
    const { header, points } = this.#scan;
    const { start, end, stride, extended } = header;
    const from = (place: number): number => Math.max(0, place - this.#length);
    if (extended.count && from(extended.start) < piece.length)
      this.#extended.push(piece.subarray(from(extended.start)));
    const bytes = joined([...this.#rest, piece.subarray(from(start), from(end))]);
    this.#length += piece.length;
    const count = Math.min(Math.floor(bytes.length / stride), points.missing);
    for (let i = 0; i < count; i += BATCH) this.#scan.add(viewOf(bytes), i * stride, Math.min(BATCH, count - i));
    this.#rest = points.missing ? [bytes.slice(count * stride)] : [];
  }

  finish(file: ModelFile): RawModel {
    const { header, points } = this.#scan;
    if (points.missing) throw cutShort(file, header, points.seen);
    const more = Math.floor((Math.min(this.#length, header.end) - header.start) / header.stride) - header.count;
    if (more) file.warn(`it has room for ${counted(more, 'point')} more than its header states, which are left out`);
    return this.#scan.finish(file, joined(this.#extended));
  }
}
