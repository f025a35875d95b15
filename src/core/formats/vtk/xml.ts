import type { Cells, DataArray, Numbers } from '../../geometry/cell-grid.js';
import type { Vec3 } from '../../geometry/types.js';
import { GrowingArray } from '../growing-array.js';
import { quote, type ModelFile } from '../model-file.js';
import {
  affineOf,
  asCellTypes,
  cellsInLattice,
  checkLength,
  joinedCells,
  pointsInLattice,
  POLY_TYPES,
  type Dataset,
} from './dataset.js';
import { joinLattices } from './join-lattices.js';
import { XmlArrays } from './xml-arrays.js';
import { childrenOf, type XmlElement } from './xml-tree.js';

const LATTICES = ['ImageData', 'RectilinearGrid', 'StructuredGrid'];
const POLYHEDRON = 42;

/** A list of runs, with where each ends. */
const runOf = (list: Numbers, ends: Numbers, index: number): Numbers =>
  list.subarray(index && ends[index - 1], ends[index]);

class XmlReader {
  readonly #file: ModelFile;
  readonly #arrays: XmlArrays;

  constructor(file: ModelFile, root: XmlElement) {
    [this.#file, this.#arrays] = [file, new XmlArrays(file, root)];
  }

  async pieces(whole: XmlElement): Promise<Dataset[]> {
    const pieces: Dataset[] = [];
    const firsts: number[][] = [];
    for (const piece of childrenOf(whole, 'Piece')) {
      if (!LATTICES.includes(whole.name)) {
        pieces.push(await this.#listedPiece(piece, whole.name === 'PolyData'));
        continue;
      }
      const extent = this.#numbers(piece, 'Extent', 6) ?? this.#numbers(whole, 'WholeExtent', 6);
      if (!extent?.every(Number.isInteger))
        throw this.#file.error('it is damaged: a piece has no Extent of whole numbers');
      const first = [extent[0], extent[2], extent[4]];
      const size = first.map((start, axis) => extent[axis * 2 + 1] - start + 1) as Vec3;
      if (size.some((count) => count < 1)) continue;
      firsts.push(first);
      pieces.push(await this.#latticePiece(whole, piece, first, size));
    }
    return firsts.length > 1 ? joinLattices(pieces, firsts) : pieces;
  }

  async #latticePiece(whole: XmlElement, piece: XmlElement, first: number[], size: Vec3): Promise<Dataset> {
    const count = pointsInLattice(size);
    const dataset: Dataset = { size, ...(await this.#data(piece, count, cellsInLattice(size))) };
    if (whole.name === 'StructuredGrid') dataset.points = await this.#points(piece, count);
    else if (whole.name === 'ImageData') {
      const [origin = [0, 0, 0], spacing = [1, 1, 1]] = ['Origin', 'Spacing'].map((name) =>
        this.#numbers(whole, name, 3),
      );
      dataset.affine = affineOf(origin, spacing, this.#numbers(whole, 'Direction', 9), first);
    } else {
      const axes = childrenOf(childrenOf(piece, 'Coordinates')[0], 'DataArray');
      dataset.planes = await Promise.all(size.map((length, axis) => this.#read(axes[axis], 'Coordinates', length)));
    }
    return dataset;
  }

  async #listedPiece(piece: XmlElement, isPolygonal: boolean): Promise<Dataset> {
    const countOf = (name: string): number => this.#count(piece, `NumberOf${name}`, 0);
    const points = await this.#points(piece, countOf('Points'));
    const lists: Cells[] = [];
    for (const [name, type] of isPolygonal ? Object.entries(POLY_TYPES) : [['Cells'] as const]) {
      if (countOf(name)) lists.push(await this.#cells(childrenOf(piece, name)[0], countOf(name), type));
    }
    const cells = joinedCells(lists);
    return { points, cells, ...(await this.#data(piece, points.length / 3, cells.types.length)) };
  }

  async #points(piece: XmlElement, count: number): Promise<Numbers> {
    if (!count) return new Float32Array();
    return this.#read(childrenOf(childrenOf(piece, 'Points')[0], 'DataArray')[0], 'Points', count * 3);
  }

  async #cells(list: XmlElement | undefined, count: number, type?: number): Promise<Cells> {
    const find = (name: string): XmlElement | undefined =>
      list?.children.find(({ attributes }) => attributes.Name === name);
    const read = (name: string, length?: number): Promise<Numbers> => this.#read(find(name), name, length);
    const ends = await read('offsets', count);
    const offsets = new Float64Array(count + 1);
    offsets.set(ends, 1);
    const connectivity = await read('connectivity', offsets[count]);
    const types = type ? new Uint8Array(count).fill(type) : asCellTypes(this.#file, await read('types', count));
    if (!types.includes(POLYHEDRON)) return { types, offsets, connectivity };

    const all = new GrowingArray(Float64Array);
    const add = (run: ArrayLike<number>): void => {
      const start = all.add(run.length);
      all.values.set(run, start);
    };
    let addFaces: (cell: number) => void;
    if (find('face_connectivity')) {
      // Since VTK 9.4, the faces are a list of their own, which the cells refer to.
      const names = ['face_connectivity', 'face_offsets', 'polyhedron_to_faces', 'polyhedron_offsets'];
      const [corners, faceEnds, faces, cellEnds] = await Promise.all(names.map((name) => read(name)));
      const uses = new Uint8Array(faceEnds.length);
      addFaces = (cell) => {
        const own = runOf(faces, cellEnds, cell);
        add([own.length]);
        for (const face of own) {
          if (!(++uses[face] <= 2))
            throw this.#file.error('it is damaged: a polyhedron has a face that it cannot have');
          const run = runOf(corners, faceEnds, face);
          [[run.length], run].forEach(add);
        }
      };
    } else {
      const [faces, faceEnds] = [await read('faces'), await read('faceoffsets', count)];
      let start = 0;
      addFaces = (cell) => add(faces.subarray(start, (start = Math.max(start, faceEnds[cell]))));
    }
    types.forEach((each, cell) => {
      if (!(ends[cell] >= (cell && ends[cell - 1])))
        throw this.#file.error('it is damaged: the offsets of its cells do not rise');
      if (each === POLYHEDRON) addFaces(cell);
      else add(runOf(connectivity, ends, cell));
      offsets[cell + 1] = all.length;
    });
    return { types, offsets, connectivity: all.trimmed() };
  }

  async #data(piece: XmlElement, points: number, cells: number): Promise<Pick<Dataset, 'pointData' | 'cellData'>> {
    const arraysIn = async (section: XmlElement | undefined, count: number): Promise<DataArray[]> => {
      const arrays: DataArray[] = [];
      for (const element of count ? (section?.children ?? []) : []) {
        const { Name: name = `Array ${arrays.length}`, type } = element.attributes;
        if (element.name !== 'DataArray' || type === 'String') {
          this.#file.warn(`the array ${quote(name)} holds text, and is left out`);
          continue;
        }
        const components = this.#count(element, 'NumberOfComponents', 1);
        const values = await this.#read(element, name, count * components);
        arrays[name === section!.attributes.Scalars ? 'unshift' : 'push']({ name, components, values });
      }
      return arrays;
    };
    return {
      pointData: await arraysIn(childrenOf(piece, 'PointData')[0], points),
      cellData: await arraysIn(childrenOf(piece, 'CellData')[0], cells),
    };
  }

  async #read(element: XmlElement | undefined, name: string, length?: number): Promise<Numbers> {
    if (!element) throw this.#file.error(`it is damaged: it lacks the array ${quote(name)}`);
    let values = await this.#arrays.read(element);
    if (element.attributes.type === 'Bit') values = values.subarray(0, length);
    checkLength(this.#file, name, values, length ?? values.length);
    return values;
  }

  #count({ attributes }: XmlElement, name: string, usual: number): number {
    const text = attributes[name]?.trim() || String(usual);
    if (!/^\d+$/.test(text)) throw this.#file.error(`${name} is ${quote(text)}, which is no count`);
    return Number(text);
  }

  #numbers({ attributes }: XmlElement, name: string, count: number): number[] | undefined {
    const numbers = attributes[name]?.trim().split(/\s+/).map(Number);
    if (!numbers || (numbers.length === count && numbers.every(Number.isFinite))) return numbers;
    throw this.#file.error(`${name} is ${quote(attributes[name]!)}, which is not ${count} numbers`);
  }
}

export async function readXmlPieces(file: ModelFile, root: XmlElement): Promise<Dataset[]> {
  const { type = '' } = root.attributes;
  if (![...LATTICES, 'PolyData', 'UnstructuredGrid'].includes(type))
    throw file.error(`a VTK file of the type ${quote(type)} is not read. Save it as one .vtu, .vtp or .vti file`);
  const [whole] = childrenOf(root, type);
  if (!whole) throw file.error(`it is damaged: it has no <${type}>`);
  return new XmlReader(file, root).pieces(whole);
}
