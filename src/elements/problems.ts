// What is wrong with each tag at present. The console and the events tell of a problem once; an editor reads it here.
import { emit } from './dom.js';

export interface Problem {
  message: string;
  /** The attribute at fault, if there is one. */
  attribute?: string;
  /** Left out, it is a warning. */
  severity?: 'error' | 'warning';
  /** The tag at fault, where a viewer has found the problem in one of its tags. */
  tag?: Element;
  /** The attribute's text, where any other text ends the problem. */
  text?: string | null;
}

const standing = new WeakMap<EventTarget, Map<unknown, Problem[]>>();

/**
 * Replaces a tag's problems on one topic, and returns those that are new. The topic is any key that belongs to the code
 * which does the checking. That code must also call this with no problems, to withdraw them once they are fixed.
 */
export function setProblems(host: EventTarget, topic: unknown, problems: Problem[]): Problem[] {
  const topics = standing.get(host);
  if (!topics && !problems.length) return problems;
  const before = topics?.get(topic) ?? [];
  if (problems.length) standing.set(host, (topics ?? new Map<unknown, Problem[]>()).set(topic, problems));
  else topics?.delete(topic);
  const added = problems.filter(
    ({ message, tag }) => !before.some((old) => old.message === message && old.tag === tag),
  );
  if (added.length || problems.length !== before.length) emit(host, 'meshlight-problems');
  return added;
}

export const problemsOf = (host: Element): Problem[] =>
  [...(standing.get(host)?.values() ?? [])]
    .flat()
    .filter(({ attribute, text }) => text === undefined || text === host.getAttribute(attribute!));

/** Like `setProblems`, and also writes each new problem to the console. */
export function complainOf(
  host: EventTarget & { complain(message: string): void },
  topic: unknown,
  problems: Problem[],
): Problem[] {
  const added = setProblems(host, topic, problems);
  for (const { message } of added) host.complain(message);
  return added;
}

/** One problem with an attribute, or none if there is no message. */
export const about = (attribute: string, message?: string | false): Problem[] =>
  message ? [{ attribute, message }] : [];
