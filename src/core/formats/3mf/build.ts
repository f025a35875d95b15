import { createNode } from '../../geometry/model.js';
import type { ModelNode } from '../../geometry/types.js';
import { oncePer } from '../../identity.js';
import { identity, multiply, scaling, type Mat4 } from '../../math.js';
import type { Zip } from '../archive/zip.js';
import { MAX_COPIES, MAX_NODE_DEPTH, MAX_TRIANGLES, TOO_MANY_TRIANGLES } from '../limits.js';
import { cached, counted } from '../model-file.js';
import type { RawMesh } from '../raw-model.js';
import type { TriangleRange } from './mesh-pool.js';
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

/** What an object takes from the one that places it. */
interface Above {
  parent?: number;
  name?: string;
  matrix?: Mat4;
  property: Property;
}

const NO_PROPERTY: Property = {};

const componentsById = oncePer(({ components }: ObjectSettings) => new Map(components.map((each) => [each.id, each])));

/** Places a package's objects as its build says. */
export class Build {
  readonly nodes: ModelNode[] = [];
  readonly meshes: RawMesh[] = [];
  readonly #zip: Zip;
  readonly #parts: Map<string, ModelPart>;
  readonly #root: ModelPart;
  readonly #settings: Map<string | undefined, ObjectSettings>;
  readonly #painter: Painter;
  readonly #sizes = new Map<ModelObject, Size>();
  readonly #volumes = new Map<ModelObject, (Volume & TriangleRange)[]>();
  readonly #meshNumbers = new Map<TriangleRange, Map<Property, number>>();
  readonly #leftOut = { helper: 0, negative: 0 };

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
    for (const item of root.items) this.#place(root, item, { property: NO_PROPERTY });

    const { helper, negative } = this.#leftOut;
    if (helper)
      zip.file.warn(
        `${counted(helper, 'modifier or other helper volume is', 'modifiers or other helper volumes are')} left out`,
      );
    if (negative) {
      const volumes = counted(negative, 'negative volume is', 'negative volumes are');
      zip.file.warn(`${volumes} left out, so the model lacks the holes that a slicer would cut`);
    }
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

  #isSolid(role: Volume['role']): boolean {
    if (role !== 'solid') this.#leftOut[role]++;
    return role === 'solid';
  }

  #place(from: ModelPart, reference: Reference, above: Above): void {
    const [part, object] = this.#resolve(from, reference);
    if (!this.#isSolid(object.built ? 'solid' : 'helper')) return;
    const settings = this.#settingsOf(part, object);
    const name = above.name || settings?.name || object.name;
    const ratio = part.millimetres / from.millimetres;
    const own = multiply(reference.matrix ?? identity(), scaling([ratio, ratio, ratio]));
    const matrix = above.matrix ? multiply(above.matrix, own) : own;
    // SolidWorks puts the colour on the object that holds the components.
    const property = object.property ? part.groups.at(object.property) : above.property;
    const volumes = this.#volumesOf(part, object).filter(({ role }) => this.#isSolid(role));
    const components = (object.components ?? []).flatMap((component, index) => {
      const inOrder = settings?.components[index];
      const volume = inOrder?.id === component.id ? inOrder : settings && componentsById(settings).get(component.id);
      return this.#isSolid(volume?.role ?? 'solid') ? { component, name: volume?.name } : [];
    });
    // A slicer wraps even a single mesh in a component, and shows the two as one object.
    if (settings && !volumes.length && components.length === 1)
      return this.#place(part, components[0].component, { parent: above.parent, name, matrix, property });

    const node = createNode({ name, matrix, ...(above.parent !== undefined && { parent: above.parent }) });
    const parent = this.nodes.push(node) - 1;
    for (const volume of volumes) {
      const mesh = this.#meshOf(part, volume, property);
      if (volumes.length === 1) Object.assign(node, { mesh, name: name || (volume.name ?? '') });
      else this.nodes.push(createNode({ name: volume.name ?? '', parent, mesh }));
    }
    for (const { component, name } of components) this.#place(part, component, { parent, name, property });
  }

  #meshOf({ pool, groups }: ModelPart, range: TriangleRange, property: Property): number {
    const byProperty = cached(this.#meshNumbers, range, () => new Map<Property, number>());
    return cached(
      byProperty,
      property,
      () => this.meshes.push(this.#painter.meshOf(pool.takeOut(range), groups, property)) - 1,
    );
  }
}
