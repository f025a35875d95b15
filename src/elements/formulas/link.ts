import { loadOnce } from '../../core/identity.js';
import type * as Engine from './engine.js';
import type { FormulaHost } from './host.js';

/** Loaded by the first formula on the page. */
export let formulas: typeof Engine | undefined;
/** Set while that is on its way. It never rejects. */
export let formulasLoading: Promise<void> | undefined;

const waiting = new Set<FormulaHost>();

export const importFormulas = loadOnce(async (): Promise<void> => {
  formulas = await import('./engine.js');
  for (const host of waiting) formulas.touch(host, true);
  waiting.clear();
});

/** Returns a promise while the formulas are on their way. A viewer shows a failure itself, but a page may have none. */
export function loadFormulas(): Promise<void> | undefined {
  if (formulas) return undefined;
  return (formulasLoading ??= importFormulas()
    .catch((error: Error) => console.warn(`meshlight's formulas did not load: ${error.message}`))
    .finally(() => (formulasLoading = undefined)));
}

/** Says that an element's formulas or variable have changed or, with `moved`, that it has come or gone. */
export function touchFormulas(host: FormulaHost, moved = false): void {
  if (formulas) formulas.touch(host, moved);
  else if (host.formulas?.size || host.tag.isConnected) waiting.add(host);
  else waiting.delete(host);
  if (host.formulas?.size) void loadFormulas();
}
