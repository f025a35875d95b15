export const MAX_FILE_BYTES = 2 ** 30;
/** OpenCASCADE holds a file many times over, in a memory of at most 2 GiB. */
export const MAX_STEP_BYTES = 100 * 2 ** 20;
/** After instancing. Lines and points count as the fraction of a triangle that their corners make. */
export const MAX_TRIANGLES = 50_000_000;
export const MAX_INDICES = MAX_TRIANGLES * 3;
/** In a glTF file, after instancing: there a few bytes can stand for any number. */
export const MAX_VERTICES = 50_000_000;
/** Copies of glTF primitives. Each costs time and memory, however small it is. */
export const MAX_COPIES = 1_000_000;
/** The objects, components, items, materials and groups of a 3MF package, used or not. */
export const MAX_3MF_DEFINITIONS = 1_000_000;
/** A 3MF colour is one number, a pair of texture coordinates is two, and a mixture has one for each constituent. */
export const MAX_3MF_PROPERTY_NUMBERS = 50_000_000;
/** The constituents of one 3MF multi-property or composite material. */
export const MAX_3MF_LAYERS = 32;
export const MAX_NODE_DEPTH = 1000;
export const MAX_GROUPS = 100_000;
/** Cutting a concave polygon into triangles takes time as the square of its corners. */
export const MAX_CONCAVE_CORNERS = 20_000;
/** Of one skin. */
export const MAX_JOINTS = 4096;
/** Of one mesh. */
export const MAX_MORPH_TARGETS = 256;
/** A vertex has two for each four joints, and one to three for each morph target. A mesh's must fit one texture. */
export const MAX_MESH_VECTORS = 16_000_000;
export const MAX_MODEL_VECTORS = 64_000_000;
/** The times and values of all the clips of a file. */
export const MAX_KEY_NUMBERS = 50_000_000;
/** Of a VTK file in a mesh tag. */
export const MAX_GRID_POINTS = 20_000_000;
/** A LAS file with more is thinned. */
export const MAX_SCAN_POINTS = 20_000_000;
/** The components of all the arrays of a VTK file. */
export const MAX_VTK_VALUES = 2000;
/** Of all the faces of one cell. Cutting it takes time as their square. */
export const MAX_POLYHEDRON_CORNERS = 5000;
/** Of a 3MF file: each solid volume, times the negative volumes that may cut it. */
export const MAX_CUTS = 20_000;
export const MAX_TABLE_COLUMNS = 1000;
/** Rows by the columns that hold numbers. */
export const MAX_TABLE_NUMBERS = 150_000_000;
/** Of material libraries, and of textures. */
export const MAX_SIDE_FILES = 5000;

export const TOO_LARGE = 'it is larger than the limit of 1 GiB';
export const UNPACKS_TOO_LARGE = 'it would unpack to more than the limit of 1 GiB';
export const TOO_MANY_TRIANGLES = 'the model has more than the limit of 50 million triangles (or 150 million points)';
