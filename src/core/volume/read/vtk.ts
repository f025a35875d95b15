import type { ModelFile } from '../../formats/model-file.js';
import { readVtkImage } from '../../formats/vtk/read-image.js';
import type { Field, Voxels } from '../field.js';

function lengthsOf(values: Voxels, components: number): Float64Array {
  return new Float64Array(values.length / components).map((_, voxel) => {
    let sum = 0;
    for (let at = voxel * components; at < (voxel + 1) * components; at++) sum += values[at] ** 2;
    return Math.sqrt(sum);
  });
}

/** A vector stands for its length, as it does on a mesh. */
export async function readVtkVolume(file: ModelFile): Promise<Field> {
  const { size, affine, name, values, components } = await readVtkImage(file);
  return {
    size,
    affine,
    name,
    voxels: components > 1 ? lengthsOf(values, components) : values,
    slope: 1,
    intercept: 0,
  };
}
