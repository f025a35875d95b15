import type { Values } from '../../../core/params/param.js';
import type { ParamElement } from '../../param-element.js';
import type { stepParams } from './params.js';

export type Step = ParamElement & { readonly values: Values<typeof stepParams> };

/** The steps in the page. One with `for` stands outside its viewer, which could not find it otherwise. */
export const allSteps = new Set<Step>();

export const viewerOf = (step: Step): Element | null | undefined =>
  step.values.for === null
    ? step.content?.stage?.viewer
    : (step.getRootNode() as Partial<Document>).getElementById?.(step.values.for);

/** In the order of the page. */
export const stepsOf = (viewer: Element): Step[] =>
  [...allSteps]
    .filter((step) => viewerOf(step) === viewer)
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
