import { Arrangement, type Rule } from '../../../core/assembly/arrangement.js';
import { AssembledModel } from '../../../core/assembly/assembled-model.js';
import { oncePer } from '../../../core/identity.js';
import type { SceneNode } from '../../../core/scene/node.js';
import { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content } from '../../content/content.js';
import type { PartNode } from '../../tags/parts/part-content.js';

/** The same arrangement, with all hidden that a rule does not match. */
function isolate({ tree, rules, styles }: Arrangement, { nodes: matches, materials }: Rule): Arrangement {
  const roots = [...styles.keys()].filter((node) => tree.model.nodes[node].parent === undefined);
  const hidden = matches.flatMap((match) => tree.familyOf(match)).filter((node) => styles[node].hidden);
  return new Arrangement(tree, [
    ...rules,
    { nodes: roots, hidden: true },
    { nodes: matches, materials, hidden: false },
    { nodes: hidden, hidden: true },
  ]);
}

/** A new arrangement would have its vertices uploaded for each picture. */
const lastIsolated = oncePer<Content, { of?: Arrangement; arrangement?: Arrangement }>(() => ({}));

/** The node that draws what a tag stands for. A `<scene-part>` draws nothing itself, so it gets a stand-in. */
export function subjectOf(content: Content): SceneNode {
  const { assembly, rule } = content.node as Partial<PartNode>;
  const whole = assembly?.model;
  if (!whole) return content.node;
  const last = lastIsolated(content);
  if (last.of !== whole.arrangement) {
    last.of = whole.arrangement;
    last.arrangement = isolate(whole.arrangement, rule ?? { nodes: [] });
  }
  const model = new AssembledModel(whole.base, last.arrangement!, whole.motion.explode, whole);
  const { settings, shape, images, parent, transform } = assembly.content.node;
  return Object.assign(new SurfaceNode(), { model, settings, shape, images, parent, transform });
}
