import type { Material } from '../../geometry/types.js';
import type { RawMesh } from '../finish-mesh.js';
import { GrowingArray } from '../growing-array.js';
import { MAX_INDICES, TOO_MANY_TRIANGLES } from '../limits.js';
import { counted, indexOutOfRange, ModelError, quote } from '../model-file.js';
import { PartBuilder, pointCloud } from '../part-builder.js';
import { VertexKeys } from '../vertex-keys.js';
import type { Body } from './body.js';
import { findProperty, NO_LIST, type Element } from './header.js';
import { copyValues, findColor, packPlyColors, type Vertices } from './vertices.js';

export const INDEX_LISTS = ['vertex_indices', 'vertex_index'];
const STRIP_ENDS = [-1, 0xffffffff];
/** The parts of a vertex's key: the bits of u and v, and the face whose colour it has. */
const U_SLOT = 1;
const COLOR_SLOT = 3;

/** Reads the elements that join vertices up: faces, strips and edges. */
export class Faces {
  private readonly parts = new PartBuilder();
  private readonly corners = new GrowingArray(Uint32Array);
  /** Where faces bring texture coordinates or colours, a vertex is split for each that it gets. */
  private readonly keys: VertexKeys | undefined;
  private readonly texCoordList: number;
  private readonly colorChannels: number[] | undefined;
  /** Four for each run of faces with one colour. */
  private readonly colors = new GrowingArray(Float32Array);
  private readonly color = new Float32Array(4).fill(NaN);
  private readonly uv = new Float32Array(2);
  private readonly uvBits = new Int32Array(this.uv.buffer);
  private readonly plain: Material = {};
  private leftOut = 0;

  /** `materials` has one for each texture that the header names. */
  constructor(
    private readonly body: Body,
    private readonly vertex: Element,
    private readonly face: Element | undefined,
    private readonly materials: Material[],
  ) {
    this.texCoordList = face ? findProperty(face, ['texcoord', 'texcoords'], true) : -1;
    this.colorChannels = face && !findColor(vertex) ? findColor(face) : undefined;
    this.keys = this.texCoordList >= 0 || this.colorChannels ? new VertexKeys() : undefined;
  }

  /** As the last element, it also takes rows past its count: some programs never go back to fill that in. */
  readFaces(element: Element, isLast: boolean): void {
    const { body, materials } = this;
    const list = this.indexList(element);
    const textureNumber = findProperty(element, ['texnumber']);
    const lists = [...materials, this.plain].map((material, i) =>
      this.parts.list('triangles', material, i || materials.length > 1 ? undefined : element.count * 3),
    );
    const readFace = (): void => {
      body.readRow();
      const size = this.readCorners(list);
      const triangles = textureNumber < 0 ? lists[0] : (lists[body.row[body.starts[textureNumber]]] ?? lists.at(-1));
      if (size < 3) this.leftOut++;
      if (triangles.length + (size - 2) * 3 > MAX_INDICES) throw body.error(TOO_MANY_TRIANGLES);
      triangles.addPolygon(this.corners.values, size);
    };
    const room = lists[0].values.subarray(lists[0].length, element.count * 3);
    const plainRows = body.readTriangles?.(room, this.vertex.count) ?? 0;
    lists[0].add(plainRows * 3);
    for (let row = plainRows; row < element.count; row++) readFace();
    if (this.leftOut) body.file.warn(`left out ${counted(this.leftOut, 'face')} with fewer than three corners`);
    if (isLast && list >= 0) this.readUncounted(element, readFace);
  }

  readStrips(element: Element): void {
    const { body, corners } = this;
    const list = this.indexList(element);
    const triangles = this.parts.list('triangles', this.materials[0] ?? this.plain);
    for (let row = 0; row < element.count; row++) {
      body.readRow();
      const start = body.starts[list] + 1;
      const end = start + body.row[start - 1];
      for (let at = start; at <= end; at++) {
        if (at < end && !STRIP_ENDS.includes(body.row[at])) {
          const corner = corners.add(1);
          corners.values[corner] = this.plainVertex(at);
        } else {
          if (triangles.length + (corners.length - 2) * 3 > MAX_INDICES) throw body.error(TOO_MANY_TRIANGLES);
          triangles.addStrip(corners.values, 0, corners.length);
          corners.length = 0;
        }
      }
    }
  }

