import type { Placement } from '../../../core/geometry/placements.js';
import { oncePer } from '../../../core/identity.js';
import type { Faces } from '../../../core/measuring/joined.js';
import { survey, SurveyedSurface, type Survey } from '../../../core/measuring/survey.js';
import { runInWorker } from '../../../load/worker-pool.js';

/** Under this many indices, a survey does not hold the page. */
const SMALL = 60_000;

const lastOf = oncePer<Placement, { key?: string; surface?: SurveyedSurface | Promise<void> }>(() => ({}));

/** It is made on first use. For a large part, this gives a promise until a worker has made it. */
export function surfaceOf(placement: Placement, faces: Faces): SurveyedSurface | Promise<void> {
  const last = lastOf(placement);
  const key = faces.runs.map(({ byteOffset }) => byteOffset).join();
  if (last.key === key) return last.surface!;
  last.key = key;
  if (faces.runs.reduce((sum, { length }) => sum + length, 0) < SMALL)
    return (last.surface = new SurveyedSurface(survey(faces)));
  return (last.surface = runInWorker<Survey>({ kind: 'survey', faces }, new AbortController().signal).then((result) => {
    if (last.key === key) last.surface = new SurveyedSurface(result);
  }));
}
