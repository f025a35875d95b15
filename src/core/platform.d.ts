// The core is checked without the DOM library. These are the globals that pages, workers and Node all have.
declare class TextDecoder {
  constructor(label?: string);
  readonly encoding: string;
  decode(bytes?: Uint8Array, options?: { stream: boolean }): string;
}
declare function queueMicrotask(task: () => void): void;
declare const performance: { now(): number };
declare class TextEncoder {
  encode(text: string): Uint8Array;
}
declare class ReadableStream<Chunk> {
  constructor(source: { pull(controller: { enqueue(chunk: Chunk): void; close(): void }): void });
  pipeThrough(transform: DecompressionStream): ReadableStream<Uint8Array>;
  pipeTo(destination: WritableStream<Chunk>): Promise<void>;
}
declare class WritableStream<Chunk = unknown> {
  constructor(sink?: { write(chunk: Chunk): void });
}
declare class DecompressionStream {
  constructor(format: 'gzip' | 'deflate');
}
