import type { Job } from './job.js';
import { gltf } from './gltf.js';

/** Clips, skins and morph targets. */
export const animation: Job = {
  isFor: ({ values }) => typeof (values.animation ?? values.morph) === 'string',
  load: () => [
    ...gltf.load(),
    import('../../core/formats/gltf/read-rig.js'),
    import('../../core/animation/posed-model.js'),
    import('../../gl/features/pose.js'),
  ],
};
