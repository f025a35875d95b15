import { WebIO, type GLTF } from '@gltf-transform/core';
import type { Values } from './accessors.js';
import { cached } from './gltf-file.js';

/** The bytes from the first value of an accessor to its last. */
export interface Strided {
  bytes: Uint8Array;
  byteStride: number;
}

/** Accessors that glTF-Transform reads together, since a document of its own for each would cost more than the data. */
export class AccessorBatch {
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly buffers = new Map<ArrayBufferLike, number>();
  /** Starts once the code that is running now, and what is already queued, has added its accessors. */
  private readonly results = Promise.resolve().then(() => this.readAll());
  isOpen = true;

  /** With no `data`, the values are zeros. */
  async read(accessor: GLTF.IAccessor, data: Strided | undefined): Promise<Values> {
    const bufferView = data && this.bufferViews.length;
    if (data) {
      const { buffer: memory, byteOffset, byteLength } = data.bytes;
      const buffer = cached(this.buffers, memory, () => this.buffers.size);
      this.bufferViews.push({ buffer, byteOffset, byteLength, byteStride: data.byteStride });
    }
    const index = this.accessors.push({ ...accessor, bufferView }) - 1;
    return (await this.results)[index];
  }

  private async readAll(): Promise<Values[]> {
    this.isOpen = false;
    const { accessors, bufferViews } = this;
    const memories = [...this.buffers.keys()].map((memory) => new Uint8Array(memory as ArrayBuffer));
    const buffers = memories.map(({ byteLength }, i) => ({ uri: `${i}`, byteLength }));
    const resources = Object.fromEntries(memories.entries());
    const json = { asset: { version: '2.0' }, accessors, bufferViews, buffers };
    const document = await new WebIO().readJSON({ json, resources });
    return document
      .getRoot()
      .listAccessors()
      .map((accessor) => accessor.getArray() as Values);
  }
}
