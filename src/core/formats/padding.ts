/** Whether the bytes from `start` on are only what programs fill a file up with: NULs, blanks or one repeated byte. */
export function isPadding(bytes: Uint8Array, start: number): boolean {
  for (let at = start; at < bytes.length; at++) if (bytes[at] > 32 && bytes[at] !== bytes[start]) return false;
  return true;
}
