import type { ModelMesh, Stream } from './types.js';

const PREFIX = 'value:';

/** Values keep the precision of their source: 32 bits cannot tell apart two times that are a minute apart. */
export type Values = Float32Array | Float64Array;

/** An array of floats as it is, and any other as a 64-bit copy. */
export const asValues = (numbers: ArrayLike<number>): Values =>
  numbers instanceof Float32Array || numbers instanceof Float64Array ? numbers : new Float64Array(numbers);

/** The stream that holds a named value: one number a vertex, and NaN where a vertex has none. */
export const valueStream = (name: string): string => PREFIX + name;

export const isValueStream = (stream: string): boolean => stream.startsWith(PREFIX);

/** A mesh's values by name, in the order of its file. A scan keeps its small whole numbers as bytes. */
export const valuesOf = ({ streams }: Pick<ModelMesh, 'streams'>): Record<string, Stream> =>
  Object.fromEntries(
    Object.entries(streams).flatMap(([stream, values]) =>
      isValueStream(stream) ? [[stream.slice(PREFIX.length), values!]] : [],
    ),
  );
