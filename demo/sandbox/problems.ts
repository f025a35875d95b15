import { SOURCE_ATTRIBUTE } from '../allow-list.js';
import { isWebAddress, pathOf } from '../file-names.js';
import type { Problem } from '../messages.js';
import { VIEWERS, type Viewer } from '../viewers.js';

const MAX_PER_TAG = 50;
const HOW_TO_ADD = 'Press “Open a model…”, or drop the file on this page.';

/** One of our tags, which knows what is wrong with it at present. */
interface Tag extends Element {
  readonly problems?: (Partial<Problem> & { message: string; tag?: Element })[];
}

export const sourceOf = (element: Element): number => Number(element.getAttribute(SOURCE_ATTRIBUTE) ?? NaN);

/** No server is asked for a file of the reader's own, so the library's words for a missing one would mislead. */
function withAdvice(message: string, url: string | null): string {
  if (!url || isWebAddress(url)) return message;
  if (/^Could not load .* 404\b/.test(message)) return `${pathOf(url)} is not among this scene’s files. ${HOW_TO_ADD}`;
  return /\b404\b|not found/.test(message) ? `${message} ${HOW_TO_ADD}` : message;
}

const problemsIn = (root: Element): Problem[] =>
  [root, ...root.querySelectorAll('*')].flatMap((element: Tag) =>
    (element.problems ?? [])
      .slice(0, MAX_PER_TAG)
      .map(({ severity = 'warning', message, attribute, tag = element }) => ({
        severity,
        message: withAdvice(message, tag.getAttribute(attribute ?? '')),
        attribute,
        source: sourceOf(tag),
      })),
  );

/** Waits until the stage is drawn, and gives what is wrong with it then, errors first. */
export async function findProblems(stage: Element): Promise<Problem[]> {
  const viewers = [...stage.querySelectorAll<Viewer>(VIEWERS)];
  const outcomes = await Promise.allSettled(viewers.map((viewer) => viewer.rendered()));
  const problems = problemsIn(stage);
  outcomes.forEach((outcome, index) => {
    const viewer = viewers[index];
    if (outcome.status === 'fulfilled' || problemsIn(viewer).some(({ severity }) => severity === 'error')) return;
    problems.push({ severity: 'error', message: (outcome.reason as Error).message, source: sourceOf(viewer) });
  });
  return problems.sort((a, b) => a.severity.localeCompare(b.severity));
}

export function onProblemsChange(stage: Element, listener: () => void): void {
  for (const type of ['meshlight-problems', 'error']) stage.addEventListener(type, listener, true);
}

/** Hears the warnings that are no fault of the markup, such as a limit of this device. They belong on no line. */
export function onOtherWarnings(stage: Element, listener: (message: string) => void): void {
  function hear({ target, detail }: CustomEvent<{ message: string; attribute?: string }>): void {
    const viewer = target as Tag;
    if (!viewer.matches(VIEWERS) || detail.attribute || detail.message.startsWith('Still waiting for')) return;
    if (!problemsIn(viewer).some(({ message }) => message.startsWith(detail.message))) listener(detail.message);
  }
  stage.addEventListener('warning', hear as EventListener, true);
}
