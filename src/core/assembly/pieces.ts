import { ALL_EDGES } from '../geometry/feature-edges.js';
import type { Mesh } from '../geometry/mesh.js';
import type { Placement } from '../geometry/placements.js';
import type { ModelMesh, Part } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import { invert, multiply, type Mat4 } from '../math.js';
import { drawablesOf, type Drawable, type MeshContext, type SurfaceSettings } from '../scene/drawables.js';
import { groupPlacements, needsMerging, type ShownModel } from '../scene/placed-model.js';
import type { Piece } from '../scene/surface-node.js';
import { finishOf, type Finish, type Style } from './arrangement.js';
import type { Motion } from './motion.js';
import type { PartTree } from './part-tree.js';
import { SharedMesh, type Run } from './runs.js';

type PlacedPiece = Piece & { placement: Placement };

export const groupsOf = oncePer(({ meshes, placements }: ShownModel) =>
  groupPlacements(
    meshes.map(({ data }) => data),
    placements,
  ),
);

const sharedOf = oncePer(
  (data: ModelMesh, sharers: Placement[], tree: PartTree) => new SharedMesh(data, sharers, tree),
);

/** The form of the model whose meshes are drawn with these settings. */
export const drawnForm = (model: ShownModel, settings: SurfaceSettings): ShownModel =>
  needsMerging(settings) && !model.mergeFault ? model.frozen.merged() : model;

/** A vertex hook's result has been through the node's shape already, and is placed from there. */
export const afterHook = (matrix: Mat4, { hooks }: SurfaceSettings, shape: Mat4): Mat4 =>
  hooks?.vertex ? multiply(multiply(shape, matrix), invert(shape)) : matrix;

function shareOf(drawable: Drawable, { part, start, count }: Run): Drawable[] {
  const whole = drawable.mesh.data.parts[part];
  const { lines, edgeAngle = ALL_EDGES } = drawable;
  if (lines === 'edges' && !drawable.part ? whole.primitive !== 'triangles' : drawable.part !== whole) return [];
  const isEdges = lines === 'edges' || lines === 'wireframe';
  return [{ ...drawable, part: { ...whole, start, count }, key: undefined, ...(isEdges && { edgeAngle }) }];
}

/** Each material of a mesh in its own finish. */
function styledDrawables(mesh: Mesh, style: Style, settings: SurfaceSettings, context: MeshContext): Drawable[] {
  if (!style.finishes) return drawablesOf(mesh, { ...settings, ...style.look }, context);
  const groups = new Map<Finish, Part[]>();
  for (const part of mesh.data.parts) {
    const finish = finishOf(style, part);
    if (!finish.hidden && !groups.get(finish)?.push(part)) groups.set(finish, [part]);
  }
  return [...groups].flatMap(([{ look }, parts], index) => {
    const own = { ...settings, ...look, showNormals: settings.showNormals && !index };
    return drawablesOf(mesh, own, context, parts).flatMap((drawable) => {
      const { lines, key, edgeAngle = ALL_EDGES } = drawable;
      if (lines !== 'edges') return drawable;
      const faces = parts.filter(({ primitive }) => primitive === 'triangles');
      return faces.map((part) => ({ ...drawable, part, edgeAngle, key: `${key} ${part.start}` }));
    });
  });
}

/** What is drawn of a model, each part in its style and its place. No vertex is written for any of it. */
export function arrangedPieces(
  model: ShownModel,
  motion: Motion,
  settings: SurfaceSettings,
  context: MeshContext,
): PlacedPiece[] {
  const { arrangement, explode } = motion;
  const groups = groupsOf(model);
  const pieces: PlacedPiece[] = [];

  function addMesh(mesh: Mesh, placements: Placement[], sharers: Placement[]): void {
    const known = new Map<Style, Drawable[]>();
    const drawablesFor = (style: Style): Drawable[] => {
      if (!known.has(style)) known.set(style, styledDrawables(mesh, style, settings, context));
      return known.get(style)!;
    };
    const add = (drawables: Drawable[], placement: Placement): void => {
      const placed = settings.hooks?.vertex
        ? { ...placement, matrix: afterHook(placement.matrix, settings, context.shape) }
        : placement;
      for (const drawable of model.deformed?.(drawables, placement.node, context.owner) ?? drawables)
        pieces.push({ drawable, placement: placed });
    };
    if (!sharers.length) {
      for (const placement of placements) {
        const style = arrangement.styles[placement.node];
        if (!style.hidden) add(drawablesFor(style), motion.place(placement));
      }
      return;
    }

    const shared = sharedOf(mesh.data, sharers, arrangement.tree);
    const looks = [settings, ...arrangement.rules.map(({ look }) => ({ ...settings, ...look }))];
    const transparent = looks.some((look) =>
      drawablesOf(mesh, look, context).some(({ material, lines }) => material.blended && !lines),
    );
    const alone = new Map<Placement, Placement>();
    for (const run of shared.runsOf(arrangement, !!explode, transparent)) {
      const { placement, isOneNode } = run;
      const fractions = drawablesFor(arrangement.styles[placement.node]).flatMap((drawable) => shareOf(drawable, run));
      if (isOneNode) {
        // One for all the node's materials, by which they are sorted together.
        if (!alone.has(placement)) alone.set(placement, motion.place(placement));
        add(fractions, alone.get(placement)!);
        continue;
      }
      const directions = explode ? { explode: { directions: shared.directions, amount: explode } } : {};
      const matrix = multiply(motion.ofStyle(placement.node), placement.matrix);
      add(
        fractions.map((fraction) => ({ ...fraction, ...directions })),
        { ...placement, matrix },
      );
    }
    // They belong to vertices, and so to no range.
    if (settings.showNormals && !explode && !arrangement.moves) {
      add(
        drawablesOf(mesh, settings, context).filter(({ lines }) => lines === 'normals'),
        placements[0],
      );
    }
  }

  model.meshes.forEach((mesh, index) => addMesh(mesh, groups.placements[index], groups.sharers[index]));
  return pieces;
}
