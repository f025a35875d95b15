import { finishOf } from '../assembly/arrangement.js';
import type { AssembledModel } from '../assembly/assembled-model.js';
import type { Mesh } from '../geometry/mesh.js';
import { rangesOf } from '../geometry/placements.js';
import type { IndexRange } from '../geometry/types.js';
import { idOf, oncePer } from '../identity.js';
import { multiply, type Mat4 } from '../math.js';
import type { Coloring } from '../plot/coloring.js';
import type { SurfaceSettings } from '../scene/drawables.js';
import { resolveMaterial } from '../scene/material.js';
import type { ShownModel } from '../scene/placed-model.js';
import type { SurfaceNode } from '../scene/surface-node.js';
import type { ExportedNode, ExportedPart } from './exported.js';

type Surface = SurfaceNode<ShownModel>;

type PartsOf = (mesh: Mesh, settings: SurfaceSettings, ranges?: IndexRange[]) => ExportedPart[];

/** Gives the parts of a mesh, or of some ranges of it. What many nodes share is worked out once. */
function partsMaker(node: Surface): PartsOf {
  const levelsOf = oncePer((mesh: Mesh, coloring: Coloring<Mesh>) => coloring.levelsOf(mesh));
  return (mesh, settings, ranges) => {
    const { data } = mesh;
    const coloring = settings.coloring as Coloring<Mesh> | undefined;
    const colormap = coloring?.stops && { stops: coloring.stops, levels: levelsOf(mesh, coloring) };
    const { streams } = data;
    return (ranges ?? data.parts.map(({ start, count }, part) => ({ part, start, count }))).map(
      ({ part, start, count }) => ({
        primitive: data.parts[part].primitive,
        streams,
        indices: data.indices.subarray(start, start + count),
        material: resolveMaterial(data, data.parts[part], settings, node.images),
        name: data.parts[part].material.name,
        colormap,
        key: [idOf(streams), start, count, idOf(colormap?.levels)].join(),
      }),
    );
  };
}

function modelNodes(node: Surface, shown: ShownModel, placing: Mat4, root?: ExportedNode): ExportedNode[] {
  const { arrangement, motion } = shown as Partial<AssembledModel>;
  const settings = { ...node.settings!, posedMaterials: shown.posedMaterials };
  const model = settings.coloring?.merged && !shown.mergeFault ? shown.frozen.merged() : shown.frozen;
  const { meshes, placements } = model;
  const partsOf = partsMaker(node);
  const nodes: ExportedNode[] = [];
  for (const { name, parent } of model.nodes) nodes.push({ name, parent: nodes[parent!] ?? root, parts: [] });

  const copies: ExportedNode[] = [];
  for (const placement of placements) {
    const style = arrangement?.styles[placement.node];
    if (style?.hidden) continue;
    const mesh = meshes[placement.mesh];
    const placed = {
      matrix: multiply(placing, motion?.of(placement.node, placement.matrix) ?? placement.matrix),
      parts: rangesOf(model.model, placement).flatMap((range) => {
        const finish = style && finishOf(style, mesh.data.parts[range.part]);
        return finish?.hidden ? [] : partsOf(mesh, { ...settings, ...finish?.look }, [range]);
      }),
    };
    const own = nodes[placement.node];
    if (own.matrix) copies.push({ ...placed, name: own.name, parent: own.parent });
    else Object.assign(own, placed);
  }
  // Joints, cameras and hidden parts have nothing to show.
  const wanted = new Set<ExportedNode | undefined>();
  for (const each of [...nodes].reverse()) if (each.matrix ?? wanted.has(each)) wanted.add(each).add(each.parent);
  return [...nodes.filter((each) => wanted.has(each)), ...copies];
}

/** The copies that a repeat makes of a solid. `placing` takes their node's space to that of the file. */
export function exportCopies(node: Surface, placing: Mat4, name: string): ExportedNode[] {
  const { mesh, settings, shape } = node;
  if (!mesh || !settings) return [];
  const partsOf = partsMaker(node);
  return node.copies!.all.map(({ matrix, color = settings.color }) => ({
    name,
    matrix: multiply(placing, multiply(matrix, shape)),
    parts: partsOf(mesh, { ...settings, color }),
  }));
}

/** A shape, a mesh or a model as it is now posed. `placing` takes its vertices to the space of the file. */
export function exportSurface(node: Surface, placing: Mat4, name?: string): ExportedNode[] {
  const { model, mesh, settings } = node;
  if (!settings) return [];
  if (!model) return mesh ? [{ name: name ?? '', matrix: placing, parts: partsMaker(node)(mesh, settings) }] : [];
  if (name === undefined) return modelNodes(node, model, placing);
  const root = { name, parts: [] };
  return [root, ...modelNodes(node, model, placing, root)];
}
