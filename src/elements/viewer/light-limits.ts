import type { Light } from '../../core/scene/draw-list.js';
import { LightNode } from '../../core/scene/light-node.js';
import { MAX_SHADOWED_LIGHTS } from '../../core/scene/max-lights.js';
import type { Problem } from '../problems.js';
import type { Stage } from './stage.js';

/** A warning, about the first light that is past the limit, if more of these lights ask for shadows than can have them. */
export function shadowProblems({ contents }: Stage, lights: Light[]): Problem[] {
  if (lights.filter(({ shadows }) => shadows).length <= MAX_SHADOWED_LIGHTS) return [];
  const casting = [...contents].filter(({ node }) => node instanceof LightNode && node.settings.shadows);
  const tag = casting.filter(({ tag }) => !tag.closest('[hidden]'))[MAX_SHADOWED_LIGHTS]?.tag;
  const message = `Only the first ${MAX_SHADOWED_LIGHTS} lights with shadows cast them; the others shine without.`;
  return [{ message, attribute: 'shadows', tag }];
}
