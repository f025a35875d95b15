import wasm from 'laz-perf/lib/web/laz-perf.wasm';

const bytes: Uint8Array = wasm;

export default bytes;
