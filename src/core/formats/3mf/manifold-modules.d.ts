declare module 'manifold-3d/manifold.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}
