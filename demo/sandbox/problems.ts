import { SOURCE_ATTRIBUTE } from '../allow-list.js';
import type { Problem } from '../messages.js';
import { VIEWERS, type Viewer } from '../viewers.js';

const MAX_WARNINGS = 50;

export const sourceOf = (element: Element): number => Number(element.getAttribute(SOURCE_ATTRIBUTE) ?? NaN);

/** Starts listening. The result waits until the stage is drawn, and gives what is wrong with it then. */
export function watchProblems(stage: Element): () => Promise<Problem[]> {
  const culprits = new Map<string, Element>();
  stage.addEventListener(
    'error',
    (event) => {
      const { message } = (event as CustomEvent<{ message: string }>).detail;
      const target = event.target as Element;
      // A viewer gets a copy of its tags' errors.
      if (!target.contains(culprits.get(message) ?? null)) culprits.set(message, target);
    },
    true,
  );

  // The library names an unreadable attribute on the console alone, and only once.
  let warnings: string[] = [];
  const warn = console.warn;
  console.warn = (...parts) => {
    warnings = [...new Set([...warnings, String(parts[0])])].slice(-MAX_WARNINGS);
    warn(...parts);
  };
  function stillHolds(warning: string): boolean {
    const [, tag, name, text] = /^<([a-z-]+)> ([a-z-]+)="([^"]+)"/.exec(warning) ?? [];
    return !!tag && [...stage.querySelectorAll(tag)].some((each) => each.getAttribute(name)?.slice(0, 80) === text);
  }

  return async () => {
    const earlier = new Set(warnings);
    const viewers = [...stage.querySelectorAll<Viewer>(VIEWERS)];
    const outcomes = await Promise.allSettled(viewers.map((viewer) => viewer.rendered()));
    const errors = outcomes.flatMap((outcome, index): Problem[] => {
      if (outcome.status === 'fulfilled') return [];
      const { message } = outcome.reason as Error;
      return [{ severity: 'error', message, source: sourceOf(culprits.get(message) ?? viewers[index]) }];
    });
    warnings = warnings.filter((warning) => !earlier.has(warning) || stillHolds(warning));
    return [...errors, ...warnings.map((message): Problem => ({ severity: 'warning', message }))];
  };
}
