/** The names in a list such as `Asia, "Korea, Rep."`. */
export const splitNames = (text: string | null): string[] =>
  [...(text ?? '').matchAll(/\s*"((?:[^"]|"")*)"|[^,]+/g)]
    .map(([plain, quoted]) => quoted?.replaceAll('""', '"') ?? plain.trim())
    .filter(Boolean);

export const joinNames = (names: string[]): string =>
  names.map((name) => (/[",]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(', ');