  readEdges(element: Element): void {
    const { body } = this;
    const [from, to] = ['vertex1', 'vertex2'].map((name) => findProperty(element, [name]));
    const lines = this.parts.list('lines', this.plain);
    for (let row = 0; row < element.count; row++) {
      body.readRow();
      if (from >= 0 && to >= 0) lines.addLine(this.plainVertex(body.starts[from]), this.plainVertex(body.starts[to]));
    }
  }

  build(vertices: Vertices): RawMesh {
    const split = this.keys?.count ? this.splitVertices(this.keys, vertices) : vertices;
    const built = this.parts.build(split.positions);
    return built.indices.length ? { ...split, ...built } : { ...vertices, ...pointCloud(this.vertex.count) };
  }

  private readUncounted({ count }: Element, readFace: () => void): void {
    const { body } = this;
    let extra = 0;
    try {
      for (; body.hasMore(); extra++) readFace();
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      body.file.warn('what follows the last face is left out', body.place());
    }
    if (extra && count)
      body.file.warn(`it states ${counted(count, 'face')} but holds ${count + extra}, which are all shown`);
  }

  private indexList(element: Element): number {
    const named = findProperty(element, INDEX_LISTS, true);
    const list =
      named >= 0
        ? named
        : element.properties.findIndex(
            ({ name, lengthType }) => lengthType !== NO_LIST && !name.startsWith('texcoord'),
          );
    if (list < 0 && element.count)
      throw this.body.file.error(`the element ${quote(element.name)} has no list of vertex indices`, 'header');
    return list;
  }

  private readCorners(list: number): number {
    const { body, corners, keys, uv, uvBits } = this;
    const { row, starts } = body;
    const first = starts[list] + 1;
    const size = row[first - 1] | 0;
    corners.add(size);
    corners.length = 0;
    const { values } = corners;
    for (let i = 0; i < size; i++) values[i] = this.indexAt(first + i);
    if (!keys) return size;

    const color = this.colorChannels ? this.readColor(this.colorChannels) : 0;
    const firstUv = this.texCoordList < 0 ? 0 : starts[this.texCoordList] + 1;
    const hasUvs = firstUv > 0 && row[firstUv - 1] >= size * 2;
    for (let i = 0; i < size; i++) {
      uv[0] = hasUvs ? row[firstUv + i * 2] : 0;
      uv[1] = hasUvs ? row[firstUv + i * 2 + 1] : 0;
      values[i] = keys.vertexFor(values[i] + 1, uvBits[0], uvBits[1], color);
    }
    return size;
  }

  /** The number, from 1, of this face's entry in `colors`. */
  private readColor(channels: number[]): number {
    const { color, colors } = this;
    copyValues(this.body, channels, color, 0);
    let same = colors.length > 0;
    for (let i = 0; same && i < channels.length; i++) same = color[i] === colors.values[colors.length - 4 + i];
    if (!same) {
      const at = colors.add(4);
      colors.values.set(color, at);
    }
    return colors.length >> 2;
  }

  private indexAt(at: number): number {
    const index = this.body.row[at];
    if ((index | 0) === index && index >= 0 && index < this.vertex.count) return index | 0;
    throw this.body.error(indexOutOfRange(index, this.vertex.count));
  }

  private plainVertex(at: number): number {
    const index = this.indexAt(at);
    return this.keys ? this.keys.vertexFor(index + 1, 0, 0, 0) : index;
  }

  private splitVertices(keys: VertexKeys, { positions, normals, texCoords, colors }: Vertices): Vertices {
    const split: Vertices = {
      positions: keys.gather(positions, 3),
      normals: normals && keys.gather(normals, 3),
      texCoords: texCoords && keys.gather(texCoords, 2),
      colors: colors && keys.gather(colors, colors.length / this.vertex.count),
    };
    if (this.texCoordList >= 0) {
      const bits = new Int32Array(keys.count * 2);
      for (let i = 0; i < bits.length; i++) bits[i] = keys.keyPart(i >> 1, U_SLOT + (i & 1));
      split.texCoords = new Float32Array(bits.buffer);
    }
    if (this.colorChannels) {
      const rgba = keys.gather(this.colors.view(), 4, COLOR_SLOT);
      for (let i = 0; i < keys.count; i++) if (!keys.keyPart(i, COLOR_SLOT)) rgba.fill(NaN, i * 4, i * 4 + 4);
      split.colors = packPlyColors(rgba, this.face!, this.colorChannels);
    }
    return split;
  }
}
