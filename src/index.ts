export * from './core/index.js';
export * from 'meshlight:define';
export type { MeshlightEventMap, PickResult } from './elements/events.js';
export type { PictureOptions, VideoOptions } from './elements/export/options.js';
export type { ModelAnimation } from './core/scene/loaded-model.js';
export type { Uniforms } from './elements/uniforms.js';
export type { Stats } from './gl/frame.js';
