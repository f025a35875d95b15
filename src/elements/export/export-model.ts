import type { ExportedNode } from '../../core/export/exported.js';
import { exportDots } from '../../core/export/dots.js';
import type { DotsNode } from '../../core/plot/dots-node.js';
import { exportMarks } from '../../core/export/marks.js';
import { exportCopies, exportSurface } from '../../core/export/surfaces.js';
import { isIdentity } from '../../core/geometry/transform.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { metresIn } from '../../core/geometry/units.js';
import { column, identity, invert, multiply, translation, type Mat4 } from '../../core/math.js';
import { evenUnitsOf, Z_UP } from '../../core/scene/fit.js';
import { MarkNode } from '../../core/scene/mark-node.js';
import type { ShownModel } from '../../core/scene/placed-model.js';
import { SurfaceNode } from '../../core/scene/surface-node.js';
import type { Content } from '../content/content.js';
import type { MeshContent } from '../tags/mesh/content.js';
import { finish } from '../viewer/finish.js';
import type { ExportHost } from './host.js';
import { findLosses } from './losses.js';

type Surface = SurfaceNode<ShownModel>;
/** `note` tells the user of anything that had to be changed, and `losses` of what only the writer knows to be left out. */
type Writer = (scene: ExportedNode[][], contents: Content[]) => Written | Promise<Written>;
type Written = { bytes: Uint8Array; note?: string; losses?: string[] };

async function loadGlbWriter(): Promise<Writer> {
  const [{ writeGlb }, { withImageTools }] = await Promise.all([
    import('../../core/export/glb/write-glb.js'),
    import('./image-tools.js'),
  ]);
  return async (scene, contents) => ({
    bytes: await withImageTools(contents, (tools) => writeGlb(scene, metresPerUnit(contents), tools)),
  });
}

async function loadUsdzWriter(): Promise<Writer> {
  const [{ writeUsdz }, { withImageTools }] = await Promise.all([
    import('../../core/export/usdz/write-usdz.js'),
    import('./image-tools.js'),
  ]);
  return (scene, contents) => withImageTools(contents, (tools) => writeUsdz(scene, metresPerUnit(contents), tools));
}

async function loadStlWriter(): Promise<Writer> {
  const { writeStl } = await import('../../core/export/stl.js');
  return (scene) => {
    const { bytes, origin } = writeStl(scene);
    const note =
      origin &&
      'The model was moved to the origin, because the 32-bit numbers of STL would deform it so far out. ' +
        `To put it back, add (${origin.join(', ')}) to every vertex.`;
    return { bytes, note };
  };
}

const FORMATS = {
  glb: { type: 'model/gltf-binary', load: loadGlbWriter },
  stl: { type: 'model/stl', load: loadStlWriter },
  usdz: { type: 'model/vnd.usdz+zip', load: loadUsdzWriter },
};

const isMeshViewer = ({ tag }: Content): boolean => tag.localName === 'mesh-viewer';

/** The length in metres of a mesh tag's unit, where the tag or its file names one. */
const unitOf = ({ host, node }: Content): number | undefined =>
  metresIn(host.values.units as string | undefined) ??
  metresIn((node as Partial<Surface>).model?.model.units ?? (node as { units?: string }).units);

const keepsLengths = ({ host, node }: Content): boolean =>
  !host.values.fit && [0, 1, 2].every((axis) => Math.abs(Math.hypot(...column(node.world, axis)) - 1) < 1e-9);

/** A scene has the unit that its unscaled models agree on. Where no unit is known, the numbers are written as they are. */
function metresPerUnit(contents: Content[]): number {
  const own = contents.find(isMeshViewer);
  const units = new Set((own ? [own] : contents.filter(keepsLengths)).flatMap((content) => unitOf(content) ?? []));
  return units.size === 1 ? [...units][0] : 1;
}

const unfitted = (surface: Surface, origin: Vec3): Mat4 =>
  multiply(evenUnitsOf(surface.model?.model), translation(origin));

/** Takes the world back to the units and axes of a mesh-viewer's model. */
function spaceOf(model?: Surface): Mat4 {
  const origin = (model?.model ?? model?.mesh)?.origin;
  return origin ? multiply(unfitted(model!, origin), invert(model!.shape)) : identity();
}

/** `space` takes the world to the units and axes of the figure, and `turn` takes those to the axes of the file. */
function nodesOf({ host, node }: Content, viewersModel: Surface | undefined, space: Mat4, turn: Mat4): ExportedNode[] {
  const name = host.tag.id || host.tag.localName.replace(/^scene-|-viewer$/, '');
  const placing = multiply(turn, multiply(space, node.world));
  if (node instanceof MarkNode) return exportMarks(node, placing, name);
  if ('dots' in node) return exportDots(node as DotsNode, placing, name);
  if (!(node instanceof SurfaceNode)) return [];
  const surface = node as Surface;
  if (surface.model?.model.splats) return [];
  if (surface.copies) return exportCopies(surface, placing, name);
  if (surface !== viewersModel) return exportSurface(surface, multiply(placing, surface.shape), name);
  // Undoing the fit by its inverse would leave rounding errors on the file's own numbers.
  const origin = isIdentity(node.world) && (surface.model ?? surface.mesh)?.origin;
  return exportSurface(surface, origin ? multiply(turn, unfitted(surface, origin)) : multiply(placing, surface.shape));
}

export async function exportModel(viewer: ExportHost, format: keyof typeof FORMATS): Promise<Blob> {
  if (!Object.hasOwn(FORMATS, format))
    throw new TypeError(`toModel() takes "glb", "stl" or "usdz", and not "${format}".`);
  const write = await FORMATS[format].load();
  await finish(viewer);
  const { stage, painter } = viewer;
  // A file that is missing from a model would go unnoticed until it is printed.
  const [failed] = [...stage.loads.failed].filter(({ param }) => param === 'src');
  if (failed) throw failed.error!;
  stage.listAt(painter.time);
  const contents = [...stage.contents].filter(({ node }) => node.isShown());
  const own = contents.find(isMeshViewer) as MeshContent | undefined;
  const space = spaceOf(own?.node);
  // glTF and Quick Look have y up. STL has no rule, so it keeps the axes of the figure.
  const isZUp = own ? own.up === 'z' : viewer.cameraController.zUp;
  const turn = format !== 'stl' && isZUp ? Z_UP : identity();
  const scene = contents.map((content) => nodesOf(content, own?.node, space, turn));
  const lost = findLosses(format, contents, scene.flat());
  if (lost.includes('Gaussian splats') && !scene.flat().length)
    throw new Error(`A ${format.toUpperCase()} file leaves out Gaussian splats, and the figure shows nothing else.`);
  const { bytes, note, losses: more = [] } = await write(scene, contents);
  const names = [...more, ...lost];
  const losses = names.length ? `The ${format.toUpperCase()} file leaves out: ${names.join('; ')}.` : undefined;
  if (note ?? losses) stage.loads.report('warning', undefined, [note, losses].filter(Boolean).join(' '));
  return new Blob([bytes as BlobPart], { type: FORMATS[format].type });
}
