// What only a level surface needs.
export { ColorChannel, sourceOf } from '../plots/color-channel.js';
export { LevelSurfaces } from './level-surfaces.js';
