import type { AssembledModel } from '../../core/assembly/assembled-model.js';
import { isIdentity } from '../../core/geometry/transform.js';
import { metresIn } from '../../core/geometry/units.js';
import type { Content } from '../content/content.js';
import type { MeshContent } from '../tags/mesh/content.js';
import { fitParams, meshParams } from '../tags/mesh/params.js';

/** Tags that add nothing to the model. What a part does to it is asked of the model itself. */
const BESIDE_THE_MODEL = /^scene-(label|light|group|dimension|part|view|var|value|control|step)$/;

/** Parameters that leave the model as its file has it. Any other, also a new one, counts as a change. */
const HARMLESS = new Set([
  'src',
  'position',
  'noShadow',
  'ruler',
  'rulerTool',
  'grid',
  'lineWidth',
  'lineColor',
  'sectionColor',
]);

function isAsInFile({ host: { values }, file, up }: MeshContent): boolean {
  const allowed: Record<string, boolean> = {
    up: up === 'y',
    units: (metresIn(values.units as string) ?? 1) === 1,
    // Scene Viewer plays the first clip by itself.
    animation: !values.animation || values.animation === file!.animations[0]?.name,
  };
  return Object.entries({ ...meshParams, ...fitParams }).every(
    ([name, param]) =>
      HARMLESS.has(name) ||
      (allowed[name] ?? JSON.stringify(values[name] ?? param.default) === JSON.stringify(param.default)),
  );
}

/** The address of a glTF file on a server, while that file alone is shown, unchanged and at its own size. */
export function hostedModel(contents: Iterable<Content>): string | undefined {
  const shown = [...contents].filter(({ tag, node }) => node.isShown() && !BESIDE_THE_MODEL.test(tag.localName));
  if (shown.length !== 1 || !/^(scene-mesh|mesh-viewer)$/.test(shown[0].tag.localName)) return undefined;
  const content = shown[0] as MeshContent;
  const { host, node, file } = content;
  if (!file || !node.model || node.copies || content.showsLocal || content.mesh) return undefined;
  if (content.slots.some(({ pending, error }) => pending || error)) return undefined;
  if (!isAsInFile(content) || (node.model as Partial<AssembledModel>).arrangement?.changesNothing === false)
    return undefined;
  // A group may turn or scale it too.
  if (!isIdentity([...node.worldMatrix(0).slice(0, 12), 0, 0, 0, 1])) return undefined;
  const url = new URL(host.values.src as string, host.bases.src);
  return /^https?:$/.test(url.protocol) && /\.gl(b|tf)$/i.test(url.pathname) ? url.href : undefined;
}
