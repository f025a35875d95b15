import { isGltfUrl } from '../../load/open-model.js';
import type { Job } from './job.js';
import { model } from './model.js';
import { physical } from './physical.js';
import { textures } from './textures.js';

/** The page reads a light glTF file itself, and nearly every one has physical materials and textures. */
export const gltf: Job = {
  isFor: ({ values }) => values.src && isGltfUrl(values.src as string),
  load: () => [
    ...model.load(),
    ...physical.load(),
    ...textures.load(),
    import('../../core/formats/read-geometry.js'),
    import('../../core/geometry/flatten.js'),
    import('../../core/formats/gltf/read-gltf.js'),
  ],
};
