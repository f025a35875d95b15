import { cached } from '../../formats/model-file.js';
import { emptyBounds, middleOf } from '../../geometry/bounds.js';
import { transformPoints } from '../../geometry/transform.js';
import type { Bounds } from '../../geometry/types.js';
import { idOf } from '../../identity.js';
import { column, distance, isMirroring, multiply, scaling, translation, type Mat4 } from '../../math.js';
import { isNodeTransform, type ExportedNode, type ExportedPart, type ExportedScene } from '../exported.js';
import type { ImageTools } from '../glb/images.js';
import { verticesKey, verticesOf, type Vertices } from '../glb/vertices.js';
import { packUsdz } from './archive.js';
import { faceNormals, geometryLayer, hidesItsBacks, withBacks, type Geometry } from './geometry.js';
import { Materials } from './materials.js';
import { coordinatesKey, paintOf, type Paint } from './paint.js';
import { solidMarks, solidTriangles } from './solid-marks.js';
import { Textures } from './textures.js';
import { layer, prim, primNamer, tupleText } from './usda.js';

/** A mesh is written as one string, and the longest that a browser makes has about 500 million characters. */
const MAX_TRIANGLES = 1_000_000;
/** A ZIP holds 65,535 files, and each mesh may bring images. */
const MAX_MESHES = 20_000;

/** A part where a node places it. */
interface Placed {
  part: ExportedPart;
  /** What the prim does to the vertices. */
  matrix: Mat4;
  /** What has to be done to them before that. */
  baked?: Mat4;
  /** Parts with the same key have the same vertices. */
  key: string;
}

function placedParts({ parts, matrix }: ExportedNode): Placed[] {
  return parts.map((part) => {
    // Apple's viewers split a matrix into a move, a turn and a scale, which loses a shear, and they cull by winding.
    const isKept = part.primitive === 'triangles' && isNodeTransform(matrix!) && !isMirroring(matrix!);
    const baked = isKept ? undefined : [...matrix!.slice(0, 12), 0, 0, 0, 1];
    const key = `${verticesKey(part)} ${baked?.join()}`;
    return { part, baked, key, matrix: baked ? translation(column(matrix!, 3)) : matrix! };
  });
}

function refuseIfTooLarge(placed: Placed[]): void {
  const counts = new Map(placed.map(({ key, part }) => [key, solidTriangles(part)]));
  const triangles = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const refuse = (count: number, things: string, most: number): void => {
    if (count > most)
      throw new RangeError(`The scene needs ${count} ${things}, and at most ${most} can be written as USDZ.`);
  };
  refuse(triangles, 'triangles', MAX_TRIANGLES);
  refuse(counts.size, 'different meshes', MAX_MESHES);
}

function boundsOfScene(nodes: ExportedNode[]): Bounds {
  const { min, max } = emptyBounds();
  const point = new Float64Array(3);
  for (const { parts, matrix } of nodes) {
    for (const { indices, streams } of parts) {
      for (const vertex of indices) {
        for (let axis = 0; axis < 3; axis++) point[axis] = streams.positions[vertex * 3 + axis];
        transformPoints(matrix!, point, point);
        if (!Number.isFinite(point[0] + point[1] + point[2])) continue;
        for (let axis = 0; axis < 3; axis++) {
          min[axis] = Math.min(min[axis], point[axis]);
          max[axis] = Math.max(max[axis], point[axis]);
        }
      }
    }
  }
  return { min, max };
}

function geometryOf({ material }: ExportedPart, { attributes, indices }: Vertices, paint: Paint): Geometry {
  const { POSITION: positions, NORMAL: values } = attributes;
  const normals: Geometry['normals'] = values ? { values, interpolation: 'vertex' } : faceNormals(positions, indices);
  const fronts = { positions, indices, normals, coordinates: paint.coordinates?.() };
  const isOpaque = !material.blended && material.alphaCutoff === undefined;
  return material.singleSided || (isOpaque && hidesItsBacks(fronts)) ? fronts : withBacks(fronts);
}

/** The meshes of one archive. What is placed many times is stored once. */
class Meshes {
  readonly files: [string, Uint8Array][] = [];
  readonly #vertices = new Map<string, Vertices>();
  readonly #paths = new Map<string, string>();
  readonly #bound = new Map<string, { path: string; material: string } | undefined>();

  /** `size` is the diagonal of the scene. */
  constructor(
    private readonly size: number,
    private readonly materials: Materials,
    private readonly textures: Textures,
    private readonly losses: Set<string>,
  ) {}

