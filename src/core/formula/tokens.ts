import { FormulaError } from './tree.js';

export interface Token {
  kind: (typeof KINDS)[number] | 'end';
  /** In one spelling, whichever was typed. */
  text: string;
  at: number;
}

const NUMBER = /(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][+\-−]?\d+)?/;
// π is a name by itself, so that 2πr is a product.
const NAME = /π|(?!π)[\p{L}_](?:(?!π)[\p{L}\d_₀-₉′])*/u;
const POWER = /⁻?[⁰¹²³⁴-⁹]+/;
const SYMBOL = /\*\*|&&|\|\||\.\.|[<>=!]=|[-−–+*×·⋅/÷%^()[\],.?:;!<>=≤≥≠°√|]/;
const PRIMES = /(?<=[\p{L}\d_₀-₉])['’]+(?=\s*\()/u;
const TEXT = /'[^']*'|"[^"]*"|[‘’][^‘’]*’/;
const QUOTED_NAME = /`[^`]+`/;
const COLOR = /#\w*/;
const KINDS = ['number', 'name', 'power', 'symbol', 'primes', 'text', 'quoted', 'color'] as const;
const PATTERNS = [NUMBER, NAME, POWER, SYMBOL, PRIMES, TEXT, QUOTED_NAME, COLOR, /\S/];
const TOKEN = new RegExp(PATTERNS.map(({ source }) => `(${source})`).join('|'), 'gu');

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

/** The name and the parameters in "f(x, y)". A plain name has no parameters, and any other text gives nothing. */
export function readSignature(text: string): { name: string; parameters?: string[] } | undefined {
  const [, name = text, list] = /^(.*?)\s*\((.*)\)$/s.exec(text) ?? [];
  const parameters = list?.split(',').map((parameter) => parameter.trim());
  const isSound = isName(name) && (parameters ?? []).every((each, at, all) => isName(each) && all.indexOf(each) === at);
  return isSound ? { name, parameters } : undefined;
}

export function tokenize(text: string, start: number): Token[] {
  const tokens = [...text.slice(start).matchAll(TOKEN)].map(({ 0: typed, index, ...groups }): Token => {
    const kind = KINDS.find((_, group) => groups[group + 1]);
    if (!kind) throw new FormulaError(`“${typed}” has no meaning in a formula.`, start + index);
    const plain = kind === 'number' || kind === 'power' ? typed.normalize('NFKC').replace('−', '-') : typed;
    return { kind, text: SPELLINGS.get(plain) ?? plain, at: start + index };
  });
  return [...tokens, { kind: 'end', text: '', at: text.length }];
}
