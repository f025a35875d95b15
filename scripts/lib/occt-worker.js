/**
 * Answers src/load/step/tessellate.ts, with null for a failure. Its text is copied into the worker's file, after
 * the script of occt-import-js, whose function `create` is.
 */
export function serveKernel(worker, create) {
  let kernel;

  async function start(module) {
    kernel = await new Promise((resolve, reject) => {
      const instantiateWasm = (imports, receive) => (
        WebAssembly.instantiate(module, imports).then(receive, reject),
        {}
      );
      create({ instantiateWasm, print() {}, printErr() {} }).then(resolve, reject);
    });
    worker.postMessage('ready');
  }

  function read(bytes, settings) {
    const { success, root, meshes } = kernel.ReadStepFile(bytes, settings);
    if (!success)
      return worker.postMessage({ failure: 'it is damaged, or has no solids or surfaces that can be read' });
    const solids = meshes.map(({ name, color, attributes, index, brep_faces: faces }) => ({
      name,
      color,
      faces,
      positions: new Float64Array(attributes.position.array),
      normals: new Float32Array(attributes.normal?.array ?? []),
      indices: new Uint32Array(index.array),
    }));
    const arrays = solids.flatMap(({ positions, normals, indices }) => [positions, normals, indices]);
    worker.postMessage({ root, solids }, { transfer: arrays.map(({ buffer }) => buffer) });
  }

  worker.onmessage = async ({ data }) => {
    try {
      await (data.module ? start(data.module) : read(data.bytes, data.settings));
    } catch {
      worker.postMessage(null);
    }
  };
}
