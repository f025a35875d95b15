// Counts every library's frames in the same way: by the clears that begin its pictures.
const contexts = new Set();
export let clears = 0;

for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  const { clear } = prototype;
  prototype.clear = function (mask) {
    contexts.add(this);
    clears++;
    clear.call(this, mask);
  };
}

/** Returns when the GPU has done all that it was given. */
export function finishDrawing() {
  for (const gl of contexts) {
    if (!gl.getContextAttributes().antialias) throw new Error('A context has no antialiasing.');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
}
