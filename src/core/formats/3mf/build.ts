import { createNode } from '../../geometry/model.js';
import type { ModelNode } from '../../geometry/types.js';
import { idOf, oncePer } from '../../identity.js';
import { identity, invert, multiply, scaling, type Mat4 } from '../../math.js';
import type { Zip } from '../archive/zip.js';
import { MAX_COPIES, MAX_CUTS, MAX_NODE_DEPTH, MAX_TRIANGLES, TOO_MANY_TRIANGLES } from '../limits.js';
import { cached, counted } from '../model-file.js';
import type { RawMesh } from '../raw-model.js';
import type { TriangleRange, Triangles } from './mesh-pool.js';
import type { ModelObject, ModelPart, Reference } from './model-part.js';
import { requiredPart } from './package.js';
import type { Painter } from './painter.js';
import type { Property } from './properties.js';
import type { ObjectSettings, Volume } from './slicer-settings.js';

/** What an object stands for, once its components are placed. */
interface Size {
  nodes: number;
  triangles: number;
  depth: number;
}

/** A negative volume, and where it stands. */
export interface Cutter {
  triangles: Triangles;
  matrix: Mat4;
}

/** A mesh that is yet to have its holes cut. */
export interface Cut {
  mesh: number;
  cutters: Cutter[];
}

/** What an object takes from the one that places it. */
interface Above {
  parent?: number;
  name?: string;
  matrix?: Mat4;
  property: Property;
  /** In the space of the one that places it. */
  cutters: Cutter[];
}

const NO_PROPERTY: Property = {};

const moved = (cutters: Cutter[], by: Mat4): Cutter[] =>
  cutters.map(({ triangles, matrix }) => ({ triangles, matrix: multiply(by, matrix) }));

const trianglesOf = oncePer((range: TriangleRange, { pool }: ModelPart) => pool.takeOut(range));

/** From the space of an object to that of the one that places it. */
function placingOf(from: ModelPart, part: ModelPart, { matrix = identity() }: Reference): Mat4 {
  const ratio = part.millimetres / from.millimetres;
  return multiply(matrix, scaling([ratio, ratio, ratio]));
}

const componentsById = oncePer(({ components }: ObjectSettings) => new Map(components.map((each) => [each.id, each])));

/** Places a package's objects as its build says. */
export class Build {
  readonly nodes: ModelNode[] = [];
  readonly meshes: RawMesh[] = [];
  readonly cuts: Cut[] = [];
  readonly #zip: Zip;
  readonly #parts: Map<string, ModelPart>;
  readonly #root: ModelPart;
  readonly #settings: Map<string | undefined, ObjectSettings>;
  readonly #painter: Painter;
  readonly #sizes = new Map<ModelObject, Size>();
  readonly #volumes = new Map<ModelObject, (Volume & TriangleRange)[]>();
  readonly #meshNumbers = new Map<TriangleRange, Map<string, number>>();
  #helpers = 0;
  #cutCount = 0;

  constructor(
    zip: Zip,
    parts: Map<string, ModelPart>,
    root: ModelPart,
    settings: Map<string | undefined, ObjectSettings>,
    painter: Painter,
  ) {
    [this.#zip, this.#parts, this.#root, this.#settings, this.#painter] = [zip, parts, root, settings, painter];
    // A few components can stand for any number, so they are counted before they are placed.
    const build = { name: '', built: true, property: 0, first: 0, count: 0, components: root.items };
    const { nodes, triangles } = this.#sizeOf(root, build, []);
    if (triangles > MAX_TRIANGLES) throw zip.file.error(TOO_MANY_TRIANGLES);
    if (nodes > MAX_COPIES) throw zip.file.error(`it places more than the limit of ${counted(MAX_COPIES, 'object')}`);
    for (const item of root.items) this.#place(root, item, { property: NO_PROPERTY, cutters: [] });

    const helpers = counted(
      this.#helpers,
      'modifier or other helper volume is',
      'modifiers or other helper volumes are',
    );
    if (this.#helpers) zip.file.warn(`${helpers} left out`);
  }

  #resolve(from: ModelPart, { id, path }: Reference): [ModelPart, ModelObject] {
    const part = path === undefined ? from : this.#parts.get(requiredPart(this.#zip, path))!;
    const object = part.objects.get(id);
    if (!object) throw part.file.error(`it lacks the object ${id}`);
    return [part, object];
  }

  #settingsOf(part: ModelPart, { id }: ModelObject): ObjectSettings | undefined {
    return part === this.#root && id !== undefined ? this.#settings.get(id) : undefined;
  }

