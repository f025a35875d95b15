import type { Rgba } from '../../color.js';
import type { Wrap } from '../../geometry/types.js';
import { GrowingArray } from '../growing-array.js';
import { MAX_3MF_LAYERS } from '../limits.js';
import { cached, quote, type ModelFile } from '../model-file.js';
import type { Allowance } from './allowance.js';
import { composite, layered, type Property, type Texture } from './properties.js';
import type { Attributes } from './xml.js';

/** How one kind of group keeps each of its entries as a row of numbers, and what such a row stands for. */
interface Rows {
  /** The name of an entry's tag. */
  tag: string;
  width: number;
  write(attributes: Attributes): number[];
  read(row: number[]): Property;
}

interface Group extends Rows {
  /** The number of its first entry among all the properties of the model part, which count from 1. */
  first: number;
  count: number;
  /** Where its rows start among all the numbers. */
  offset: number;
}

const WRAPS = new Map<unknown, Wrap>(Object.entries({ mirror: 'mirror', clamp: 'clamp', none: 'clamp' }));

export const wordsOf = (text = '', most?: number): string[] => (text.trim() ? text.trim().split(/\s+/, most) : []);

const unpackColor = (rgba: number): Rgba => [24, 16, 8, 0].map((shift) => ((rgba >>> shift) & 255) / 255) as Rgba;

/** The materials, colours and texture coordinates of one model part. They stay bare numbers until a built triangle uses them. */
export class PropertyGroups {
  readonly #file: ModelFile;
  readonly #allowance: Allowance;
  readonly #groups: Group[] = [];
  readonly #byId = new Map<string | undefined, Group>();
  readonly #textures = new Map<string | undefined, Texture>();
  readonly #numbers = new GrowingArray(Float64Array, 0);
  readonly #materialNames: string[] = [];
  readonly #properties = new Map<number, Property>();
  #count = 0;

  constructor(file: ModelFile, allowance: Allowance) {
    [this.#file, this.#allowance] = [file, allowance];
  }

  /** Takes any tag among the resources that is not part of an object. */
  open(tag: string | undefined, attributes: Attributes): void {
    const group = this.#groups.at(-1);
    if (group && tag === group.tag) return this.#addEntry(group, attributes);
    if (tag === 'texture2d') return this.#addTexture(attributes);
    const rows = this.#rowsOf(tag, attributes);
    if (!rows) return;
    this.#allowance.define(rows.width);
    this.#groups.push({ ...rows, first: this.#count + 1, count: 0, offset: this.#numbers.length });
    this.#byId.set(attributes.id, this.#groups.at(-1)!);
  }

  /** The number by which `at` finds an entry of a group. */
  numberOf(id: string | undefined, index: string): number {
    const [group, entry] = [this.#byId.get(id), Number(index)];
    if (!group || entry >>> 0 !== entry || entry >= group.count)
      throw this.#file.error(`it uses property ${index} of the group ${id}, which it does not define`);
    return group.first + entry;
  }

  at(number: number): Property {
    return cached(this.#properties, number, () => {
      let [low, high] = [0, this.#groups.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (this.#groups[middle].first <= number) low = middle;
        else high = middle - 1;
      }
      const group = this.#groups[low];
      const start = group.offset + (number - group.first) * group.width;
      return group.read([...this.#numbers.values.subarray(start, start + group.width)]);
    });
  }

  #addEntry(group: Group, attributes: Attributes): void {
    this.#allowance.addPropertyNumbers(group.width);
    const at = this.#numbers.add(group.width);
    this.#numbers.values.set(group.write(attributes), at);
    group.count++;
    this.#count++;
  }

  #addTexture({ id, path = '', tilestyleu, tilestylev, filter }: Attributes): void {
    this.#allowance.define();
    this.#textures.set(id, {
      path,
      wrap: [WRAPS.get(tilestyleu) ?? 'repeat', WRAPS.get(tilestylev) ?? 'repeat'],
      clip: [tilestyleu === 'none', tilestylev === 'none'],
      ...(filter === 'nearest' && { magFilter: filter }),
    });
  }

  #rowsOf(tag: string | undefined, group: Attributes): Rows | undefined {
    switch (tag) {
      case 'basematerials':
        return {
          tag: 'base',
          width: 2,
          write: ({ displaycolor, name = '' }) => {
            this.#allowance.define();
            return [this.#packColor(displaycolor), this.#materialNames.push(name) - 1];
          },
          read: ([color, name]) => ({ color: unpackColor(color), materialName: this.#materialNames[name] }),
        };
      case 'colorgroup':
        return {
          tag: 'color',
          width: 1,
          write: ({ color }) => [this.#packColor(color)],
          read: ([color]) => ({ color: unpackColor(color) }),
        };
      case 'texture2dgroup': {
        const texture = this.#textures.get(group.texid);
        if (!texture) throw this.#file.error(`it uses the texture ${group.texid}, which it does not define`);
        return {
          tag: 'tex2coord',
          width: 2,
          write: ({ u, v }) => [Number(u), Number(v)],
          read: ([u, v]) => ({ texture, uv: [u, v] }),
        };
      }
      case 'compositematerials':
        return this.#composites(group);
      case 'multiproperties':
        return this.#layers(group);
    }
    return undefined;
  }

  #composites({ id, matid, matindices }: Attributes): Rows {
    const bases = this.#constituents(id, matindices).map((index) => this.numberOf(matid, index));
    if (!/^(base|color)$/.test(this.#byId.get(matid)!.tag))
      throw this.#file.error(`the group ${id} mixes what is not a material`);
    return {
      tag: 'composite',
      width: bases.length,
      write: ({ values }) => wordsOf(values, bases.length).map(Number),
      read: (proportions) =>
        composite(
          bases.map((base) => this.at(base).color!),
          proportions,
        ),
    };
  }

  #layers({ id, pids, blendmethods }: Attributes): Rows {
    const ids = this.#constituents(id, pids);
    const methods = wordsOf(blendmethods, ids.length);
    // What is laid on a material is always mixed over it, whatever the file says.
    if (/^(base|composite)$/.test(this.#byId.get(ids[0])?.tag ?? '')) methods[0] = 'mix';
    if (ids.some((layer) => layer === id || this.#byId.get(layer)?.tag === 'multi'))
      throw this.#file.error(`the group ${id} has a multi-property as a layer, which 3MF forbids`);
    return {
      tag: 'multi',
      width: ids.length,
      write: ({ pindices }) => {
        const indices = wordsOf(pindices, ids.length);
        return ids.map((layer, at) => this.numberOf(layer, indices[at] ?? '0'));
      },
      read: (layers) =>
        layered(
          layers.map((layer) => this.at(layer)),
          methods,
        ),
    };
  }

  #constituents(id: string | undefined, list: string | undefined): string[] {
    const words = wordsOf(list, MAX_3MF_LAYERS + 1);
    if (!words.length) throw this.#file.error(`the group ${id} names nothing to mix`);
    if (words.length > MAX_3MF_LAYERS)
      throw this.#file.error(`the group ${id} mixes more than the limit of ${MAX_3MF_LAYERS} layers or materials`);
    return words;
  }

  #packColor(text = ''): number {
    if (!/^#([\da-f]{6}|[\da-f]{8})$/i.test(text))
      throw this.#file.error(`the colour ${quote(text)} is not written as #RRGGBB or #RRGGBBAA`);
    return parseInt(text.slice(1).padEnd(8, 'f'), 16);
  }
}
