import wasm from 'draco3dgltf/draco_decoder_gltf.wasm';

const bytes: Uint8Array = wasm;

export default bytes;
