import type { DrawConfig } from 'regl';
import type { Props } from './program.js';

const fromProps =
  (name: string) =>
  (_: unknown, props: Props): unknown =>
    props[name];

// Colours are premultiplied, as the page expects them.
export const BLEND: DrawConfig = { blend: { enable: true, func: { src: 'one', dst: 'one minus src alpha' } } };
export const ADD: DrawConfig = { blend: { enable: true, func: { src: 'one', dst: 'one' } } };
export const KEEP_DEPTH: DrawConfig = { depth: { mask: false, func: 'lequal' } };
export const CULL_BACK: DrawConfig = { cull: { enable: true, face: 'back' } };
export const CULL_FRONT: DrawConfig = { cull: { enable: true, face: 'front' } };
export const STEP_BACK = { polygonOffset: { enable: true, offset: fromProps('stepBack') } } as object as DrawConfig;
export const TARGET = { viewport: fromProps('viewport'), framebuffer: fromProps('framebuffer') } as DrawConfig;
