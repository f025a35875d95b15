import { loadAsset } from '../formats.js';
import { ModelFile } from '../model-file.js';
import type { RawModel } from '../raw-model.js';
import { packingOf } from '../recognize.js';
import type { SideFiles } from '../side-files.js';
import { modelIn } from './contents.js';
import { gunzip } from './gzip.js';

/** An archive can hold itself, so there must be an end. */
const MAX_NESTING = 3;

export interface Unpacked {
  file: ModelFile;
  /** Of a 3MF package, which is no wrapping but the format itself. */
  raw?: RawModel;
  /** Inside a ZIP, they take the place of those beside the file. */
  sideFiles?: SideFiles;
}

/** Takes off every layer of gzip and ZIP. */
export async function unpack(packed: ModelFile, asset = loadAsset): Promise<Unpacked> {
  let unpacked: Unpacked = { file: packed };
  for (let nesting = 0; ; nesting++) {
    const { file } = unpacked;
    const packing = packingOf(file.bytes);
    if (!packing) return unpacked;
    if (nesting === MAX_NESTING)
      throw packed.error(`it is packed more than ${MAX_NESTING} times over. Unpack it first`);
    if (packing === 'gzip') {
      unpacked.file = new ModelFile(file.name.replace(/\.gz(?=$|[?#])/i, ''), await gunzip(file), file.warnings);
      continue;
    }
    const [{ Zip }, { read3mf, rootOf }] = await Promise.all([import('./zip.js'), import('../3mf/read-3mf.js')]);
    const zip = await Zip.open(file);
    const root = await rootOf(zip);
    if (root) return { file, raw: await read3mf(zip, root, asset) };
    unpacked = await modelIn(zip);
  }
}
