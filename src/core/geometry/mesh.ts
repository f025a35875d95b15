import { parseColor } from '../color.js';
import { Column } from './column.js';
import { computeVertexNormals } from './normals.js';
import { measuredFrom, originToKeepDetail } from './origin.js';
import { listPrimitives, PRIMITIVE_OF_MODE, type MeshMode } from './topology.js';
import type { Indices, ModelMesh, Stream, Vec3 } from './types.js';
import { describeDropped, withoutUnusable } from './unusable.js';
import { asValues, valuesOf, valueStream } from './values.js';

export interface MeshArrays {
  positions: Float32Array | ArrayLike<number>;
  indices?: Indices | ArrayLike<number>;
  normals?: Float32Array | ArrayLike<number>;
  texCoords?: Float32Array | ArrayLike<number>;
  /** sRGB, three or four a vertex: floats to 1, or a Uint8Array to 255. */
  colors?: Float32Array | Uint8Array | ArrayLike<number>;
  /** Numbers to colour by: one a vertex under each name, and NaN where there is none. */
  values?: Record<string, Float32Array | Float64Array | ArrayLike<number>>;
  mode?: MeshMode;
}

/** `[r, g, b]` or `[r, g, b, a]` in sRGB from 0 to 1, or a CSS colour (hex alone, outside a browser). */
export type MeshColor = ArrayLike<number> | string;

/** @internal */
export type MeshArray = 'positions' | 'normals' | 'texCoords' | 'colors' | 'indices';

function checkIndex(index: number, count: number, what = 'vertices'): void {
  if (index >>> 0 !== index || index >= count) {
    throw new RangeError(`Index ${index} is out of range: the mesh has ${count} ${what}.`);
  }
}

const floats = (numbers: ArrayLike<number> = []): Float32Array =>
  numbers instanceof Float32Array ? numbers : new Float32Array(numbers);

/** Geometry made or changed by code. Every viewer that shows it redraws when it changes. */
export class Mesh {
  readonly mode: MeshMode;
  #positions = new Column(floats(), 3);
  #normals = new Column(floats(), 3);
  #texCoords = new Column(floats(), 2);
  #colors = new Column<Float32Array | Uint8Array>(floats(), 4);
  #indices = new Column<Indices>(new Uint32Array(), 1);
  readonly #values = Object.create(null) as Record<string, Column<Stream>>;
  /** What a file says beyond its arrays. */
  #file?: Pick<ModelMesh, 'parts'> & { warnings?: string[]; indexCount: number };
  /** The methods that take or give a vertex allow for it. */
  #origin: Vec3 = [0, 0, 0];
  #primitives?: Indices;
  #derivedNormals?: Float32Array;
  #data?: ModelMesh;
  readonly #watchers = new Set<() => void>();

  constructor({ mode = 'triangles' }: { mode?: MeshMode } = {}) {
    if (!Object.hasOwn(PRIMITIVE_OF_MODE, mode)) {
      throw new RangeError(`The mode "${mode}" is not one of ${Object.keys(PRIMITIVE_OF_MODE).join(', ')}.`);
    }
    this.mode = mode;
  }

  /** Takes 32-bit and smaller typed arrays as they are, without a copy. After writing to them, call `changed()`. */
  static from(arrays: MeshArrays): Mesh {
    const count = arrays.positions.length / 3;
    if (count % 1) throw new RangeError(`positions has ${arrays.positions.length} numbers, not three for each vertex.`);
    const widths = { normals: [3], texCoords: [2], colors: [3, 4] };
    for (const name of ['normals', 'texCoords', 'colors'] as const) {
      const length = arrays[name]?.length;
      if (length && !widths[name].includes(length / count)) {
        throw new RangeError(
          `${name} has ${length} numbers, not ${widths[name].join(' or ')} for each of ${count} vertices.`,
        );
      }
    }
    const { indices = [], values = {} } = arrays;
    for (const [name, { length }] of Object.entries(values)) {
      if (length !== count) throw new RangeError(`${name} has ${length} numbers, not 1 for each of ${count} vertices.`);
    }
    for (let i = 0; i < indices.length; i++) checkIndex(indices[i], count);
    const origin = originToKeepDetail(arrays.positions);
    const positions = origin ? measuredFrom(origin, Float64Array.from(arrays.positions)) : arrays.positions;
    const mesh = new Mesh(arrays).#adopt({ ...arrays, positions });
    if (origin) mesh.#origin = origin;
    return mesh;
  }

  /** @internal Wraps data that is known to be sound. */
  static of(data: ModelMesh, warnings?: string[]): Mesh {
    const { streams, parts, origin, indices } = data;
    const mesh = new Mesh({
      mode: parts.some((part) => part.primitive === 'triangles') ? 'triangles' : parts[0]?.primitive,
    });
    mesh.#adopt({ ...streams, indices });
    for (const [name, values] of Object.entries(valuesOf(data))) mesh.#values[name] = new Column(values, 1);
    mesh.#file = { parts, warnings, indexCount: indices.length };
    mesh.#origin = origin;
    mesh.#data = data;
    return mesh;
  }

