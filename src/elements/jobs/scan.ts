import { formatNamed, FORMATS } from '../../core/formats/formats.js';
import type { Job } from './job.js';
import { colors } from './colors.js';
import { model } from './model.js';

/** A LAS or LAZ file, which is coloured by height unless it turns out to have colours. */
export const scan: Job = {
  isFor: (tag) => model.isFor(tag) && formatNamed(tag.values.src as string) === FORMATS.las,
  load: () => [...colors.load(), import('../../gl/passes/eye-dome.js')],
};
