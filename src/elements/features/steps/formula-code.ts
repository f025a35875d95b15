// What steps need of the formula language. It loads only if they hold formulas, variables or TeX.
import type { Cell } from '../../../core/formula/cells.js';
import type { Value } from '../../../core/formula/tree.js';
import type { Entry } from '../../../core/steps/entries.js';
import type { Param } from '../../../core/params/param.js';
import { partsOf } from '../../formulas/attribute.js';
import { Formula } from '../../formulas/formula.js';
import { addOpenFormulas } from '../../formulas/open-formula.js';
import type { Step } from '../../tags/step/steps.js';

export { showRichCopy } from '../../text/rich-copy.js';

export interface FollowedEntry {
  cells: Cell[];
  dispose(): void;
}

/** Works out an entry that holds formulas, now and whenever its variables change. */
export function followEntry(step: Step, entry: Entry, param: Param, take: (value: unknown) => void): FollowedEntry {
  const { spans, combine } = partsOf(param, entry.value);
  const results: (Value | undefined)[] = spans.map(() => undefined);
  const formulas = spans.map(([from, to] = [0, entry.value.length], index) => {
    const span: [number, number] = [entry.valueAt + from, entry.valueAt + to];
    const takeResult = (result: Value): void => {
      results[index] = result;
      take(combine(results));
    };
    return new Formula(step, { attribute: 'set', text: step.values.set!, span, take: takeResult });
  });
  return { cells: formulas.map(({ cell }) => cell), dispose: addOpenFormulas(step, formulas) };
}
