/* eslint-disable no-control-regex */

import type { ModelFile } from './model-file.js';

export const EXPORT_ADVICE = 'Export the model as OBJ, STL, PLY, 3MF, glTF or GLB';
const TABLE_ADVICE = 'Save the table as CSV';
const POINTS_ADVICE = 'Export the points as PLY, XYZ or CSV';
const SURFACE_ADVICE = 'Export a surface of it as OBJ, STL, PLY or GLB';
const VOLUME_ADVICE = 'Show it with <scene-volume>';
const UNPACK_ADVICE = 'Unpack it, or export the model as OBJ, STL, PLY, 3MF, glTF or GLB';

/** A signature is matched against the first bytes, one character for each. Extensions are separated by spaces. */
type OtherFormat = [what: string, signature: RegExp | undefined, extensions?: string];

/** The formats that people try and that are not read, under what to do about them. */
const OTHER_FORMATS: Record<string, OtherFormat[]> = {
  [VOLUME_ADVICE]: [
    ['a NIfTI volume', /^[^]{344}n[+i]1\0|^[^]{4}n[+i]2\0/, 'nii'],
    ['an NRRD volume', /^NRRD000/, 'nrrd nhdr'],
    ['a 3D NumPy array', /^\x93NUMPY[^]*'shape': *\(\d+, *\d+, *\d+\)/],
  ],
  [UNPACK_ADVICE]: [
    ['a 7-Zip archive', /^7z\xbc\xaf/],
    ['a RAR archive', /^Rar!/],
    ['a tar archive', /^[^]{257}ustar[\0 ]/],
    ['a bzip2 archive', /^BZh\d1AY&SY/],
    ['an xz archive', /^\xfd7zXZ/],
    ['a Zstandard archive', /^\x28\xb5\x2f\xfd/],
  ],
  [SURFACE_ADVICE]: [
    ['a DICOM image', /^[^]{128}DICM/, 'dcm'],
    ['an MRC volume', /^[^]{208}MAP [\x44\x11]/, 'mrc ccp4'],
    ['a MetaImage volume', /^ObjectType *= *Image/, 'mha mhd'],
    ['a FreeSurfer file', /^\xff\xff\xfecreated by/, 'mgh mgz pial'],
    ['a Gaussian cube file', undefined, 'cube'],
    [
      'a PDB molecule',
      /^(HEADER {4}.{40}\d\d-[A-Z]{3}-\d\d|REMARK [ \d]{2}\d |CRYST1 [ \d.]{20}|(ATOM {2}|HETATM)[ \d]{4}\d )/m,
      'pdb pdbqt pqr',
    ],
    ['a CIF structure', /^data_[^]*^(loop_|_[a-z]\S+)\s/m, 'cif mmcif'],
    ['a MOL or SDF molecule', /^[ \d]{6}.{20,30}V[23]000\s/m, 'mol sdf'],
    ['a MOL2 molecule', /^@<TRIPOS>/m, 'mol2'],
    ['a GROMACS file', undefined, 'gro xtc trr'],
    ['a LAMMPS dump', /^ITEM: TIMESTEP/, 'lammpstrj'],
    ['a VTKHDF file', undefined, 'vtkhdf'],
    ['a Gmsh mesh', /^\$MeshFormat/, 'msh'],
    ['a Medit mesh', /^\s*MeshVersionFormatted/],
    ['an Abaqus file', /^\*(heading|node)\b/im, 'inp'],
    ['a Nastran file', /^BEGIN BULK/m, 'bdf nas'],
    ['an OpenFOAM file', /^FoamFile\s/m, 'foam'],
    ['an Esri grid', /^ncols +\d+\s+nrows +\d/i],
  ],
  [POINTS_ADVICE]: [
    ['a PCD file', /^# \.PCD/, 'pcd'],
    ['an E57 scan', /^ASTM-E57/, 'e57'],
    ['a PTX scan', undefined, 'ptx'],
    ['a shapefile', /^\0\0\x27\x0a\0{20}/, 'shp'],
  ],
  'Convert the capture to PLY or SPZ': [['a KSPLAT or SOG file of Gaussian splats', undefined, 'ksplat sog']],
  [TABLE_ADVICE]: [
    ['an Excel workbook', undefined, 'xls xlsb'],
    ['a Parquet file', /^PAR1\x15/, 'parquet'],
    ['an Arrow file', /^ARROW1\0/, 'arrow feather'],
    ['a NumPy array', /^\x93NUMPY/, 'npy'],
    ['a MATLAB file', /^MATLAB \d\.\d MAT-file/],
    ['an HDF5 file', /^\x89HDF/, 'h5 hdf5'],
    ['a NetCDF file', /^CDF[\x01\x02\x05]/],
    ['a FITS file', /^SIMPLE {2}= +T/, 'fits'],
    ['an SQLite database', /^SQLite format 3\0/],
  ],
  [EXPORT_ADVICE]: [
    ['an FBX file', /^Kaydara FBX|^; FBX/, 'fbx'],
    ['a Blender file', /^BLENDER/, 'blend'],
    ['an IFC file', undefined, 'ifc'],
    ['an IGES file', /^.{72}S[ 0]{6}1\s/, 'iges igs'],
    ['a Rhino file', /^3D Geometry File Format/, '3dm'],
    ['a SolidWorks file', undefined, 'sldprt sldasm'],
    ['a SketchUp file', undefined, 'skp'],
    ['a Microsoft Office or CAD document', /^\xd0\xcf\x11\xe0/],
    ['a USD file', /^PXR-USDC|^#usda/, 'usd usda usdc'],
    ['a VRML file', /^#VRML|^#X3D/, 'wrl'],
    ['an OFF file', /^(#.*[\r\n]+)*(ST)?C?N?4?OFF\s/, 'off'],
    ['a bare Draco file', /^DRACO/],
    ['a 3DS file', /^MM[^]{4}\cB\0/, '3ds'],
    ['a DXF file', /^\s*0\s+SECTION\s/, 'dxf'],
    ['a DWG file', /^AC10\d\d\0/, 'dwg'],
    ['G-code', /^;FLAVOR:/, 'gcode'],
    ['a COLLADA file', /^\s*<[^]*<COLLADA/],
    ['an XML file', /^\s*<[?!]|^\s*<[a-z][\w:.-]*(>|\s[^,;\t]*=)/i],
    ['a PDF document', /^%PDF/],
    ['an image', /^\x89PNG|^\xff\xd8\xff|^GIF8|^RIFF[^]{4}WEBP|^II[*+]\0|^MM\0[*+]/],
  ],
};

function refusalOf(matches: (format: OtherFormat) => boolean | undefined): string | undefined {
  for (const [advice, formats] of Object.entries(OTHER_FORMATS)) {
    const format = formats.find(matches);
    if (format) return `it is ${format[0]}, which is not ${advice === VOLUME_ADVICE ? 'a mesh' : 'read'}. ${advice}`;
  }
  return undefined;
}

/** Why a file that starts with `head` is not read, if its format is one of those above. */
export const refusalBySignature = (head: string): string | undefined =>
  refusalOf(([, signature]) => signature?.test(head));

/** The same for a file whose content settles nothing. Rows of numbers or of floats lie in many formats. */
export function refusalByExtension(name: string): string | undefined {
  const extension = /\.(\w+)$/.exec(name.replace(/[?#].*/, '').replace(/\.gz$/i, ''))?.[1].toLowerCase();
  return refusalOf(([, , extensions]) => extensions?.split(' ').includes(extension!));
}

export function unknownFormat(file: ModelFile, moreAdvice = ''): Error {
  return file.error(`it is not a 3D model in a format that can be read. ${EXPORT_ADVICE}${moreAdvice}`);
}
