import type { Shadow } from './paper.js';

/** The items of a computed value, separated by this character where it stands outside brackets. */
export function splitList(value: string, separator = ','): string[] {
  const items = [''];
  let depth = 0;
  for (const character of value) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === separator && !depth) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** A computed length in pixels, or a percentage of `whole`. */
export const lengthOf = (value: string, whole = 0): number =>
  (parseFloat(value) || 0) * (value.endsWith('%') ? whole / 100 : 1);

/** Those of a computed `text-shadow` or `box-shadow`, in the order in which they are painted. */
export const shadowsOf = (shadows: string): Shadow[] =>
  splitList(shadows)
    .filter((shadow) => shadow !== 'none' && !shadow.includes('inset'))
    .reverse()
    .map((shadow) => {
      const [color, ...lengths] = splitList(shadow, ' ');
      const [x, y, blur = 0, spread = 0] = lengths.map((length) => lengthOf(length));
      return { color, x, y, blur, spread };
    });
