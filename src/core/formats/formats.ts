// The one list of the formats that are read.
import type { GltfSources } from './gltf/buffers.js';
import type { ModelFile } from './model-file.js';
import type { HeadStart, RawModel, StartOptions } from './raw-model.js';
import type { Tessellate } from './step/solids.js';
import type { Table } from './table/table.js';

export interface ReaderOptions extends GltfSources {
  /** Of a table: the names by which its header is known. */
  columnNames?: string[];
  /** Has OpenCASCADE turn a STEP file into triangles. Only a page can. */
  tessellate?: Tessellate;
  preview?: StartOptions['preview'];
}

export interface Reader {
  read(file: ModelFile, options: ReaderOptions): RawModel | Promise<RawModel | Table>;
  /** Begins on a file of which only the start has arrived. `length` is what its server declares, or 0. */
  start?(
    head: ModelFile,
    length: number,
    options: StartOptions,
  ): HeadStart | undefined | Promise<HeadStart | undefined>;
}

export interface Format {
  /** As people know it. */
  name: string;
  /** The format is told from the content. These only choose among several files, and say what code to fetch early. */
  extensions: string[];
  /** Matched against the first bytes, one character for each. recognize.ts tells the formats that have none. */
  signature?: RegExp;
  isTable?: boolean;
  /** Left out for a package in a ZIP, which archive/unpack.ts opens. */
  reader?: () => Promise<Reader>;
  /** Large files that the reader may ask for by name. The page fetches them, and hands them to the worker. */
  assets?: Record<string, () => Promise<{ default: Uint8Array }>>;
}

const gltfFormat = (container: 'gltf' | 'glb'): Pick<Format, 'extensions' | 'reader' | 'assets'> => ({
  extensions: [container],
  reader: () =>
    import('./gltf/read-gltf.js').then(({ readGltf }) => ({
      read: (file, options) => readGltf(file, container, options),
    })),
  assets: { draco: () => import('./gltf/draco-wasm.js') },
});

export const FORMATS = {
  obj: {
    name: 'OBJ',
    extensions: ['obj'],
    reader: () => import('./obj/read-obj.js').then(({ readObj, startObj }) => ({ read: readObj, start: startObj })),
  },
  binaryStl: {
    name: 'STL',
    extensions: ['stl'],
    reader: () =>
      import('./stl/read-binary-stl.js').then((stl) => ({
        read: (file) => stl.readBinaryStl(file),
        start: stl.startBinaryStl,
      })),
  },
  textStl: {
    name: 'STL',
    extensions: ['stl'],
    reader: () => import('./stl/read-text-stl.js').then(({ readTextStl }) => ({ read: readTextStl })),
  },
  ply: {
    name: 'PLY',
    extensions: ['ply'],
    signature: /^\s*ply[ \t]*[\r\n]/i,
    reader: () => import('./ply/read-ply.js').then(({ readPly }) => ({ read: readPly })),
  },
  splat: {
    name: 'SPLAT',
    extensions: ['splat'],
    reader: () => import('./splats/read-splat.js').then(({ readSplat }) => ({ read: readSplat })),
  },
  spz: {
    name: 'SPZ',
    extensions: ['spz'],
    signature: /^NGSP[^]\0/,
    reader: () => import('./splats/read-spz.js').then(({ readSpz }) => ({ read: readSpz })),
  },
  threeMf: { name: '3MF', extensions: ['3mf'], assets: { manifold: () => import('./3mf/manifold-wasm.js') } },
  gltf: { name: 'glTF', ...gltfFormat('gltf') },
  glb: { name: 'GLB', signature: /^glTF[\cA\cB]\0\0\0/, ...gltfFormat('glb') },
  step: {
    name: 'STEP',
    extensions: ['step', 'stp'],
    signature: /^\s*ISO-10303-21\s*;/,
    reader: () => import('./step/read-step.js').then(({ readStep }) => ({ read: readStep })),
  },
  vtk: {
    name: 'VTK',
    extensions: ['vtk', 'vtu', 'vtp', 'vts', 'vtr', 'vti', 'pvd'],
    signature: /^\s*#\s*vtk\s+DataFile|^\s*(<[?!][^]*)?<VTKFile\b/i,
    reader: () => import('./vtk/read-vtk.js').then(({ readVtk }) => ({ read: readVtk })),
  },
  las: {
    name: 'LAS, LAZ',
    extensions: ['las', 'laz'],
    signature: /^LASF/,
    reader: () => import('./las/read-las.js').then(({ readLas, startLas }) => ({ read: readLas, start: startLas })),
    assets: { laz: () => import('./las/laz-wasm.js') },
  },
  table: {
    name: 'CSV, TSV, XYZ',
    extensions: ['csv', 'tsv', 'xyz'],
    isTable: true,
    reader: () =>
      import('./table/read-table.js').then(({ readTable }) => ({
        read: (file, { columnNames }) => readTable(file, columnNames),
      })),
  },
} satisfies Record<string, Format>;

const ALL = Object.values<Format>(FORMATS);

/** "OBJ, STL, … or XYZ". */
export const FORMAT_NAMES = [...new Set(ALL.map(({ name }) => name))].join(', ').replace(/, (?=\w+$)/, ' or ');

/** The format that a file's name or URL suggests. It may be under gzip. */
export function formatNamed(name: string): Format | undefined {
  const extensionOf = (path: string): string | undefined => /\.(\w+?)(\.gz)?$/i.exec(path)?.[1].toLowerCase();
  // In a URL, ? and # end the path. In a file's name they are ordinary letters.
  const [fromUrl, fromName] = [name.replace(/[?#].*/, ''), name].map((path) =>
    ALL.find(({ extensions }) => extensions.includes(extensionOf(path)!)),
  );
  return fromUrl ?? fromName;
}

export function isModelName(name: string): boolean {
  const format = formatNamed(name);
  return !!format && !format.isTable;
}

export const isTableName = (name: string): boolean => !!formatNamed(name)?.isTable;

/** The assets that a head start on a file needs, by its first bytes. */
export const assetsToStart = (head: Uint8Array): string[] =>
  FORMATS.las.signature.test(String.fromCharCode(...head.subarray(0, 4))) && head[104] > 0x3f ? ['laz'] : [];

export async function loadAsset(name: string): Promise<Uint8Array> {
  return (await ALL.find(({ assets }) => assets?.[name])!.assets![name]()).default;
}
