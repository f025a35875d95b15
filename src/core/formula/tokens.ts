import { FormulaError } from './tree.js';

export interface Token {
  kind: 'number' | 'name' | 'power' | 'symbol' | 'end';
  /** In one spelling, whichever was typed. */
  text: string;
  at: number;
}

const NUMBER = /(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][+\-−]?\d+)?/;
// π is a name by itself, so that 2πr is a product.
const NAME = /π|(?!π)[\p{L}_](?:(?!π)[\p{L}\d_₀-₉′])*/u;
const POWER = /⁻?[⁰¹²³⁴-⁹]+/;
const SYMBOL = /\*\*|&&|\|\||[<>=!]=|[-−–+*×·⋅/÷%^()[\],.?:!<>=≤≥≠°√|]/;
const KINDS = ['number', 'name', 'power', 'symbol'] as const;
const TOKEN = new RegExp([NUMBER, NAME, POWER, SYMBOL, /\S/].map(({ source }) => `(${source})`).join('|'), 'gu');

const SPELLINGS = new Map(
  Object.entries({
    π: 'pi',
    '−': '-',
    '–': '-',
    '⋅': '·',
    '÷': '/',
    '**': '^',
    '=': '==',
    '≤': '<=',
    '≥': '>=',
    '≠': '!=',
  }),
);

export const isName = (text: string): boolean => text !== 'π' && NAME.exec(text)?.[0] === text;

export function tokenize(text: string, start: number): Token[] {
  const tokens = [...text.slice(start).matchAll(TOKEN)].map(({ 0: typed, index, ...groups }): Token => {
    const kind = KINDS.find((_, group) => groups[group + 1]);
    if (!kind) throw new FormulaError(`“${typed}” has no meaning in a formula.`, start + index);
    const plain = kind === 'name' || kind === 'symbol' ? typed : typed.normalize('NFKC').replace('−', '-');
    return { kind, text: SPELLINGS.get(plain) ?? plain, at: start + index };
  });
  return [...tokens, { kind: 'end', text: '', at: text.length }];
}
