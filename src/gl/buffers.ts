import type { Buffer, Elements, Regl } from 'regl';
import type { Mesh, MeshArray } from '../core/geometry/mesh.js';
import type { Indices, Stream } from '../core/geometry/types.js';
import type { Frame } from './frame.js';
import { maySend, sendLater, type SendPart } from './upload-queue.js';

type Numbers = Stream | Int8Array | Indices;
type Kind = 'buffer' | 'elements';

/** regl knows a typed array by `instanceof`, which one from another window, such as a parent frame, fails. */
function inThisWindow(numbers: Numbers): Numbers {
  const Own = Reflect.get(globalThis, numbers.constructor.name) as Float32ArrayConstructor;
  return new Own(numbers.buffer, numbers.byteOffset, numbers.length);
}

/** A smaller array is sent at once, whatever else has been. */
const PART_BYTES = 2 ** 20;
/** regl's names for the kinds of array. */
const TYPES = { Float32Array: 'float', Uint32Array: 'uint32', Uint16Array: 'uint16', Uint8Array: 'uint8' } as const;

/** Numbers that are made as they are sent, so that they need never be in memory all at once. */
export interface Streamed {
  type: (typeof TYPES)[keyof typeof TYPES];
  byteLength: number;
  parts: Iterator<Numbers>;
}

function* partsOf(numbers: Numbers): Generator<Numbers> {
  const step = PART_BYTES / numbers.BYTES_PER_ELEMENT;
  for (let at = 0; at < numbers.length; at += step) yield numbers.subarray(at, at + step);
}

interface Slot {
  handle: Buffer | Elements;
  version: unknown;
  size: number;
  /** Until all has been sent. */
  unsent?: { bytes: number; send: SendPart };
}

function sendRest({ unsent }: Slot): void {
  const { bytes, send } = unsent!;
  if (bytes > PART_BYTES && !maySend(bytes)) sendLater(send);
  else while (send());
}

/** GPU buffers that come from one source, each filled on first use and again only when its version changes. */
export class Uploads {
  readonly #slots = new Map<string, Slot>();
  readonly #regl: Regl;

  constructor(regl: Regl) {
    this.#regl = regl;
  }

  buffer(name: string, version: unknown, read: () => Numbers | Streamed): Buffer {
    return this.#upload('buffer', name, version, read) as Buffer;
  }

  elements(name: string, version: unknown, read: () => Indices): Elements {
    return this.#upload('elements', name, version, read);
  }

  destroy(): void {
    for (const slot of this.#slots.values()) {
      slot.unsent = undefined;
      slot.handle.destroy();
    }
  }

  #upload(kind: Kind, name: string, version: unknown, read: () => Numbers | Streamed): Buffer | Elements {
    const slot = this.#slots.get(name);
    if (slot && slot.version === version) {
      if (slot.unsent) sendRest(slot);
      return slot.handle;
    }
    if (slot) slot.unsent = undefined;
    const given = read();
    if ('parts' in given) return this.#stream(kind, name, version, given);
    const data = inThisWindow(given) as Uint16Array;
    const { byteLength } = data;
    const type = TYPES[data.constructor.name as keyof typeof TYPES];
    const fits = slot?.size === byteLength;
    if (!fits && type && byteLength > PART_BYTES && !maySend(byteLength))
      return this.#stream(kind, name, version, { type, byteLength, parts: partsOf(data) });
    const handle = slot?.handle ?? (this.#regl[kind] as Regl['buffer'])(data);
    if (fits && kind === 'buffer') (handle as Buffer).subdata(data);
    else if (slot) (handle as Buffer)({ data, usage: 'dynamic' });
    this.#slots.set(name, { handle, version, size: byteLength });
    return handle;
  }

  #stream(kind: Kind, name: string, version: unknown, { type, byteLength, parts }: Streamed): Buffer | Elements {
    const old = this.#slots.get(name);
    let handle = old?.handle;
    if (old?.size !== byteLength) {
      handle?.destroy();
      handle = (this.#regl[kind] as Regl['buffer'])({ length: byteLength, type });
    }
    const slot: Slot = { handle: handle!, version, size: byteLength };
    const send = (): number => {
      if (!slot.unsent?.bytes) return 0;
      const part = parts.next().value as Float32Array;
      (slot.handle as Buffer).subdata(part, byteLength - slot.unsent.bytes);
      slot.unsent.bytes -= part.byteLength;
      if (!slot.unsent.bytes) slot.unsent = undefined;
      return part.byteLength;
    };
    slot.unsent = { bytes: byteLength, send };
    this.#slots.set(name, slot);
    sendRest(slot);
    return slot.handle;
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
