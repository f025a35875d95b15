import { isTableName } from '../../core/formats/formats.js';
import type { Job } from './job.js';
import { model } from './model.js';

/** A table, which is a cloud of points. */
export const cloud: Job = {
  isFor: (tag) => model.isFor(tag) && isTableName(tag.values.src as string),
  load: () => [...model.load(), import('../../gl/passes/eye-dome.js')],
};
