// What only a level surface needs.
export { levelSurface } from '../../../core/volume/level-surface.js';
export { ColorChannel, sourceOf } from '../plots/color-channel.js';
