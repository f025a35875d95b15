// The pieces of USD's text format.

/** Eight digits are about all that a 32-bit number holds. */
export const numberText = (value: number, digits = 8): string => String(Number(value.toPrecision(digits)));

export const tupleText = (values: readonly number[], digits?: number): string =>
  `(${values.map((value) => numberText(value, digits)).join(', ')})`;

/** An array of tuples of `width` numbers, or of plain numbers. */
export function arrayText(values: ArrayLike<number>, width = 1, digits?: number): string {
  const items = Array.from({ length: values.length / width }, (_, item) => {
    if (width === 1) return values[item];
    let text = numberText(values[item * width], digits);
    for (let at = 1; at < width; at++) text += `,${numberText(values[item * width + at], digits)}`;
    return `(${text})`;
  });
  return `[${items.join(',')}]`;
}

/** The lines of a prim. Its body is not indented, so that a deep tree costs no more than a flat one. */
export function prim(type: string, name: string, body: string[], metadata: string[] = []): string {
  const head = `def ${type} "${name}"`;
  return [...(metadata.length ? [`${head} (`, ...metadata, ')'] : [head]), '{', ...body, '}'].join('\n');
}

/** A file in metres with y up. `root` is the name of the prim in `body`. */
export const layer = (root: string, body: string): Uint8Array =>
  new TextEncoder().encode(`#usda 1.0\n(\ndefaultPrim = "${root}"\nmetersPerUnit = 1\nupAxis = "Y"\n)\n\n${body}\n`);

/** Gives each name the only letters that a prim may have, and a number if the name is taken. */
export function primNamer(): (name: string) => string {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (name) => {
    const plain = name.replace(/\W+/g, '_').replace(/^(?=\d)/, '_') || 'Node';
    let [unique, count] = [plain, counts.get(plain) ?? 1];
    while (taken.has(unique)) unique = `${plain}_${++count}`;
    counts.set(plain, count);
    taken.add(unique);
    return unique;
  };
}
