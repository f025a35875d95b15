import { decodeText } from '../model-file.js';

const QUOTE = 34;
const BACKSLASH = 92;
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;
const PUNCTUATION = '{}[],:"';

/**
 * The offset at which text that `JSON.parse` refused goes wrong, or its length if it only stops short.
 * Browsers differ in whether and how their own message gives the place.
 */
export function findJsonFault(bytes: Uint8Array): number {
  const closers: string[] = [];
  // What may come next: punctuation stands for itself, k for a key and v for a value.
  let allowed = 'v';
  const afterValue = (): string => (closers.length ? `,${closers.at(-1)}` : '');
  for (let at = bytes[0] === 0xef ? 3 : 0; at < bytes.length; at++) {
    const start = at;
    const char = String.fromCharCode(bytes[at]);
    if (' \t\r\n'.includes(char)) continue;
    const isKey = char === '"' && allowed.includes('k');
    if (!isKey && !allowed.includes('}],:'.includes(char) ? char : 'v')) return at;
    if (char === '{' || char === '[') {
      closers.push(char === '{' ? '}' : ']');
      allowed = char === '{' ? 'k}' : 'v]';
    } else if (char === ',' || char === ':') {
      allowed = char === ',' && closers.at(-1) === '}' ? 'k' : 'v';
    } else if (char === '"') {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) {
        if (bytes[at] < 32) return at;
        if (bytes[at] === BACKSLASH && ++at < bytes.length && !'"\\/bfnrtu'.includes(String.fromCharCode(bytes[at])))
          return at - 1;
      }
      allowed = isKey ? ':' : afterValue();
    } else {
      if (char === '}' || char === ']') closers.pop();
      else {
        while (bytes[at + 1] > 32 && !PUNCTUATION.includes(String.fromCharCode(bytes[at + 1]))) at++;
        if (at + 1 < bytes.length && !LITERAL.test(decodeText(bytes.subarray(start, at + 1)))) return start;
      }
      allowed = afterValue();
    }
  }
  return bytes.length;
}
