import { metresIn } from '../../geometry/units.js';
import { MAX_STEP_BYTES } from '../limits.js';
import { counted, decodeText, type ModelFile } from '../model-file.js';
import { EXPORT_ADVICE } from '../other-formats.js';
import { modelOfOneMesh, type RawModel } from '../raw-model.js';
import { readEntities } from './entities.js';
import { joinSolids } from './join-solids.js';
import type { Tessellate } from './solids.js';
import { UNIT_ENTITIES, unitOf } from './unit.js';

const HEADER_BYTES = 2 ** 16;
/** Names another file, which may hold a part. */
const LINK = /DOCUMENT_FILE/;
const LINKS = 'it refers to other files, whose parts are not read. Export the assembly as one file';

export async function readStep(file: ModelFile, { tessellate }: { tessellate?: Tessellate }): Promise<RawModel> {
  if (/FILE_SCHEMA\s*\(\s*\(\s*'IFC/i.test(decodeText(file.bytes.subarray(0, HEADER_BYTES))))
    throw file.error(`it is an IFC file, which is not read. ${EXPORT_ADVICE}`);
  if (file.bytes.length > MAX_STEP_BYTES)
    throw file.error(`it is larger than the limit of ${MAX_STEP_BYTES / 2 ** 20} MiB for STEP. ${EXPORT_ADVICE}`);
  const entities = readEntities(file, new RegExp(`${UNIT_ENTITIES.source}|${LINK.source}`));
  const hasLinks = [...entities.values()].some((entity) => LINK.test(entity));
  const units = unitOf(entities);
  if (!tessellate) throw file.error('it is a STEP file, which only <mesh-viewer> and <scene-mesh> can read');

  const result = await tessellate(file.bytes);
  if ('failure' in result) throw file.error(result.failure);
  const faces = result.solids.flatMap((solid) => solid.faces);
  const lost = faces.filter(({ first, last }) => last < first).length;
  if (hasLinks && lost === faces.length) throw file.error(LINKS);
  if (hasLinks) file.warn(LINKS);
  if (lost === faces.length) throw file.error('the model is empty: it has no solids or surfaces that can be read');
  if (lost) file.warn(`${counted(lost, 'face')} could not be made into triangles, so the model has gaps`);
  const millimetres = 1000 * metresIn(units ?? 'mm')!;
  return { ...modelOfOneMesh(joinSolids(file, result.root, result.solids, millimetres)), units, up: 'z' };
}
