/** One entry of a step's `set`. */
export interface Entry {
  /** Left out, the name is a variable or an attribute of the viewer. */
  id?: string;
  name: string;
  value: string;
  /** Where the entry and its value start in the text, from 0. */
  at: number;
  valueAt: number;
}

/** Splits at each `;` that stands outside brackets, since a sum or an integral has its own. */
function piecesOf(text: string): [piece: string, at: number][] {
  const pieces: [string, number][] = [];
  let [start, depth] = [0, 0];
  // A quotation mark counts only at the start of a value: elsewhere it may be a prime.
  for (const { 0: mark, index } of `${text};`.matchAll(/(?<=:\s*)("[^"]*"|'[^']*')|[([{}\]);]/g)) {
    if ('([{'.includes(mark)) depth++;
    else if (')]}'.includes(mark)) depth = Math.max(depth - 1, 0);
    else if (mark === ';' && (!depth || index === text.length)) {
      pieces.push([text.slice(start, index), start]);
      start = index + 1;
    }
  }
  return pieces.filter(([piece]) => piece.trim());
}

/** Reads "k: 2; #lid.rotation: -100 0 0; #lid.hidden". */
export function readEntries(text: string): Entry[] {
  return piecesOf(text).map(([piece, start]) => {
    const colon = piece.includes(':') ? piece.indexOf(':') : piece.length;
    const [key, value] = [piece.slice(0, colon).trim(), piece.slice(colon + 1).trim()];
    const [, id, name = key] = /^#(.*)\.([^.]*)$/s.exec(key) ?? [];
    return { id, name, value, at: start + piece.search(/\S/), valueAt: start + piece.indexOf(value, colon) };
  });
}

export const unquoted = (value: string): string => value.replace(/^(["'])(.*)\1$/s, '$2');

/** Quotes a value that would otherwise end its entry early, or swallow the next. */
export function printEntry({ id, name, value }: Pick<Entry, 'id' | 'name' | 'value'>): string {
  const isPlain = readEntries(`a: ${value}; b`)[0].value === value;
  const mark = isPlain ? '' : value.includes("'") ? '"' : "'";
  return `${id === undefined ? '' : `#${id}.`}${name}: ${mark}${value}${mark}`.trimEnd();
}
