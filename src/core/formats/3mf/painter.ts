import type { Rgba } from '../../color.js';
import type { FileMaterial, ImageFile, Vec3 } from '../../geometry/types.js';
import { idOf } from '../../identity.js';
import type { Zip } from '../archive/zip.js';
import { cached, quotePath } from '../model-file.js';
import { PartBuilder } from '../part-builder.js';
import type { RawMesh } from '../raw-model.js';
import { VertexKeys } from '../vertex-keys.js';
import type { Triangles } from './mesh-pool.js';
import { partName } from './package.js';
import type { Property, Texture } from './properties.js';
import type { PropertyGroups } from './property-groups.js';

/** Past this many, the colours under textures are kept by vertex, since each material is one more draw. */
const MAX_TEXTURED_MATERIALS = 64;

const isSameColor = (a?: Rgba, b?: Rgba): boolean => a === b || !!a?.every((value, at) => value === b?.[at]);

/** Gives the triangles of a package their materials, vertex colours and texture coordinates. */
export class Painter {
  readonly #zip: Zip;
  readonly #materials = new Map<Property | string, FileMaterial>();
  readonly #textured = new Map<string, FileMaterial>();
  readonly #wanted = new Map<FileMaterial, Texture>();

  constructor(zip: Zip) {
    this.#zip = zip;
  }

  /** `usual` is the property of the corners that have none of their own. */
  meshOf({ positions, indices, corners }: Triangles, groups: PropertyGroups, usual: Property): RawMesh {
    const propertyAt = (number: number): Property => (number ? groups.at(number) : usual);
    const only = propertyAt(corners.length === indices.length ? corners[0] : 0);
    if (!only.texture && corners.every((number) => propertyAt(number) === only)) {
      const part = { primitive: 'triangles', start: 0, count: indices.length, material: this.#plain(only) } as const;
      return { positions, streams: {}, indices, parts: [part] };
    }
    const keys = new VertexKeys(positions.length / 3);
    const parts = new PartBuilder(this.#zip.file);
    for (let at = 0; at < indices.length; at += 3) {
      const numbers = [0, 1, 2].map((corner) => corners[at + corner] ?? 0);
      const [a, b, c] = numbers.map((number, corner) => keys.vertexFor(indices[at + corner] + 1, number, 0, 0));
      parts.list('triangles', this.#ofTriangle(numbers.map(propertyAt))).addTriangle(a, b, c);
    }
    const stream = (size: number, read: (property: Property) => number[] | undefined): Float32Array => {
      const values = new Float32Array(keys.count * size);
      for (let vertex = 0; vertex < keys.count; vertex++) {
        const row = read(propertyAt(keys.keyPart(vertex, 1)));
        for (let at = 0; at < size; at++) values[vertex * size + at] = row?.[at] ?? 1;
      }
      return values;
    };
    const split = keys.gather(positions, 3);
    const built = parts.build(split);
    const materials = built.parts.map(({ material }) => material);
    const streams = {
      colors: materials.some(({ srgbVertexColors }) => srgbVertexColors) ? stream(3, ({ color }) => color) : undefined,
      texCoords: materials.some((material) => this.#wanted.has(material)) ? stream(2, ({ uv }) => uv) : undefined,
    };
    return { positions: split, streams, ...built };
  }

  /** Unpacks the images that the meshes use, each once. */
  async readImages(): Promise<void> {
    const images = new Map<string, ImageFile>();
    for (const [material, { path, wrap, magFilter }] of this.#wanted) {
      const name = partName(this.#zip, path);
      if (!name) {
        this.#zip.file.warn(`the texture ${quotePath(path)} is left out: it is not in the archive`);
        continue;
      }
      if (!images.has(name)) images.set(name, { name, bytes: await this.#zip.read(name) });
      material.maps = { color: { image: images.get(name)!, wrap, ...(magFilter && { magFilter }) } };
    }
  }

  /** Of triangles that are one colour all over. */
  #plain(property: Property): FileMaterial {
    const { color, materialName: name } = property;
    if (!color) return cached(this.#materials, 'none', () => ({ vertexColors: false }));
    // Only a base material's alpha counts. Some CAD programs write 0 there for a part that is opaque.
    const isTransparent = name !== undefined && color[3] > 0 && color[3] < 1;
    return cached(this.#materials, property, () => ({
      color: color.slice(0, 3) as Vec3,
      vertexColors: false,
      ...(name !== undefined && { name }),
      ...(isTransparent && { opacity: color[3] }),
    }));
  }

  #ofTriangle(corners: Property[]): FileMaterial {
    const [first] = corners;
    if (first.texture) return this.#withTexture(first, first.texture, corners);
    if (!first.color || first.materialName !== undefined) return this.#plain(first);
    return cached(this.#materials, 'vertex colours', () => ({ srgbVertexColors: true }));
  }

  #withTexture({ color, isDecal }: Property, texture: Texture, corners: Property[]): FileMaterial {
    if (corners.some(({ lacksLayers }) => lacksLayers))
      this.#zip.file.warn('of layers that hold a texture, only the top texture and the colours under it are shown');
    const keyOf = (under: unknown): string => [idOf(texture), isDecal, under].join();
    const isFlat =
      !color ||
      (corners.every((corner) => isSameColor(color, corner.color)) &&
        (this.#textured.size < MAX_TEXTURED_MATERIALS || this.#textured.has(keyOf(color))));
    return cached(this.#textured, keyOf(isFlat ? color : 'by vertex'), () => {
      const material: FileMaterial = {
        alphaMode: 'opaque',
        ...(isFlat ? { vertexColors: false } : { srgbVertexColors: true }),
        ...(isFlat && color && { color: color.slice(0, 3) as Vec3 }),
        ...(isDecal && { decal: { clip: texture.clip } }),
      };
      this.#wanted.set(material, texture);
      return material;
    });
  }
}
