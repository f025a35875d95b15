import { headOf } from './stand-in.js';
import { hasStlLength } from './stl/signature.js';

const BYTE_ORDER_MARKS: Record<string, string | undefined> = { '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' };

export function whyWrongEncoding(bytes: Uint8Array): string | undefined {
  const isUtf32 = /^(\xff\xfe\0\0|\0\0\xfe\xff)/.test(headOf(bytes));
  return isUtf32 ? 'it is UTF-32 text, which is not read; save it as UTF-8' : undefined;
}

/** Text that a byte-order mark shows to be UTF-16, as UTF-8. Any other file stays as it is. */
export function asUtf8(bytes: Uint8Array): Uint8Array {
  const encoding = BYTE_ORDER_MARKS[String.fromCharCode(bytes[0], bytes[1])];
  if (!encoding || hasStlLength(bytes) || whyWrongEncoding(bytes)) return bytes;
  return new TextEncoder().encode(new TextDecoder(encoding).decode(bytes));
}
