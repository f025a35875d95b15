import { createNode } from '../../geometry/model.js';
import type { FileMaterial, ModelNode, Vec3 } from '../../geometry/types.js';
import { identity, multiply, scaling } from '../../math.js';
import { pathKey, type Zip } from '../archive/zip.js';
import { MAX_COPIES, MAX_INDICES, MAX_NODE_DEPTH, TOO_MANY_TRIANGLES } from '../limits.js';
import { cached, counted, ModelFile, quotePath } from '../model-file.js';
import type { RawMesh, RawModel } from '../raw-model.js';
import { percentDecoded } from '../percent-decoded.js';
import { ModelPart, type ModelObject, type Reference } from './model-part.js';
import type { ObjectMesh } from './object-mesh.js';
import type { Property, Texture } from './properties.js';
import { XmlStream } from './xml.js';

const RELATIONSHIPS = '_rels/.rels';

/** A part's name is a URI, which some writers encode in the archive too and others do not. */
const partName = (zip: Zip, uri: string): string | undefined => zip.nameOf(uri) ?? zip.nameOf(percentDecoded(uri));

const fileOf = ({ file }: Zip, name: string): ModelFile =>
  new ModelFile(`${file.name}/${name}`, new Uint8Array(), file.warnings);

/** The package's relationships name its root part. Nothing, for an archive that is no 3MF package. */
export function rootOf(zip: Zip): string | undefined {
  const relationships = zip.read(RELATIONSHIPS);
  if (!relationships) return zip.nameOf('3D/3dmodel.model');
  let target: string | undefined;
  const open = (_: string, { Type, Target }: Record<string, string | undefined>): void => {
    if (Type?.endsWith('/3dmodel')) target ??= Target;
  };
  new XmlStream(fileOf(zip, RELATIONSHIPS), { open, close() {} }).push(relationships, true);
  if (target && !partName(zip, target)) throw zip.file.error(`its part ${quotePath(target)} is missing`);
  return target && partName(zip, target);
}

/** Places a package's objects as its build says. */
class Build {
  readonly nodes: ModelNode[] = [];
  readonly meshes: RawMesh[] = [];
  readonly #zip: Zip;
  readonly #parts: Map<string | undefined, ModelPart>;
  readonly #meshNumbers = new Map<ObjectMesh, number>();
  readonly #materials = new Map<Property | Texture | string, FileMaterial>();
  readonly #sizes = new Map<ModelObject, { nodes: number; indices: number; depth: number }>();

  constructor(zip: Zip, parts: Map<string | undefined, ModelPart>, root: ModelPart) {
    this.#zip = zip;
    this.#parts = parts;
    // A few components can stand for any number, so they are counted before they are placed.
    const { nodes, indices } = this.#sizeOf(root, { name: '', built: true, components: root.items }, []);
    if (indices > MAX_INDICES) throw zip.file.error(TOO_MANY_TRIANGLES);
    if (nodes > MAX_COPIES) throw zip.file.error(`it places more than the limit of ${counted(MAX_COPIES, 'object')}`);
    for (const item of root.items) this.#place(root, item);
  }

  #resolve(from: ModelPart, { id, path }: Reference): [ModelPart, ModelObject] {
    const part = path === undefined ? from : this.#parts.get(pathKey(partName(this.#zip, path) ?? '..'));
    if (!part) throw this.#zip.file.error(`its part ${quotePath(path!)} is missing`);
    const object = part.objects.get(id);
    if (!object) throw part.file.error(`it lacks the object ${id}`);
    return [part, object];
  }

  #sizeOf(
    part: ModelPart,
    object: ModelObject,
    above: ModelObject[],
  ): { nodes: number; indices: number; depth: number } {
    const tooDeep = (): Error => part.file.error(`its components nest deeper than the limit of ${MAX_NODE_DEPTH}`);
    if (above.includes(object)) {
      const cycle = [...above.slice(above.indexOf(object)), object].map(({ id }) => id);
      throw part.file.error(`its components form a cycle: objects ${cycle.slice(0, 20).join(' → ')}`);
    }
    if (above.length > MAX_NODE_DEPTH) throw tooDeep();
    return cached(this.#sizes, object, () => {
      const size = { nodes: 1, indices: object.mesh?.indexCount ?? 0, depth: 0 };
      above.push(object);
      for (const component of object.components) {
        const { nodes, indices, depth } = this.#sizeOf(...this.#resolve(part, component), above);
        size.nodes += nodes;
        size.indices += indices;
        size.depth = Math.max(size.depth, depth + 1);
      }
      above.pop();
      if (size.depth > MAX_NODE_DEPTH) throw tooDeep();
      return size;
    });
  }

  #place(from: ModelPart, reference: Reference, parent?: number): void {
    const [part, { name, built, mesh, components }] = this.#resolve(from, reference);
    if (!built) return;
    const ratio = part.millimetres / from.millimetres;
    const matrix = multiply(reference.matrix ?? identity(), scaling([ratio, ratio, ratio]));
    const node = createNode({ name, matrix, ...(parent !== undefined && { parent }) });
    if (mesh?.indexCount)
      node.mesh = cached(this.#meshNumbers, mesh, () => this.meshes.push(mesh.toMesh(this.#materialOf)) - 1);
    const number = this.nodes.push(node) - 1;
    for (const component of components) this.#place(part, component, number);
  }

  readonly #materialOf = (property: Property, isPlain: boolean): FileMaterial => {
    const { color, texture, materialName } = property;
    if (texture) return cached(this.#materials, texture, () => this.#textured(texture));
    if (!color) return cached(this.#materials, 'none', () => ({ vertexColors: false }));
    if (materialName === undefined && !isPlain) return cached(this.#materials, 'vertex colours', () => ({}));
    // Outside the layers of a multi-property, only a base material's alpha counts.
    const base = materialName !== undefined && { name: materialName, ...(color[3] < 1 && { opacity: color[3] }) };
    return cached(this.#materials, property, () => ({
      color: color.slice(0, 3) as Vec3,
      vertexColors: false,
      ...base,
    }));
  };

  #textured({ path, ...map }: Texture): FileMaterial {
    const name = partName(this.#zip, path);
    if (!name) this.#zip.file.warn(`the texture ${quotePath(path)} is left out: it is not in the archive`);
    const maps = name && { maps: { color: { ...map, image: { name, bytes: this.#zip.read(name)! } } } };
    return { vertexColors: false, alphaMode: 'opaque', ...maps };
  }
}

export function read3mf(zip: Zip, rootName: string): RawModel {
  const parts = new Map<string | undefined, ModelPart>();
  // One pass over the archive, however many parts it has.
  zip.stream(
    zip.names.filter((name) => name === rootName || /\.model$/i.test(name)),
    (name) => {
      const part = new ModelPart(fileOf(zip, name));
      const xml = new XmlStream(part.file, part);
      parts.set(pathKey(name), part);
      return (piece, last) => xml.push(piece, last);
    },
  );
  const root = parts.get(pathKey(rootName))!;
  const { nodes, meshes } = new Build(zip, parts, root);
  return { nodes, meshes, units: root.units, up: 'z' };
}
