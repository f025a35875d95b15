import { Accessor, type GLTF } from '@gltf-transform/core';
import { MAX_FILE_BYTES } from '../limits.js';
import { counted, indexOutOfRange } from '../model-file.js';
import { AccessorBatch, type Strided } from './accessor-batch.js';
import type { Buffers } from './buffers.js';
import { cached, type GltfFile } from './gltf-file.js';

export type Values = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

export interface Attribute {
  values: Values;
  /** Values an element. */
  size: number;
  count: number;
}

const COMPONENT_BYTES = new Map([
  [5120, 1],
  [5121, 1],
  [5122, 2],
  [5123, 2],
  [5125, 4],
  [5126, 4],
]);
const FULL_SCALE = new Map([
  [5120, 127],
  [5121, 255],
  [5122, 32767],
  [5123, 65535],
]);
const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];
/** An accessor with no data is all zeros, and its count costs the file nothing. */
const MOST_WITHOUT_DATA = 2 ** 22;

/** Integers that stand for fractions become those fractions. */
export function toAttribute(values: Values, size: number, { normalized, componentType }: GLTF.IAccessor): Attribute {
  const scale = normalized && FULL_SCALE.get(componentType);
  const count = values.length / size;
  if (!scale) return { values, size, count };
  const fractions = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) fractions[i] = Math.max(values[i] / scale, -1);
  return { values: fractions, size, count };
}

/** Checks accessors against the bytes present, which glTF-Transform does not, and then has it read them. */
export class Accessors {
  private readonly attributes = new Map<number, Promise<Attribute>>();
  private batch: AccessorBatch | undefined;
  private bytesRead = 0;
  private withoutData = 0;

  constructor(
    private readonly gltf: GltfFile,
    private readonly buffers: Buffers,
  ) {}

  /** The definition of an accessor whose elements must have one of `sizes` values. */
  definition(index: number, sizes: number[], place: string): GLTF.IAccessor {
    const { gltf } = this;
    const accessor = gltf.item('accessors', index, place);
    gltf.size(accessor.count, `accessors[${index}].count`);
    if (!COMPONENT_BYTES.has(accessor.componentType) || !sizes.includes(TYPES.indexOf(accessor.type) + 1)) {
      throw gltf.error(`accessor ${index} has the wrong type of data for this use`, place);
    }
    return accessor;
  }

  async read(index: number, sizes: number[], place: string): Promise<Attribute> {
    const accessor = this.definition(index, sizes, place);
    return cached(this.attributes, index, () => this.load(accessor, `accessors[${index}]`));
  }

  private async load(accessor: GLTF.IAccessor, place: string): Promise<Attribute> {
    const { sparse, count, type, componentType } = accessor;
    const size = Accessor.getElementSize(type);
    const values = await this.readDense(accessor, place);
    if (sparse) {
      const changes = this.gltf.size(sparse.count, `${place}.sparse.count`);
      const [targets, replacements] = await Promise.all([
        this.readDense({ ...sparse.indices, type: 'SCALAR', count: changes }, `${place}.sparse.indices`),
        this.readDense({ ...sparse.values, type, componentType, count: changes }, `${place}.sparse.values`),
      ]);
      for (let i = 0; i < changes; i++) {
        if (!(targets[i] >= 0 && targets[i] < count))
          throw this.gltf.error(indexOutOfRange(targets[i], count), `${place}.sparse`);
        for (let j = 0; j < size; j++) values[targets[i] * size + j] = replacements[i * size + j];
      }
    }
    return toAttribute(values, size, accessor);
  }

  private async readDense(
    { bufferView, byteOffset = 0, componentType, type, count }: GLTF.IAccessor,
    place: string,
  ): Promise<Values> {
    const { gltf } = this;
    const componentBytes = COMPONENT_BYTES.get(componentType);
    if (!componentBytes) throw gltf.error('its type of number is not one that glTF has', place);
    const elementBytes = componentBytes * Accessor.getElementSize(type);
    let data: Strided | undefined;

    if (bufferView === undefined) {
      if ((this.withoutData += count) > MOST_WITHOUT_DATA)
        throw gltf.error(`it promises ${counted(count, 'value')} and has no data`, place);
    } else {
      const bytes = await this.buffers.view(bufferView, place);
      // Some programs write a stride of 0 for values that lie side by side.
      const byteStride = gltf.size(
        gltf.item('bufferViews', bufferView, place).byteStride || elementBytes,
        `${place}, byteStride`,
      );
      if (byteStride < elementBytes) throw gltf.error('its values overlap, because byteStride is too small', place);
      const end = gltf.size(byteOffset, `${place}.byteOffset`) + (count && (count - 1) * byteStride + elementBytes);
      if (end > bytes.length) {
        throw gltf.error(
          `the data is truncated: ${counted(count, 'value')} need ${end} bytes, and there are ${bytes.length}`,
          place,
        );
      }
      data = { bytes: bytes.subarray(byteOffset, end), byteStride };
    }
    // Accessors may overlap, so a small file could ask for the same bytes without end.
    if ((this.bytesRead += count * elementBytes) > MAX_FILE_BYTES * 2)
      throw gltf.error('its data unpacks to more than the limit of 2 GiB', place);
    if (!this.batch?.isOpen) this.batch = new AccessorBatch();
    return this.batch.read({ componentType, type, count }, data);
  }
}
