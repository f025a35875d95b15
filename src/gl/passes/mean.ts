// The final picture as the mean of its samples.
import type { DrawConfig } from 'regl';
import { idOf } from '../../core/identity.js';
import mean from '../../shaders/mean.frag.glsl';
import sum from '../../shaders/sum.frag.glsl';
import { PICTURE, type Target } from '../graph.js';
import { RenderTarget } from '../render-target.js';
import { ADD } from '../states.js';
import { SCENE } from '../targets.js';
import { fullScreenPass } from './full-screen-pass.js';

const ADD_EVERYWHERE: DrawConfig = { ...ADD, depth: { enable: false } };

const SUM: Target = {
  name: 'mlSum',
  standsForPicture: true,
  accumulates: ({ sample }) => sample!.index > 0,
  open({ device, lease, view: { sample, width, height } }) {
    const { index, count, owner } = sample!;
    // A finished picture has no more use for the memory, so it does not hold on to it.
    const holder = index < count - 1 ? lease : new Set();
    const create = (): RenderTarget => new RenderTarget(device, { colors: ['rgba8', 'rgba8'] }, [width, height]);
    const memory = device.resources.use(holder, `sum ${idOf(owner)} ${width} ${height}`, create);
    if (holder !== lease) queueMicrotask(() => device.resources.release(holder));
    return memory;
  },
};

/** A module whose refinement takes several samples lists these among its passes. */
export const meanPasses = [
  fullScreenPass({
    name: 'sum',
    target: SUM,
    inputs: [SCENE],
    state: ADD_EVERYWHERE,
    shader: () => ({ chunks: [{ name: 'sum', frag: sum }] }),
  }),
  fullScreenPass({
    name: 'mean',
    target: PICTURE,
    queue: 'resolve',
    inputs: [SUM],
    when: ({ sample }) => sample && sample.count > 1,
    shader: ({ view }) => ({ chunks: [{ name: 'mean', frag: mean }], uniforms: { mlSamples: view.sample!.index + 1 } }),
  }),
];
