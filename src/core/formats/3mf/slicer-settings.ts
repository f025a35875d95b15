import type { Zip } from '../archive/zip.js';
import type { Allowance } from './allowance.js';
import { readXml } from './xml.js';

/** PrusaSlicer and its relatives write the first; Bambu Studio, OrcaSlicer and theirs write the second. */
const SETTINGS_FILES = ['Metadata/Slic3r_PE_model.config', 'Metadata/model_settings.config'];

/** A piece of an object, as a slicer sees it. A helper only changes how the solids are printed. */
export interface Volume {
  name?: string;
  role: 'solid' | 'negative' | 'helper';
}

export interface ObjectSettings {
  name?: string;
  /** Runs of the object's own triangles, both ends included. */
  runs: (Volume & { first: number; last: number })[];
  /** In the order of the object's components, each with the id of the object that it places. */
  components: (Volume & { id?: string })[];
}

function roleOf(type = ''): Volume['role'] {
  if (/^negative/i.test(type)) return 'negative';
  return /modifier|support|seam/i.test(type) ? 'helper' : 'solid';
}

/** Slicers keep names, and which volumes are not to be printed, outside the model. The keys are ids in the root part. */
export async function readSlicerSettings(
  zip: Zip,
  allowance: Allowance,
): Promise<Map<string | undefined, ObjectSettings>> {
  const objects = new Map<string | undefined, ObjectSettings>();
  const name = SETTINGS_FILES.map((path) => zip.nameOf(path)).find(Boolean);
  if (!name) return objects;
  let object: ObjectSettings | undefined;
  let volume: Volume | undefined;
  await readXml(zip, name, {
    open(tag, { id, firstid, lastid, subtype, key, value }) {
      if (/^(object|volume|part)$/.test(tag)) allowance.define();
      if (tag === 'object') objects.set(id, (object = { runs: [], components: [] }));
      else if (!object) return;
      else if (tag === 'volume' || tag === 'part') {
        const role = roleOf(subtype);
        if (firstid === undefined) volume = object.components[object.components.push({ id, role }) - 1];
        else volume = object.runs[object.runs.push({ role, first: Number(firstid), last: Number(lastid) }) - 1];
      } else if (tag !== 'metadata') return;
      else if (key === 'name') (volume ?? object).name = value;
      else if (volume && key === 'volume_type') volume.role = roleOf(value);
      else if (volume?.role === 'solid' && key === 'modifier' && value === '1') volume.role = 'helper';
    },
    close(tag) {
      if (tag === 'object') object = undefined;
      if (tag === 'volume' || tag === 'part') volume = undefined;
    },
  });
  return objects;
}