  /** The paths of a part's file and of its material, unless it has no face. */
  of({ part: given, baked, key }: Placed): { path: string; material: string } | undefined {
    const look = JSON.stringify(given.material, (field, value: object) =>
      field === 'image' || field === 'hooks' ? idOf(value) : value,
    );
    return cached(this.#bound, [key, look, idOf(given.colormap?.stops)].join(), () => {
      const isMark = given.primitive !== 'triangles';
      const vertices = cached(this.#vertices, key, () =>
        isMark ? verticesOf(solidMarks(given, baked!, this.size)) : verticesOf(given, baked),
      );
      if (!vertices.indices.length) return undefined;
      const part = isMark ? { ...given, material: { ...given.material, singleSided: true } } : given;
      const paint = paintOf(part, vertices, this.textures, this.losses);
      const { singleSided, blended, alphaCutoff } = part.material;
      const path = cached(this.#paths, [key, coordinatesKey(part), singleSided, blended, alphaCutoff].join(), () => {
        const name = `meshes/${this.files.length}.usda`;
        this.files.push([name, geometryLayer(geometryOf(part, vertices, paint))]);
        return name;
      });
      return { path, material: this.materials.of(part, paint) };
    });
  }
}

const matrixText = (matrix: Mat4): string =>
  `(${[0, 4, 8, 12].map((at) => tupleText(matrix.slice(at, at + 4), 12)).join(', ')})`;

/**
 * The scene in metres, standing on the origin, which is where Quick Look puts the floor. `metres` is the length of one
 * of its units, and `losses` names what the materials had to give up. All vertices are read before the first wait.
 */
export async function writeUsdz(
  scene: ExportedScene,
  metres: number,
  tools: ImageTools,
): Promise<{ bytes: Uint8Array; losses: string[] }> {
  const nodes = scene.flat();
  const placed = new Map(nodes.map((node) => [node, placedParts(node)]));
  refuseIfTooLarge([...placed.values()].flat());
  const bounds = boundsOfScene(nodes);
  const [x, , z] = middleOf(bounds);
  const standing = multiply(scaling([metres, metres, metres]), translation([-x, -bounds.min[1], -z]));

  const losses = new Set<string>();
  const textures = new Textures(tools);
  const materials = new Materials('/Model/Materials', textures, losses);
  const meshes = new Meshes(distance(bounds.min, bounds.max) || 1, materials, textures, losses);

  const placement = (each: Placed, name: string): string[] => {
    const mesh = meshes.of(each);
    if (!mesh) return [];
    const body = [
      `matrix4d xformOp:transform = ${matrixText(multiply(standing, each.matrix))}`,
      'uniform token[] xformOpOrder = ["xformOp:transform"]',
      `rel material:binding = <${mesh.material}>`,
    ];
    const metadata = [
      `prepend references = @./${mesh.path}@</Geometry>`,
      'prepend apiSchemas = ["MaterialBindingAPI"]',
    ];
    return [prim('Xform', name, body, metadata)];
  };
  // Only leaves have transforms, so a parent that is flattened or mirrored does nothing to its children.
  const children = new Map<ExportedNode | undefined, ExportedNode[]>();
  for (const node of nodes) cached(children, node.parent, () => []).push(node);
  const lines: string[] = [];
  const open = [{ rest: (children.get(undefined) ?? []).values(), nameOf: primNamer() }];
  while (open.length) {
    const { rest, nameOf } = open.at(-1)!;
    const node = rest.next().value;
    if (!node) {
      open.pop();
      if (open.length) lines.push('}');
      continue;
    }
    const [name, parts, below] = [nameOf(node.name), placed.get(node)!, children.get(node) ?? []];
    if (parts.length === 1 && !below.length) lines.push(...placement(parts[0], name));
    else {
      const inner = { rest: below.values(), nameOf: primNamer() };
      lines.push(`def Xform "${name}"\n{`);
      for (const each of parts) lines.push(...placement(each, inner.nameOf(each.part.name || 'Part')));
      open.push(inner);
    }
  }
  if (!meshes.files.length) throw new Error('The scene has nothing to write as USDZ.');

  const body = [prim('Xform', 'Scene', lines), prim('Scope', 'Materials', materials.prims())];
  const root = layer('Model', prim('Xform', 'Model', body, ['kind = "component"']));
  const bytes = packUsdz([['model.usda', root], ...meshes.files, ...(await textures.encode())]);
  return { bytes, losses: [...losses] };
}
