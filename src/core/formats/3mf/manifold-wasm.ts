import wasm from 'manifold-3d/manifold.wasm';

const bytes: Uint8Array = wasm;

export default bytes;
