import type { Model } from '../core/geometry/types.js';
import { oncePer } from '../core/identity.js';
import { SplatModel } from '../core/splats/splat-model.js';
import { runInWorker } from './worker-pool.js';

/** All tags that show a capture share the result. */
export const prepareSplats = oncePer((model: Model): SplatModel => {
  // A copy of the positions moves to a worker and back with each sort, which costs the page nothing.
  let spare: Float32Array | undefined;
  return new SplatModel(model, async (towards) => {
    const positions = spare ?? model.meshes[0].streams.positions.slice();
    spare = undefined;
    const sorted = await runInWorker<{ order: Uint32Array; positions: Float32Array }>(
      { kind: 'sort', positions, towards },
      new AbortController().signal,
    );
    spare = sorted.positions;
    return sorted.order;
  });
});
