// The transcoder has no types. These are the parts of it that are used.
declare module 'three/examples/jsm/libs/basis/basis_transcoder.wasm' {
  /** Gzipped by the build. */
  const bytes: Uint8Array;
  export default bytes;
}

declare module 'three/examples/jsm/libs/basis/basis_transcoder.js' {
  type Image = [level: number, layer: number, face: number];
  export interface Ktx2File {
    isValid(): boolean;
    getWidth(): number;
    getHeight(): number;
    getLevels(): number;
    getHasAlpha(): number;
    getImageTranscodedSizeInBytes(...image: [...Image, format: number]): number;
    getDFDFlags(): number;
    getKeyValueSize(key: string): number;
    getKeyValue(key: string, into: Uint8Array): number;
    startTranscoding(): number;
    transcodeImage(
      into: Uint8Array,
      ...rest: [...Image, format: number, alphaOnly: 0, channel0: -1, channel1: -1]
    ): number;
  }
  export interface BasisModule {
    initializeBasis(): void;
    KTX2File: new (bytes: Uint8Array) => Ktx2File;
    transcoder_texture_format: Record<string, { value: number }>;
  }
  export default function createTranscoder(options: {
    wasmBinary: ArrayBuffer;
    print(text: string): void;
    printErr(text: string): void;
  }): Promise<BasisModule>;
}
