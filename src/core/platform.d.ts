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
