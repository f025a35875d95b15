import type { Mat4 } from '../../math.js';
import { quote, type ModelFile } from '../model-file.js';
import type { Allowance } from './allowance.js';
import { MeshPool, type TriangleRange } from './mesh-pool.js';
import { PropertyGroups, wordsOf } from './property-groups.js';
import type { Attributes, XmlListener } from './xml.js';

/** A build item, or a component of an object. */
export interface Reference {
  id?: string;
  /** Of the part that holds the object, where that is another. */
  path?: string;
  matrix?: Mat4;
}

export interface ModelObject extends TriangleRange {
  id?: string;
  name: string;
  /** Slicers keep modifiers as objects of the type "other", which are not to be built. */
  built: boolean;
  /** The number of the property that its triangles have unless they name another, or 0. */
  property: number;
  components?: Reference[];
}

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing/';
const READ = ['core/2015/02', 'material/2015/02', 'production/2015/06'].map((name) => SCHEMAS + name);
/** Extensions that a file may require, and that change nothing in its surfaces. */
const HARMLESS = /\/(slice|trianglesets|production\/alternatives)\//;
/** The symbol of each unit, and its length in millimetres. */
const UNITS = new Map<string, [string, number]>([
  ['micron', ['µm', 0.001]],
  ['millimeter', ['mm', 1]],
  ['centimeter', ['cm', 10]],
  ['inch', ['in', 25.4]],
  ['foot', ['ft', 304.8]],
  ['meter', ['m', 1000]],
]);

/** One `.model` part of a package, gathered as its XML streams past. */
export class ModelPart implements XmlListener {
  readonly objects = new Map<string | undefined, ModelObject>();
  readonly items: Reference[] = [];
  /** Of the other parts that it refers to. */
  readonly paths = new Set<string>();
  readonly groups: PropertyGroups;
  readonly pool: MeshPool;
  /** The length of its unit. */
  millimetres = 1;
  units = 'mm';
  readonly #allowance: Allowance;
  /** Those of the namespaces that are read, each with its colon. */
  readonly #prefixes = new Set(['']);
  #object?: ModelObject;

  constructor(
    readonly file: ModelFile,
    allowance: Allowance,
  ) {
    this.#allowance = allowance;
    this.groups = new PropertyGroups(file, allowance);
    this.pool = new MeshPool(file, this.groups);
  }

  skim(text: string, at: number): number {
    return this.#object ? this.pool.skim(text, at) : at;
  }

  open(tag: string, attributes: Attributes): void {
    this.#readNamespaces(attributes);
    const name = this.#localName(tag);
    const object = this.#object;
    if (name === 'model') this.#readRoot(attributes);
    else if (name === 'object') this.#startObject(attributes);
    else if (name === 'item') this.items.push(this.#reference(attributes));
    else if (!object) this.groups.open(name, attributes);
    else if (name === 'vertex') this.pool.addVertex(attributes);
    else if (name === 'triangle') this.pool.addTriangle(attributes);
    else if (name === 'component') (object.components ??= []).push(this.#reference(attributes));
  }

  close(tag: string): void {
    if (!this.#object || this.#localName(tag) !== 'object') return;
    this.#object.count = this.pool.triangleCount - this.#object.first;
    this.#object = undefined;
  }

  #localName(name: string): string | undefined {
    const start = name.indexOf(':') + 1;
    return this.#prefixes.has(name.slice(0, start)) ? name.slice(start) : undefined;
  }

  #readNamespaces(attributes: Attributes): void {
    for (const key in attributes) {
      if (key.startsWith('xmlns:') && READ.includes(attributes[key]!)) this.#prefixes.add(`${key.slice(6)}:`);
    }
  }

  #readRoot(attributes: Attributes): void {
    const { unit = 'millimeter', requiredextensions } = attributes;
    if (!UNITS.has(unit)) throw this.file.error(`its unit ${quote(unit)} is none of ${[...UNITS.keys()].join(', ')}`);
    [this.units, this.millimetres] = UNITS.get(unit)!;
    for (const prefix of wordsOf(requiredextensions)) {
      const address = attributes[`xmlns:${prefix}`] ?? prefix;
      if (address.includes('/securecontent/')) throw this.file.error('its content is encrypted');
      if (READ.includes(address) || HARMLESS.test(address)) continue;
      throw this.file.error(`it requires the extension ${quote(address.replace(SCHEMAS, ''), 80)}, which is not read`);
    }
  }

  #startObject(attributes: Attributes): void {
    const { id, name = '', type, pid, pindex = '0' } = attributes;
    this.#allowance.define();
    const property = pid === undefined ? 0 : this.groups.numberOf(pid, pindex);
    this.pool.startObject(attributes);
    this.#object = { id, name, built: type !== 'other', property, first: this.pool.triangleCount, count: 0 };
    this.objects.set(id, this.#object);
  }

  #reference(attributes: Attributes): Reference {
    const { objectid: id, transform } = attributes;
    const path = attributes[Object.keys(attributes).find((key) => this.#localName(key) === 'path')!];
    this.#allowance.define();
    if (path !== undefined) this.paths.add(path);
    if (transform === undefined) return { id, path };
    const numbers = wordsOf(transform).map(Number);
    if (numbers.length !== 12 || !numbers.every(Number.isFinite)) {
      throw this.file.error(`the transform ${quote(transform)} of object ${id} is not twelve numbers`);
    }
    // Its rows of three are our columns of four.
    return {
      id,
      path,
      matrix: [0, 1, 2, 3].flatMap((row) => [...numbers.slice(row * 3, row * 3 + 3), Number(row === 3)]),
    };
  }
}
