import { CELL_TYPES } from '../../cells/cell-types.js';
import { surfaceOf } from '../../cells/surface.js';
import type { CellGrid } from '../../geometry/cell-grid.js';
import type { ReaderOptions } from '../formats.js';
import { MAX_CONCAVE_CORNERS } from '../limits.js';
import { counted, ModelFile, quotePath } from '../model-file.js';
import { modelOfOneMesh, type RawModel } from '../raw-model.js';
import { asUtf8 } from '../text-encoding.js';
import { stepsOf } from './collection.js';
import type { Dataset } from './dataset.js';
import { makeGrid } from './make-grid.js';
import { readPieces, rootOf } from './read-pieces.js';

const hasSolids = ({ cells }: CellGrid): boolean =>
  Array.isArray(cells)
    ? cells.every((count) => count > 1)
    : cells.types.some((type) => CELL_TYPES[type]?.dimension === 3);

async function readPart(
  series: ModelFile,
  path: string,
  { findBuffer }: ReaderOptions,
): Promise<[ModelFile, Dataset[]]> {
  const found = (await findBuffer?.(path, path)) ?? { fault: 'it was not found' };
  if ('fault' in found) throw series.error(`its file ${quotePath(path)} cannot be read: ${found.fault}`);
  const file = new ModelFile(path, asUtf8(found.bytes), series.warnings);
  return [file, await readPieces(file, rootOf(file))];
}

/** A VTK file of any kind. Of a series, it reads the first step and lists them all. */
export async function readVtk(given: ModelFile, options: ReaderOptions): Promise<RawModel> {
  const root = rootOf(given);
  const steps = root?.attributes.type === 'Collection' ? stepsOf(given, root) : undefined;
  const parts = steps
    ? await Promise.all(steps[0].files.map((path) => readPart(given, path, options)))
    : [[given, await readPieces(given, root)] as const];
  const file = parts.length > 1 ? given : parts[0][0];
  const grid = makeGrid(
    file,
    parts.flatMap(([, pieces]) => pieces),
  );
  const mesh = surfaceOf(grid);
  if (!mesh) throw file.error(`it has a concave face past the limit of ${counted(MAX_CONCAVE_CORNERS, 'corner')}`);
  return { ...modelOfOneMesh(mesh), ...(hasSolids(grid) && { grid }), ...(steps?.[1] && { steps }) };
}
