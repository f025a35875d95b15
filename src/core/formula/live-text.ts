// Text with values in it, as in "k = {=k:3}".
import type { Value } from './tree.js';
import { formatValue } from './values.js';
import { ISOLATE, LIVE_VALUE, TEX } from '../rich-text.js';

export interface LiveValue {
  /** Where its formula stands in the text. */
  span: [start: number, end: number];
  digits?: number;
}

const MAX_DIGITS = 20;

export function liveValuesIn(text: string): LiveValue[] {
  return [...text.matchAll(LIVE_VALUE)].map(({ 1: inside, index }) => {
    const count = (mark: string): number => inside.split(mark).length;
    // In `{=k > 0 ? 1 : 3}`, the colon belongs to the choice.
    const suffix = count(':') > count('?') ? /:\s*(\d+)\s*$/.exec(inside) : null;
    const digits = suffix ? Math.min(Number(suffix[1]), MAX_DIGITS) : undefined;
    return { span: [index + 2, index + 2 + (suffix?.index ?? inside.length)], digits };
  });
}

/** Whole numbers have no decimals, and others two, or as many more as show two of their digits. */
function usualDigits(value: Value): number {
  const sizes = [value].flat(2).map((part) => Math.abs(Number(part)));
  if (sizes.every((size) => !(Math.abs(size - Math.round(size)) > 1e-12))) return 0;
  return Math.max(2, 1 - Math.floor(Math.log10(Math.max(...sizes))) || 0);
}

const asTex = (shown: string, isWords: boolean): string =>
  isWords
    ? `\\text{${shown.replace(/[^\p{L}\d ]/gu, (sign) => `\\char${sign.codePointAt(0)}{}`)}}`
    : `{${shown.replaceAll('∞', '\\infty')}}`;

/** The text with the values that there are so far. Nothing in a value can start or end TeX, or part two titles. */
export function withValues(text: string, results: (Value | undefined)[], live = liveValuesIn(text)): string {
  const formulas = [...text.matchAll(TEX)];
  let index = 0;
  return text.replace(LIVE_VALUE, (_, __, at: number) => {
    const [{ digits }, value = '?'] = [live[index], results[index++]];
    const shown = formatValue(value, digits ?? Math.min(usualDigits(value), MAX_DIGITS)).replace(/^-(?=[\d∞])/, '−');
    if (formulas.some(({ 0: whole, index: start }) => start < at && at < start + whole.length))
      return asTex(shown, typeof value === 'string' || /\p{L}/u.test(shown));
    const inert = shown.replace(/[\u2068\u2069]/g, '').replaceAll('\\', '\\\u2060');
    return /[\s,;()]/.test(inert) ? ISOLATE.join(inert) : inert;
  });
}
