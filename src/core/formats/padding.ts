/** NUL, tab, line ends, the old end-of-file mark and space. */
const BLANKS = [0, 9, 10, 13, 26, 32];

/** Whether the bytes from `start` on are only what programs fill a file up with: blanks, or one repeated byte. */
export function isPadding(bytes: Uint8Array, start: number): boolean {
  const rest = bytes.subarray(start);
  return rest.every((byte) => byte === rest[0]) || rest.every((byte) => BLANKS.includes(byte));
}
