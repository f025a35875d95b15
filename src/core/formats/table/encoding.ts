const SAMPLE_BYTES = 2 ** 12;
/** How sure chardet is of text that is valid UTF-8 and has few characters beyond ASCII. */
const VALID_UTF8 = 80;
/** Those that `TextDecoder` lacks, and those that would change the digits too. */
const UNUSABLE = /^(UTF-(16|32)|ISO-2022|ASCII)/;

function firstBeyondAscii(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (const last = bytes.length - 4; at <= last && !(words.getInt32(at, true) & 0x80808080);) at += 4;
  while (at < bytes.length && bytes[at] < 0x80) at++;
  return at;
}

/**
 * The encoding of a table, as `TextDecoder` names it. chardet is shown the part that tells encodings apart, and is not
 * even downloaded for a table that is all ASCII.
 */
export async function encodingOf(bytes: Uint8Array): Promise<string> {
  const first = firstBeyondAscii(bytes);
  if (first === bytes.length) return 'utf-8';
  const start = Math.max(0, first - SAMPLE_BYTES / 4);
  const { default: chardet } = await import('chardet');
  const matches = chardet.analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  // English words can make Latin-1 score higher than UTF-8, though other text is hardly ever valid UTF-8 by chance.
  const best =
    matches.find(({ name, confidence }) => name === 'UTF-8' && confidence >= VALID_UTF8) ??
    matches.find(({ name }) => !UNUSABLE.test(name));
  return new TextDecoder(best?.name).encoding;
}
