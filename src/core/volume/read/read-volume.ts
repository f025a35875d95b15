import { gunzip } from '../../formats/archive/gzip.js';
import { FORMATS } from '../../formats/formats.js';
import { ModelFile } from '../../formats/model-file.js';
import { headOf, whyStandIn } from '../../formats/stand-in.js';
import { column, cross, dot, unit } from '../../math.js';
import { frameOf, type Field } from '../field.js';
import { volumeOf, type Volume } from '../volume.js';
import { readNifti } from './nifti.js';
import { readNpyVolume } from './npy.js';
import { readNrrd } from './nrrd.js';

export interface VolumeFile {
  /** With all its frames. */
  field: Field;
  first: Volume;
  warnings: string[];
}

async function readField(file: ModelFile): Promise<Field> {
  const head = headOf(file.bytes);
  if (head.startsWith('NRRD000')) return readNrrd(file);
  if (head.startsWith('\x93NUMPY')) return readNpyVolume(file);
  if (/^[^]{344}n\+1\0/.test(head)) return readNifti(file, 1);
  if (/^[^]{4}n\+2\0/.test(head)) return readNifti(file, 2);
  if (FORMATS.vtk.signature.test(head)) return (await import('./vtk.js')).readVtkVolume(file);
  if (/^[^]{344}ni1\0|^[^]{4}ni2\0/.test(head))
    throw file.error('its voxels are in a separate .img file, which is not read. Save it as one .nii file');
  if (/^[^]{128}DICM/.test(head))
    throw file.error('it is a DICOM image, which is not read. Convert its series to NIfTI, as dcm2niix does');
  throw file.error(
    whyStandIn(file.bytes) ?? 'it is not a volume in a format that can be read: NIfTI, NRRD, VTK image data or .npy',
  );
}

/** The format is told from the content, which may be under gzip. */
export async function readVolume(name: string, bytes: Uint8Array): Promise<VolumeFile> {
  const file = new ModelFile(name, bytes);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) file.bytes = await gunzip(file);
  const field = await readField(file);
  const [x, y, z] = [0, 1, 2].map((axis) => unit(column(field.affine, axis)));
  if (!field.affine.every(Number.isFinite) || Math.abs(dot(cross(x, y), z)) < 1e-6)
    throw file.error('its header gives its voxels no size or no place, so it is damaged');
  return { field, first: volumeOf(frameOf(field, 0)), warnings: file.warnings };
}
