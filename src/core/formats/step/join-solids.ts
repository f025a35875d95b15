import { findFaceBorders } from '../../geometry/feature-edges.js';
import { createNode } from '../../geometry/model.js';
import type { FileMaterial, ModelNode, Part, Vec3 } from '../../geometry/types.js';
import { weldByPosition } from '../../geometry/weld.js';
import { linearToSrgb } from '../colors.js';
import { MAX_INDICES, TOO_MANY_TRIANGLES } from '../limits.js';
import { cached, type ModelFile } from '../model-file.js';
import type { RawMesh } from '../raw-model.js';
import type { Solid, SolidNode } from './solids.js';

/** What OpenCASCADE calls a shape that the file does not name. */
const PLACEHOLDER = /^(SOLID|COMPSOLID|COMPOUND|SHELL|FACE|NONE)?$/;

/** Without the branches that hold only curves. An unnamed shape belongs to the part that holds it. */
function tidied({ name, meshes, children }: SolidNode): SolidNode {
  const filled = children.map(tidied).filter((child) => child.meshes.length || child.children.length);
  const isUnnamed = (child: SolidNode): boolean => PLACEHOLDER.test(child.name) && !child.children.length;
  return {
    name,
    meshes: [...meshes, ...filled.filter(isUnnamed).flatMap((child) => child.meshes)],
    children: filled.filter((child) => !isUnnamed(child)),
  };
}

/** The tree of parts, and for each solid the node that shows it. */
function treeOf(root: SolidNode, solids: Solid[]): { nodes: ModelNode[]; owners: ModelNode[] } {
  const nodes: ModelNode[] = [];
  const owners: ModelNode[] = [];
  const add = (name: string, parent?: number): number =>
    nodes.push(createNode({ name, ...(parent !== undefined && { parent }) })) - 1;
  function visit({ name, meshes, children }: SolidNode, parent?: number): void {
    const node = add(name, parent);
    meshes.forEach((solid, at) => {
      const own = solids[solid].name.replace(PLACEHOLDER, '') || `${name} ${at + 1}`.trim();
      owners[solid] = nodes[meshes.length > 1 ? add(own, node) : node];
    });
    for (const child of children) visit(child, node);
  }
  for (const child of root.children.map(tidied)) if (child.meshes.length || child.children.length) visit(child);
  return { nodes, owners };
}

const materialOf = (color?: Vec3): FileMaterial => (color ? { color: color.map(linearToSrgb) as Vec3 } : {});

/** All solids as one mesh with a part for each colour, in a unit of so many millimetres. */
export function joinSolids(file: ModelFile, root: SolidNode, solids: Solid[], millimetres: number): RawMesh {
  const total = (name: 'positions' | 'indices'): number => solids.reduce((sum, solid) => sum + solid[name].length, 0);
  if (total('indices') > MAX_INDICES) throw file.error(TOO_MANY_TRIANGLES);
  const positions = new Float64Array(total('positions'));
  const normals = new Float32Array(positions.length);
  // Solids that touch stay apart, so that each has its own borders.
  const places = new Uint32Array(positions.length / 3);
  const byColor = new Map<string, { color?: Vec3; faces: { solid: number; offset: number; own: Uint32Array }[] }>();
  let vertexCount = 0;
  solids.forEach((each, solid) => {
    const offset = vertexCount;
    vertexCount += each.positions.length / 3;
    each.positions.forEach((value, at) => (positions[offset * 3 + at] = value / millimetres));
    normals.set(each.normals, offset * 3);
    const middle = each.positions.slice(0, 3);
    weldByPosition(Float32Array.from(each.positions, (value, at) => value - middle[at % 3])).forEach(
      (place, at) => (places[offset + at] = offset + place),
    );
    for (const face of each.faces) {
      const color = face.color ?? each.color;
      const own = each.indices.subarray(face.first * 3, face.last * 3 + 3);
      if (own.length) cached(byColor, String(color), () => ({ color, faces: [] })).faces.push({ solid, offset, own });
    }
  });

  const { nodes, owners } = treeOf(root, solids);
  const indices = new Uint32Array(total('indices'));
  const faceOfTriangle = new Uint32Array(indices.length / 3);
  const parts: Part[] = [];
  let at = 0;
  for (const { color, faces } of byColor.values()) {
    const [part, start] = [parts.length, at];
    for (const { solid, offset, own } of faces) {
      owners[solid].mesh = 0;
      const ranges = (owners[solid].ranges ??= []);
      if (ranges.at(-1)?.part !== part) ranges.push({ part, start: at, count: 0 });
      ranges.at(-1)!.count += own.length;
      faceOfTriangle.fill(at, at / 3, (at + own.length) / 3);
      for (const index of own) indices[at++] = offset + index;
    }
    parts.push({ primitive: 'triangles', start, count: at - start, material: materialOf(color) });
  }
  const shape = { streams: { positions: Float32Array.from(positions) }, indices, parts, origin: [0, 0, 0] as Vec3 };
  const borders = findFaceBorders(shape, places, faceOfTriangle);
  return { positions, streams: { normals }, indices, parts, nodes, borders };
}
