import type { Job } from './job.js';
import { plot } from './plot.js';

/** A sign of equality or inequality, other than that of `z = …`. */
const RELATION = /^(?!\s*z\s*=[^z]*$)[^]*[=<>]/;

/** The surface of an equation, or a solid. */
export const implicit: Job = {
  isFor: ({ localName, values: { of } }) =>
    localName === 'scene-surface' && typeof of === 'string' && RELATION.test(of),
  load: () => [...plot.load(), import('../../core/plot/implicit.js')],
};
