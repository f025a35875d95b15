import { choice } from '../../core/params/kinds.js';
import type { ContentHost } from '../content/content.js';
import { withParams } from '../param-element.js';
import { SceneElement } from '../scene-element.js';

export const spaceParams = {
  space: choice(
    ['parent', 'model'],
    'With model, inside a mesh tag, its numbers are in the model’s own units and axes, however the model is fitted.',
    { changed: ({ content }: ContentHost) => content?.stage?.restructure() },
  ),
};

/** A scene tag that has a place. */
export class SpatialElement extends withParams(SceneElement, spaceParams) {}
