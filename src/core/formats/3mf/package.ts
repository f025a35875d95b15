import type { Zip } from '../archive/zip.js';
import { quotePath } from '../model-file.js';
import { percentDecoded } from '../percent-decoded.js';
import { readXml } from './xml.js';

/** A part's name is a URI, which some writers encode in the archive too and others do not. */
export const partName = (zip: Zip, uri: string): string | undefined =>
  zip.nameOf(uri) ?? zip.nameOf(percentDecoded(uri));

export function requiredPart(zip: Zip, uri: string): string {
  const name = partName(zip, uri);
  if (!name) throw zip.file.error(`its part ${quotePath(uri)} is missing`);
  return name;
}

/** The name of the root part, which the package's relationships give. Undefined, for an archive that is no 3MF package. */
export async function rootOf(zip: Zip): Promise<string | undefined> {
  const relationships = zip.nameOf('_rels/.rels');
  if (!relationships) return zip.nameOf('3D/3dmodel.model');
  let target: string | undefined;
  await readXml(zip, relationships, {
    open(_, { Type, Target }) {
      if (Type?.endsWith('/3dmodel')) target ??= Target;
    },
  });
  return target && requiredPart(zip, target);
}
