import { counted, decodeText, type ModelFile } from '../model-file.js';

/** Strings and comments may hold anything, semicolons and `#` too. A doubled quote reads as two strings. */
const STRING_OR_COMMENT = /'[^']*'|\/\*[^]*?(?:\*\/|$)/g;

/**
 * Checks that a STEP file is whole, and returns the entities that `wanted` matches by their numbers, with no strings or
 * spaces. OpenCASCADE would pass over what is missing in silence.
 */
export function readEntities(file: ModelFile, wanted: RegExp): Map<number, string> {
  const text = decodeText(file.bytes).replace(STRING_OR_COMMENT, '');
  if (!text.includes('END-ISO-10303-21')) throw file.error('it is cut short or damaged: its end is missing');
  const entities = new Map<number, string>();
  const defined = new Set<number>();
  for (const statement of text.split(';')) {
    const [start, id] = /^\s*#(\d+)\s*=/.exec(statement) ?? [];
    if (!start) continue;
    defined.add(Number(id));
    if (wanted.test(statement)) entities.set(Number(id), statement.slice(start.length).replace(/\s+/g, ''));
  }
  if (!defined.size) throw file.error('the model is empty: it has no solids or surfaces');
  const missing = new Set<string>();
  for (const [name, id] of text.matchAll(/#(\d+)/g)) if (Number(id) && !defined.has(Number(id))) missing.add(name);
  if (missing.size) {
    const [first] = missing;
    const what = counted(missing.size, 'entity', 'entities');
    file.warn(`it is damaged, and may not be shown in full: it lacks ${what} that it refers to, such as ${first}`);
  }
  return entities;
}
