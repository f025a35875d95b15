import { readNpyHeader } from '../../data/npy-header.js';
import { quote, type ModelFile } from '../../formats/model-file.js';
import type { Vec3 } from '../../geometry/types.js';
import { identity } from '../../math.js';
import type { Field } from '../field.js';
import { isVoxelType, readVoxels } from './voxels.js';

/** The element [i, j, k] lies at (i, j, k), in either order of storage. */
export function readNpyVolume(file: ModelFile): Field {
  const { shape, plain = 'records', isByColumn, start } = readNpyHeader(file);
  if (shape.length !== 3)
    throw file.error(`its array has the shape (${shape.join(', ')}), and a volume needs three axes`);
  const type = plain.replace(/^[<>|=]/, '').replace('b1', 'u1');
  if (!isVoxelType(type)) throw file.error(`its values are of the type ${quote(plain)}, which is not read`);
  return {
    size: (isByColumn ? shape : shape.toReversed()) as Vec3,
    affine: isByColumn ? identity() : [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1],
    voxels: readVoxels(file, file.bytes.subarray(start), shape, type, plain[0] !== '>'),
    slope: 1,
    intercept: 0,
  };
}
