import { didYouMean, nearest } from '../../core/suggest.js';
import type { Tag } from '../content/content.js';
import { about, type Problem } from '../problems.js';
import { STANDARD_VIEWS } from '../viewer/params.js';

/** The problem with a `view` that names none of the viewer's, once the page has been read. */
export function viewProblems(viewer: Tag, written: string | null): Problem[] {
  const name = written?.trim() ?? '';
  const names = viewer.table.view.offers!(viewer);
  if (!name || names.includes(name) || STANDARD_VIEWS.includes(name.toLowerCase())) return [];
  if (viewer.ownerDocument.readyState === 'loading') return [];
  return about(
    'view',
    `view="${name.slice(0, 80)}" is none of ${names.join(', ')}.${didYouMean(nearest(name, names))}`,
  );
}
