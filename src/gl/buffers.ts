import type { Buffer, Elements, Regl } from 'regl';
import type { Mesh, MeshArray } from '../core/geometry/mesh.js';
import type { Indices, Stream } from '../core/geometry/types.js';
import type { Frame } from './frame.js';

type Numbers = Stream | Int8Array | Indices;

/** regl knows a typed array by `instanceof`, which one from another window, such as a parent frame, fails. */
function inThisWindow(numbers: Numbers): Numbers {
  const Own = Reflect.get(globalThis, numbers.constructor.name) as Float32ArrayConstructor;
  return new Own(numbers.buffer, numbers.byteOffset, numbers.length);
}

/** What one attempt at a picture may send of large arrays. */
const BYTES_AT_A_TIME = 6 * 2 ** 20;
/** regl's names for the kinds of array. */
const TYPES = { Float32Array: 'float', Uint32Array: 'uint32', Uint16Array: 'uint16', Uint8Array: 'uint8' } as const;

let bytesLeft = Infinity;

class UploadsUnfinished extends Error {}

/** Gives up on a picture whose large buffers take more than one go to fill, and gives nothing. The next call goes on with them. */
export function uploadingInParts<Result>(draw: () => Result): Result | undefined {
  bytesLeft = BYTES_AT_A_TIME;
  try {
    return draw();
  } catch (error) {
    if (error instanceof UploadsUnfinished) return undefined;
    throw error;
  } finally {
    bytesLeft = Infinity;
  }
}

interface Slot {
  handle: Buffer | Elements;
  version: unknown;
  size: number;
  /** The end of its array, until that has been sent too. */
  unsent?: Numbers;
}

function sendMore(slot: Slot): void {
  const unsent = slot.unsent!;
  const part = unsent.subarray(0, Math.min(unsent.length, Math.floor(bytesLeft / unsent.BYTES_PER_ELEMENT)));
  (slot.handle as Buffer).subdata(part as Float32Array, slot.size - unsent.byteLength);
  bytesLeft -= part.byteLength;
  slot.unsent = part.length < unsent.length ? unsent.subarray(part.length) : undefined;
  if (slot.unsent) throw new UploadsUnfinished();
}

/** GPU buffers that come from one source, each filled on first use and again only when its version changes. */
export class Uploads {
  readonly #slots = new Map<string, Slot>();
  readonly #regl: Regl;

  constructor(regl: Regl) {
    this.#regl = regl;
  }

  buffer(name: string, version: unknown, read: () => Numbers): Buffer {
    return this.#upload('buffer', name, version, read) as Buffer;
  }

  elements(name: string, version: unknown, read: () => Indices): Elements {
    return this.#upload('elements', name, version, read);
  }

  destroy(): void {
    for (const { handle } of this.#slots.values()) handle.destroy();
  }

  #upload(kind: 'buffer' | 'elements', name: string, version: unknown, read: () => Numbers): Buffer | Elements {
    const slot = this.#slots.get(name);
    if (slot && slot.version === version) {
      if (slot.unsent) sendMore(slot);
      return slot.handle;
    }
    const data = inThisWindow(read()) as Uint16Array;
    const type = TYPES[data.constructor.name as keyof typeof TYPES];
    if (!slot && type && data.byteLength > bytesLeft + BYTES_AT_A_TIME) {
      const handle = (this.#regl[kind] as Regl['buffer'])({ length: data.byteLength, type });
      this.#slots.set(name, { handle, version, size: data.byteLength, unsent: data });
      throw new UploadsUnfinished();
    }
    const handle = slot?.handle ?? (this.#regl[kind] as Regl['buffer'])(data);
    if (slot?.size === data.byteLength && kind === 'buffer') (handle as Buffer).subdata(data);
    else if (slot) (handle as Buffer)({ data, usage: 'dynamic' });
    this.#slots.set(name, { handle, version, size: data.byteLength });
    return handle;
  }
}

export const uploadsOf = (frame: Frame, source: unknown): Uploads =>
  frame.use(source, () => new Uploads(frame.device.regl));

/** For an attribute that has no buffer. */
export const NO_VALUES = { constant: [0, 0, 0, 1] };

/** Rewrites an array of `width` numbers a vertex on its way to the GPU. */
export type Arrange = (numbers: Stream, width: number) => Numbers;

/** Says where a mesh's streams go, when they do not go to the GPU as they are. */
export interface Layout {
  uploads: Uploads;
  /** Prefixes the buffers' names. */
  name: string;
  version: unknown;
  arrange: Arrange;
  /** Where this is for the starts of lines, the same for their ends. */
  end?: Layout;
}

/** `follows` is the array whose changes reach a stream that code cannot change by itself. */
export function streamAttribute(
  frame: Frame,
  mesh: Mesh,
  name: string,
  layout?: Layout,
  follows = name as MeshArray,
): unknown {
  const numbers = mesh.data.streams[name];
  if (!numbers) return NO_VALUES;
  const size = numbers.length / mesh.vertexCount;
  const version = mesh.versionOf(follows);
  const buffer = layout
    ? layout.uploads.buffer(layout.name + name, `${version} ${String(layout.version)}`, () =>
        layout.arrange(numbers, size),
      )
    : uploadsOf(frame, mesh).buffer(name, version, () => numbers);
  return { buffer, size, normalized: numbers.BYTES_PER_ELEMENT === 1 };
}
