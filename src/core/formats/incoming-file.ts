import { GrowingArray } from './growing-array.js';
import { MAX_FILE_BYTES } from './limits.js';
import { ModelFile } from './model-file.js';
import type { StartOptions } from './raw-model.js';
import type { GeometryOptions } from './read-geometry.js';
import { packingOf, recognize } from './recognize.js';
import { asUtf8 } from './text-encoding.js';

type HeadStart = NonNullable<GeometryOptions['headStart']>;

/**
 * A file that is read while it arrives, where its format allows that. A head start that meets anything unusual is given
 * up, so the result and the messages are always those of the whole file.
 */
export class IncomingFile {
  headStart?: HeadStart;
  readonly #store: GrowingArray<Uint8Array>;

  /** `length` is what its server declares, or 0. */
  private constructor(length: number) {
    this.#store = new GrowingArray(Uint8Array, Math.min(length, MAX_FILE_BYTES));
  }

  /** `head` must be long enough to tell the format by. */
  static async open(name: string, head: Uint8Array, length: number, options: StartOptions): Promise<IncomingFile> {
    const incoming = new IncomingFile(length);
    incoming.headStart = await headStartOn(new ModelFile(name, head), length, options).catch(() => undefined);
    incoming.add(head);
    return incoming;
  }

  get bytes(): Uint8Array {
    return this.#store.view();
  }

  add(piece: Uint8Array): void {
    const reader = this.headStart?.reader;
    reader?.take?.(piece);
    if (reader?.take && this.bytes.length) return;
    const at = this.#store.add(piece.length);
    this.#store.values.set(piece, at);
    try {
      reader?.advance?.(this.bytes);
    } catch {
      this.headStart = undefined;
    }
  }
}

async function headStartOn(head: ModelFile, length: number, options: StartOptions): Promise<HeadStart | undefined> {
  if (packingOf(head.bytes) || asUtf8(head.bytes) !== head.bytes) return undefined;
  const format = recognize(head);
  const reader = await (await format.reader?.())?.start?.(head, length, options);
  return reader && { format, reader };
}
