import type { ExportedNode, ExportedPart } from '../../core/export/exported.js';
import type { Model } from '../../core/geometry/types.js';
import type { AxesNode } from '../../core/plot/axes-node.js';
import { isCut } from '../../core/scene/drawables.js';
import type { LoadedModel } from '../../core/scene/loaded-model.js';
import { MarkNode } from '../../core/scene/mark-node.js';
import type { ShownModel } from '../../core/scene/placed-model.js';
import { SurfaceNode } from '../../core/scene/surface-node.js';
import type { Content } from '../content/content.js';

const isTag = ({ tag }: Content, pattern: RegExp): boolean => pattern.test(tag.localName);
const settingsOf = ({ node }: Content): SurfaceNode['settings'] => (node as Partial<SurfaceNode>).settings;
const fileOf = (content: Content): Model | undefined => (content as { file?: LoadedModel }).file?.source;

/** What a tag may show that no format is written with. */
const NEVER_KEPT: Record<string, (content: Content) => unknown> = {
  particles: (content) => isTag(content, /particle/),
  'volumes (only mode="surface" is written)': ({ node }) => 'look' in node && node.look,
  'Gaussian splats': (content) => fileOf(content)?.splats,
  'axes and grids': (content) => isTag(content, /axes|grid/) || content.host.values.grid,
  labels: (content) => isTag(content, /label/) || (content.node instanceof MarkNode && content.host.values.label),
  dimensions: (content) => isTag(content, /dimension/),
  legends: ({ colors }) => colors?.hasLegend || Array.isArray(colors?.coloring?.kind),
  'level lines': ({ colors }) => colors?.coloring?.contourStep,
  lights: (content) => isTag(content, /light/) || fileOf(content)?.nodes.some(({ light }) => light),
  'animation clips (the present pose is written)': (content) => fileOf(content)?.rig?.clips.length,
  skins: (content) => fileOf(content)?.rig?.deformers.some(({ skin }) => skin),
  'morph targets': (content) => fileOf(content)?.rig?.deformers.some(({ targets }) => targets.length),
  'the material variants that are not shown': (content) => fileOf(content)?.variants?.length,
  'edge lines': (content) => settingsOf(content)?.edges || settingsOf(content)?.showNormals,
  'wireframes (their faces are written)': (content) => settingsOf(content)?.wireframe,
  'shaders (their surfaces are written as they are without them)': (content) =>
    settingsOf(content)?.hooks ?? /normals|uv/.test(settingsOf(content)?.shading ?? ''),
  'the clipping by the axes (surfaces are written whole)': ({ node }) => (node as Partial<AxesNode>).hasCutSurfaces,
  'the section (the model is written whole)': (content) => isCut(settingsOf(content) ?? {}),
};

const hasColors = ({ material, colormap }: ExportedPart): unknown => material.vertexColors || colormap || material.maps;

/** Whether the page or a file gives a surface its colour. */
const isPainted = ({ host, node }: Content): unknown =>
  (node instanceof SurfaceNode || host.tag.localName === 'scene-part') &&
  (host.values.color ?? (node as Partial<SurfaceNode<ShownModel>>).model?.model.materials.some(({ color }) => color));

/** Names all that is shown and that the file lacks. */
export function findLosses(format: 'glb' | 'stl' | 'usdz', contents: Content[], nodes: ExportedNode[]): string[] {
  const parts = nodes.flatMap((node) => node.parts);
  const faces = parts.filter(({ primitive }) => primitive === 'triangles');
  const lost =
    format === 'stl'
      ? {
          'colours and textures': faces.some(hasColors) || contents.some(isPainted),
          'lines and points': faces.length < parts.length,
        }
      : {
          'decals over vertex colours': faces.some(({ material }) => material.decal && material.vertexColors),
          'arrowheads, dashes and the widths of lines and points': contents.some(
            ({ node }) => node instanceof MarkNode || 'dots' in node,
          ),
        };
  return [
    ...Object.entries(lost).flatMap(([name, isLost]) => (isLost ? name : [])),
    ...Object.keys(NEVER_KEPT).filter((name) => contents.some(NEVER_KEPT[name])),
  ];
}