  /** @internal Vue wraps only plain objects in proxies, through which private fields cannot be reached. */
  get [Symbol.toStringTag](): string {
    return 'Mesh';
  }

  get vertexCount(): number {
    return this.#positions.count;
  }

  /** Three numbers a vertex, measured from `origin`. */
  get positions(): Float32Array {
    return this.#positions.numbers;
  }

  get normals(): Float32Array {
    return this.#normals.numbers;
  }

  get texCoords(): Float32Array {
    return this.#texCoords.numbers;
  }

  get colors(): Float32Array | Uint8Array {
    return this.#colors.numbers;
  }

  get indices(): Indices {
    return this.#indices.numbers;
  }

  /** What `color-by` may name: one number a vertex. After writing to them, call `changed()`. */
  get values(): Record<string, Float32Array | Float64Array> {
    // A scan's bytes become floats once code asks for them.
    for (const column of Object.values(this.#values)) column.store = asValues(column.store);
    return Object.fromEntries(Object.entries(this.#values).map(([name, column]) => [name, asValues(column.numbers)]));
  }

  /** Zero, unless the mesh came from a file or from 64-bit numbers, and lies too far out for 32-bit positions. */
  get origin(): Vec3 {
    return this.#origin;
  }

  /** What `parseMesh` found missing or left out, or what cannot be shown of a mesh made by code. */
  get warnings(): string[] {
    const dropped = this.#file ? 0 : withoutUnusable(this.data).dropped;
    return this.#file?.warnings ?? (dropped ? [`The mesh: ${describeDropped(dropped)}.`] : []);
  }

  /** Returns the index of the new vertex. */
  addVertex(position: ArrayLike<number>): number {
    this.#topologyChanged();
    const index = this.#add(this.#positions, position);
    this.setVertex(index, position);
    return index;
  }

  addNormal(normal: ArrayLike<number>): number {
    return this.#add(this.#normals, normal);
  }

  addTexCoord(uv: ArrayLike<number>): number {
    return this.#add(this.#texCoords, uv);
  }

  addColor(color: MeshColor): number {
    return this.#add(this.#colors, this.#channels(color));
  }

  addIndex(...indices: number[]): void {
    for (const index of indices) checkIndex(index, this.vertexCount);
    if (this.vertexCount > 65535 && this.#indices.store instanceof Uint16Array) {
      this.#indices.store = new Uint32Array(this.#indices.store);
    }
    for (const index of indices) {
      const at = this.#indices.grow();
      this.#indices.store[at] = index;
    }
    this.#topologyChanged();
  }

  addTriangle(a: number, b: number, c: number): void {
    this.addIndex(a, b, c);
  }

  getVertex(index: number): Vec3 {
    checkIndex(index, this.vertexCount);
    const { store } = this.#positions;
    const origin = this.#origin;
    return [store[index * 3] + origin[0], store[index * 3 + 1] + origin[1], store[index * 3 + 2] + origin[2]];
  }

  setVertex(index: number, position: ArrayLike<number>): void {
    const column = this.#positions;
    checkIndex(index, column.count);
    const origin = this.#origin;
    // Written out, since animations call this for every vertex in every frame.
    column.store[index * 3] = position[0] - origin[0];
    column.store[index * 3 + 1] = position[1] - origin[1];
    column.store[index * 3 + 2] = (position[2] ?? 0) - origin[2];
    this.#touch(column);
  }

  setNormal(index: number, normal: ArrayLike<number>): void {
    checkIndex(index, this.#normals.count, 'normals');
    this.#write(this.#normals, index, normal);
  }

  setTexCoord(index: number, uv: ArrayLike<number>): void {
    checkIndex(index, this.#texCoords.count, 'texture coordinates');
    this.#write(this.#texCoords, index, uv);
  }

  setColor(index: number, color: MeshColor): void {
    checkIndex(index, this.#colors.count, 'colours');
    this.#write(this.#colors, index, this.#channels(color));
  }

  /** Sets each normal to the normalised sum of the unit normals of the faces at its vertex. */
  computeNormals(): void {
    const column = this.#normals;
    if (column.count !== this.vertexCount) column.store = new Float32Array(this.vertexCount * 3);
    column.count = this.vertexCount;
    computeVertexNormals(this.positions, this.#triangles(), column.numbers);
    this.#touch(column);
  }

  /** Says that the named arrays, or all of them, were written to directly. */
  changed(...names: ('positions' | 'normals' | 'texCoords' | 'colors' | 'indices')[]): void {
    if (!names.length) names = ['positions', 'normals', 'texCoords', 'colors', 'indices'];
    if (names.includes('indices')) {
      for (const index of this.indices) checkIndex(index, this.vertexCount);
      this.#topologyChanged();
    }
    for (const name of names) this.#touch(this.#column(name));
  }

  /** @internal The mesh as it is drawn and measured: the same object until something changes. */
  get data(): ModelMesh {
    if (this.#data) return this.#data;
    const streams: ModelMesh['streams'] = {
      positions: this.positions,
      normals: this.#normalsToDraw(),
      texCoords: this.#texCoords.padded(this.vertexCount, 0),
      colors: this.#colors.padded(this.vertexCount, this.#colors.store instanceof Uint8Array ? 255 : 1),
    };
    for (const name in this.#values) streams[valueStream(name)] = this.#values[name].padded(this.vertexCount, NaN);
    return (this.#data = {
      streams,
      indices: this.#primitiveList(),
      parts: this.#parts(),
      origin: this.origin,
    });
  }

  /** @internal Differs whenever that array of `data` does. */
  versionOf(name: MeshArray): number {
    const followsShape = name === 'normals' && this.#normals.count < this.vertexCount;
    // Adding a vertex counts as a change of indices, and lengthens every array.
    const shared = name === 'indices' ? 0 : this.#indices.version + (followsShape ? this.#positions.version : 0);
    return this.#column(name).version + shared;
  }

  /** @internal Calls `watcher` at the first change after each reading of `data`, until the result is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  #column(name: MeshArray): Column<Float32Array | Uint8Array | Indices> {
    return {
      positions: this.#positions,
      normals: this.#normals,
      texCoords: this.#texCoords,
      colors: this.#colors,
      indices: this.#indices,
    }[name];
  }

  #adopt({ positions, normals, texCoords, colors = [], indices = [], values }: MeshArrays): this {
    for (const name in values) this.#values[name] = new Column(asValues(values[name]), 1);
    this.#positions = new Column(floats(positions), 3);
    this.#normals = new Column(floats(normals), 3);
    this.#texCoords = new Column(floats(texCoords), 2);
    const bytes = colors instanceof Uint8Array || colors instanceof Uint8ClampedArray;
    const channels = colors instanceof Uint8Array ? colors : bytes ? new Uint8Array(colors) : floats(colors);
    this.#colors = new Column(channels, colors.length / this.vertexCount || 4);
    const typed = indices instanceof Uint16Array || indices instanceof Uint32Array;
    this.#indices = new Column(typed ? indices : new Uint32Array(indices), 1);
    return this;
  }

  #channels(color: MeshColor): number[] {
    const rgba = typeof color === 'string' ? parseColor(color) : [color[0], color[1], color[2], color[3] ?? 1];
    if (!rgba) throw new TypeError(`"${color as string}" is not a colour.`);
    return this.#colors.store instanceof Uint8Array ? rgba.map((value) => Math.round(value * 255)) : rgba;
  }

  #add(column: Column<Float32Array | Uint8Array>, row: ArrayLike<number>): number {
    if (!(row?.length > 1)) throw new TypeError('Give the numbers as one array, such as [x, y, z].');
    const index = column.grow();
    this.#write(column, index, row);
    return index;
  }

  #write(column: Column<Float32Array | Uint8Array>, index: number, row: ArrayLike<number>): void {
    for (let i = 0; i < column.width; i++) column.store[index * column.width + i] = row[i] ?? 0;
    this.#touch(column);
  }

  #topologyChanged(): void {
    this.#primitives = undefined;
    this.#touch(this.#indices);
  }

  #touch(column: { version: number }): void {
    column.version++;
    if (!this.#data) return;
    this.#data = undefined;
    for (const watcher of this.#watchers) watcher();
  }

  #primitiveList(): Indices {
    return (this.#primitives ??= this.#file
      ? this.indices.subarray()
      : listPrimitives(this.mode, this.indices, this.vertexCount));
  }

  #parts(): ModelMesh['parts'] {
    const start = this.#file?.indexCount ?? 0;
    const count = this.#primitiveList().length - start;
    const added = count ? [{ primitive: PRIMITIVE_OF_MODE[this.mode], start, count, material: {} }] : [];
    return [...(this.#file?.parts ?? []), ...added];
  }

  #triangles(): Indices {
    const list = this.#primitiveList();
    const parts = this.#parts();
    if (parts.every((part) => part.primitive === 'triangles')) return list;
    const runs = parts.filter((part) => part.primitive === 'triangles');
    return Uint32Array.from(runs.flatMap(({ start, count }) => [...list.subarray(start, start + count)]));
  }

  #normalsToDraw(): Float32Array | undefined {
    if (this.#normals.count >= this.vertexCount || PRIMITIVE_OF_MODE[this.mode] !== 'triangles') {
      return this.#normals.padded(this.vertexCount, 0);
    }
    if (this.#derivedNormals?.length !== this.vertexCount * 3)
      this.#derivedNormals = new Float32Array(this.vertexCount * 3);
    computeVertexNormals(this.positions, this.#triangles(), this.#derivedNormals);
    this.#derivedNormals.set(this.normals);
    return this.#derivedNormals;
  }
}
