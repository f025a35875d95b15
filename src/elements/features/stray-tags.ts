import { distance } from '../../core/math.js';
import { LightNode } from '../../core/scene/light-node.js';
import type { Content, Tag } from '../content/content.js';
import type { Problem } from '../problems.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';

/** In radii of the fitted model. */
const FAR = 5;

/** The tags that stand beside a fitted model, so far off that their numbers are most likely the model's own. */
function straysOf(mesh: Content, stage: Stage): Content[] {
  const isPreset = mesh.host === stage.viewer;
  const { centre, radius } = (isPreset ? mesh.node.extent() : { centre: [0, 0, 0] as const, radius: 1 }) ?? {};
  const parent = isPreset ? stage.root : mesh.node;
  return [...stage.contents].filter(({ node, host }) => {
    if (!centre || node.parent !== parent || node === mesh.node || node instanceof LightNode || !host.table.space)
      return false;
    const sphere = node.extent() ?? { centre: node.transform.position, radius: 0 };
    // A floor may well be large, but a line that is so long is not meant to be.
    const reach = distance(sphere.centre, [...centre]) + ('marks' in node ? sphere.radius : 0);
    return !node.transform.hidden && reach > FAR * radius!;
  });
}

/** Warns of tags that were given a model's own coordinates without `space="model"`. */
export function attach({ stage }: { stage: Stage }): Feature {
  let warned: Tag[] = [];
  function warnOf(strays: Tag[]): void {
    const message =
      'lies far outside the model, which is fitted to a radius of 1. If its numbers are the model’s own, add space="model".';
    for (const tag of new Set([...warned, ...strays])) {
      const problems: Problem[] = strays.includes(tag) ? [{ message, attribute: 'space' }] : [];
      stage.loads.setWarnings(tag, 'space', problems);
    }
    warned = strays;
  }
  const update = (): void =>
    warnOf(stage.summarize().fitted.flatMap((mesh) => straysOf(mesh, stage).map(({ tag }) => tag)));
  update();
  return { update, dispose: () => warnOf([]) };
}
