import type { DataArray } from '../../geometry/cell-grid.js';
import type { Vec3 } from '../../geometry/types.js';
import { multiply, translation, type Mat4 } from '../../math.js';
import type { ModelFile } from '../model-file.js';
import { readPieces, rootOf } from './read-pieces.js';

export interface VtkImage extends DataArray {
  /** The samples along i, j and k, of which i runs fastest. */
  size: Vec3;
  /** From the index of a sample to the world. */
  affine: Mat4;
}

/** The active or first array of image data. Cell data lies at the centres of the cells. */
export async function readVtkImage(file: ModelFile): Promise<VtkImage> {
  const root = rootOf(file);
  const pieces = !root || root.attributes.type === 'ImageData' ? await readPieces(file, root) : [];
  if (!pieces[0]?.affine)
    throw file.error('it is a VTK file, but holds no image data. Show it in <mesh-viewer> or <scene-mesh>');
  if (pieces.length > 1)
    throw file.error('its pieces do not make one image: they leave gaps, or have different arrays');
  const { size, affine, pointData, cellData } = pieces[0];
  const isField = ({ name }: DataArray): boolean => name !== 'vtkGhostType';
  const [ofPoints, ofCells] = [pointData.find(isField), cellData.find(isField)];
  if (ofPoints) return { ...ofPoints, size: size!, affine };
  if (!ofCells) throw file.error('its image has no array of numbers');
  const toCentre = translation(size!.map((count) => (count > 1 ? 0.5 : 0)) as Vec3);
  return { ...ofCells, size: size!.map((count) => Math.max(count - 1, 1)) as Vec3, affine: multiply(affine, toCentre) };
}