  #sizeOf(part: ModelPart, object: ModelObject, above: ModelObject[]): Size {
    const tooDeep = (): Error => part.file.error(`its components nest deeper than the limit of ${MAX_NODE_DEPTH}`);
    return cached(this.#sizes, object, () => {
      if (above.includes(object)) {
        const cycle = [...above.slice(above.indexOf(object)), object].map(({ id }) => id);
        throw part.file.error(`its components form a cycle: objects ${cycle.slice(0, 20).join(' → ')}`);
      }
      if (above.length > MAX_NODE_DEPTH) throw tooDeep();
      const size = { nodes: this.#volumesOf(part, object).length || 1, triangles: object.count, depth: 0 };
      above.push(object);
      for (const component of object.components ?? []) {
        const { nodes, triangles, depth } = this.#sizeOf(...this.#resolve(part, component), above);
        size.nodes += nodes;
        size.triangles += triangles;
        size.depth = Math.max(size.depth, depth + 1);
      }
      above.pop();
      if (size.depth > MAX_NODE_DEPTH) throw tooDeep();
      return size;
    });
  }

  /** An object's triangles, divided as its slicer says. Those that no volume claims are solid. */
  #volumesOf(part: ModelPart, object: ModelObject): (Volume & TriangleRange)[] {
    return cached(this.#volumes, object, () => {
      const volumes: (Volume & TriangleRange)[] = [];
      let next = 0;
      const addUpTo = (end: number, { name, role }: Volume = { role: 'solid' }): void => {
        if (end > next) volumes.push({ name, role, first: object.first + next, count: end - next });
        next = end;
      };
      const runs = object.count ? (this.#settingsOf(part, object)?.runs ?? []) : [];
      for (const run of runs.toSorted((a, b) => a.first - b.first)) {
        const { first, last } = run;
        if (![first, last].every(Number.isInteger) || first < next || last + 1 < first || last >= object.count)
          throw this.#zip.file.error(`its slicer settings do not fit the triangles of object ${object.id}`);
        addUpTo(first);
        addUpTo(last + 1, run);
      }
      addUpTo(object.count);
      return volumes;
    });
  }

  /** The solids among an object's pieces, each with its cutters. In a slicer, a negative volume cuts what is listed before it. */
  #solidsOf<Piece extends Volume>(
    pieces: Piece[],
    cutters: Cutter[],
    cuttersOf: (negative: Piece) => Cutter[],
  ): (Piece & Pick<Above, 'cutters'>)[] {
    const solids = [];
    for (const piece of pieces.toReversed()) {
      if (piece.role === 'helper') this.#helpers++;
      else if (piece.role === 'negative') cutters = [...cuttersOf(piece), ...cutters];
      else solids.push({ ...piece, cutters });
      this.#countCuts(piece.role === 'solid' ? cutters.length : Number(piece.role === 'negative'));
    }
    return solids.reverse();
  }

  #countCuts(more: number): void {
    if ((this.#cutCount += more) > MAX_CUTS)
      throw this.#zip.file.error(`its negative volumes make more than the limit of ${counted(MAX_CUTS, 'cut')}`);
  }

  /** All the meshes of a negative component. */
  #cuttersOf(from: ModelPart, reference: Reference): Cutter[] {
    const [part, object] = this.#resolve(from, reference);
    const own = object.count ? [{ triangles: trianglesOf(object, part), matrix: identity() }] : [];
    const inner = (object.components ?? []).flatMap((component) => this.#cuttersOf(part, component));
    this.#countCuts(inner.length);
    return moved([...own, ...inner], placingOf(from, part, reference));
  }

  #place(from: ModelPart, reference: Reference, above: Above): void {
    const [part, object] = this.#resolve(from, reference);
    if (!object.built) return void this.#helpers++;
    const settings = this.#settingsOf(part, object);
    const name = above.name || settings?.name || object.name;
    const own = placingOf(from, part, reference);
    const matrix = above.matrix ? multiply(above.matrix, own) : own;
    const outer = above.cutters.length ? moved(above.cutters, invert(own)) : above.cutters;
    // SolidWorks puts the colour on the object that holds the components.
    const property = object.property ? part.groups.at(object.property) : above.property;
    const ranges = this.#volumesOf(part, object).map((range) => ({ ...range, range }));
    const volumes = this.#solidsOf(ranges, outer, ({ range }) => [
      { triangles: trianglesOf(range, part), matrix: identity() },
    ]);
    const listed = (object.components ?? []).map((component, index) => {
      const inOrder = settings?.components[index];
      const volume = inOrder?.id === component.id ? inOrder : settings && componentsById(settings).get(component.id);
      return { component, name: volume?.name, role: volume?.role ?? 'solid' };
    });
    const components = this.#solidsOf(listed, outer, ({ component }) => this.#cuttersOf(part, component));
    // A slicer wraps even a single mesh in a component, and shows the two as one object.
    if (settings && !volumes.length && components.length === 1) {
      const [{ component, cutters }] = components;
      return this.#place(part, component, { parent: above.parent, name, matrix, property, cutters });
    }

    const node = createNode({ name, matrix, ...(above.parent !== undefined && { parent: above.parent }) });
    const parent = this.nodes.push(node) - 1;
    for (const volume of volumes) {
      const mesh = this.#meshOf(part, volume.range, property, volume.cutters);
      if (volumes.length === 1) Object.assign(node, { mesh, name: name || (volume.name ?? '') });
      else this.nodes.push(createNode({ name: volume.name ?? '', parent, mesh }));
    }
    for (const { component, name, cutters } of components)
      this.#place(part, component, { parent, name, property, cutters });
  }

  #meshOf({ pool, groups }: ModelPart, range: TriangleRange, property: Property, cutters: Cutter[]): number {
    const known = cached(this.#meshNumbers, range, () => new Map<string, number>());
    const key = [idOf(property), ...cutters.map(({ triangles, matrix }) => [idOf(triangles), matrix])].join();
    return cached(known, key, () => {
      const mesh = this.meshes.push(this.#painter.meshOf(pool.takeOut(range), groups, property)) - 1;
      if (cutters.length) this.cuts.push({ mesh, cutters });
      return mesh;
    });
  }
}
