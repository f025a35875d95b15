import type { GLTF } from '@gltf-transform/core';
import { quote, type ModelError, type ModelFile } from '../model-file.js';

type ListName =
  | 'accessors'
  | 'bufferViews'
  | 'buffers'
  | 'images'
  | 'materials'
  | 'meshes'
  | 'nodes'
  | 'samplers'
  | 'scenes'
  | 'textures';

/** The JSON of a glTF file, with checked access to it. A `place` is a path in it, such as "nodes[3]". */
export class GltfFile {
  constructor(
    readonly file: ModelFile,
    readonly json: GLTF.IGLTF,
  ) {}

  item<Name extends ListName>(name: Name, index: unknown, place: string): NonNullable<GLTF.IGLTF[Name]>[number] {
    const list = this.list(this.json[name] as unknown[] | undefined, name);
    const item = Number.isInteger(index) ? list[index as number] : undefined;
    if (item && typeof item === 'object') return item;
    throw this.error(`the index ${shown(index)} is out of range: the file has ${list.length} ${name}`, place);
  }

  list<Item>(value: Item[] | undefined, place: string): Item[] {
    if (Array.isArray(value ?? [])) return value ?? [];
    throw this.error(`${shown(value)} stands where a list should be`, place);
  }

  /** A count, an offset or a length. */
  size(value: unknown, place: string): number {
    if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
    throw this.error(`${shown(value)} stands where a whole number should be`, place);
  }

  /** As many numbers as `fallback` has. */
  numbers<Values extends number[]>(value: unknown, fallback: Values, place: string): Values {
    if (value === undefined || value === null) return fallback;
    if (Array.isArray(value) && value.length === fallback.length && value.every(Number.isFinite))
      return value as Values;
    throw this.error(`${shown(value)} stands where ${fallback.length} numbers should be`, place);
  }

  error(cause: string, place: string): ModelError {
    return this.file.error(cause, `at ${place}`);
  }
}

export function extensionOf<Fields>(owner: { extensions?: Record<string, unknown> }, name: string): Fields | undefined {
  return (owner.extensions?.[name] ?? undefined) as Fields | undefined;
}

/** Runs `make` once for each key. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

function shown(value: unknown): string {
  if (typeof value === 'number') return String(value);
  return value === undefined ? 'nothing' : quote(typeof value === 'string' ? value : JSON.stringify(value));
}
