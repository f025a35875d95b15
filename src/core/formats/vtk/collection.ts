import type { SeriesStep } from '../../geometry/cell-grid.js';
import { cached, quote, type ModelFile } from '../model-file.js';
import { childrenOf, type XmlElement } from './xml-tree.js';

/** The steps of a .pvd file, in the order of their times. Files with the same time are parts of one step. */
export function stepsOf(file: ModelFile, root: XmlElement): SeriesStep[] {
  const files = new Map<number, string[]>();
  for (const { attributes } of childrenOf(childrenOf(root, 'Collection')[0], 'DataSet')) {
    const { timestep = '0', file: path } = attributes;
    if (!Number.isFinite(Number(timestep))) throw file.error(`the timestep ${quote(timestep)} is not a number`);
    if (!path) throw file.error('it is damaged: one of its datasets names no file');
    cached(files, Number(timestep), () => []).push(path);
  }
  if (!files.size) throw file.error('the series is empty: it names no files');
  return [...files].map(([time, paths]) => ({ time, files: paths })).sort((a, b) => a.time - b.time);
}
