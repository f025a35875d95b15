import type { Field } from './field.js';
import { survey, type Survey } from './survey.js';
import { texelsOf, type Texels } from './texels.js';

/** One frame, ready to be shown. */
export interface Volume {
  field: Field;
  texels: Texels;
  survey: Survey;
}

export function volumeOf(field: Field): Volume {
  const texels = texelsOf(field);
  return { field, texels, survey: survey(field, texels.extremes) };
}
