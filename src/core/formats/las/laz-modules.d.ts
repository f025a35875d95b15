// The package's own types need those of Emscripten. These are the parts of it that are used.
declare module 'laz-perf/lib/web/laz-perf.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}

declare module 'laz-perf/lib/web/laz-perf.js' {
  export interface PointDecoder {
    getPoint(address: number): void;
    delete(): void;
  }
  export interface LazPerf {
    LASZip: new () => PointDecoder & { open(address: number, length: number): void };
    ChunkDecoder: new () => PointDecoder & { open(format: number, stride: number, address: number): void };
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(length: number): number;
    _free(address: number): void;
  }
  export default function createLazPerf(options: {
    wasmBinary: Uint8Array;
    printErr(text: string): void;
  }): Promise<LazPerf>;
}
