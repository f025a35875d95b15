import { decodeText, type ModelFile } from '../model-file.js';
import { cellsInLattice, checkLength, pointsInLattice, type Dataset } from './dataset.js';
import { readLegacy } from './legacy.js';
import { readXmlTree, type XmlElement } from './xml-tree.js';
import { readXmlPieces } from './xml.js';

/** The tags of an XML file, or nothing for a legacy one. */
export function rootOf(file: ModelFile): XmlElement | undefined {
  const head = decodeText(file.bytes.subarray(0, 1024));
  if (/^\s*#\s*vtk/i.test(head)) return undefined;
  const root = /^\s*</.test(head) ? readXmlTree(file) : undefined;
  if (root?.name !== 'VTKFile') throw file.error('it is not a VTK file');
  return root;
}

/** The pieces of a file of either kind, in which every array has the length that it should. */
export async function readPieces(file: ModelFile, root: XmlElement | undefined): Promise<Dataset[]> {
  if (root) return readXmlPieces(file, root);
  const dataset = readLegacy(file);
  const { size, points, cells, planes, pointData, cellData } = dataset;
  const pointCount = size ? pointsInLattice(size) : points!.length / 3;
  const cellCount = size ? cellsInLattice(size) : cells!.offsets.length - 1;
  if (points) checkLength(file, 'POINTS', points, pointCount * 3);
  if (cells) checkLength(file, 'CELL_TYPES', cells.types, cellCount);
  if (size) planes?.forEach((places, axis) => checkLength(file, `${'XYZ'[axis]}_COORDINATES`, places, size[axis]));
  for (const { name, components, values } of pointData) checkLength(file, name, values, pointCount * components);
  for (const { name, components, values } of cellData) checkLength(file, name, values, cellCount * components);
  return [dataset];
}
