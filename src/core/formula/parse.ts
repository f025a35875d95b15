import { parseColor } from '../color.js';
import { CALCULUS, FUNCTIONS, LOOPS } from './functions.js';
import { tokenize, type Token } from './tokens.js';
import {
  AXES,
  FormulaError,
  type Comparison,
  type LoopKind,
  type LoopRange,
  type Operator,
  type Tree,
} from './tree.js';

const MAX_LENGTH = 2000;
const MAX_DEPTH = 100;

/** What a name is where the formula stands. Nothing, if it has no declaration. */
export type KindOf = (name: string) => 'function' | 'variable' | undefined;

/** A variable of one of these names comes first, so that `div(k + 1)` may be a product. */
const YIELD_TO_VARIABLES = [...CALCULUS, ...LOOPS, 'rgb', 'hsl'];

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];
const PRODUCTS = ['*', '×', '·', '/', '%'];
/** Textbooks write the powers of these before the bracket. Any other name there may be a variable, as in `length²(k + 1)`. */
const TAKES_POWER = /^((sin|cos|tan|sec|csc|cot)h?|ln|log)$/;

const binary = ({ at }: Token, operator: string, left: Tree, right: Tree): Tree => ({
  type: 'binary',
  at,
  operator: operator as Operator,
  left,
  right,
});

const numberOf = ({ at, text }: Token): Tree => ({ type: 'number', at, value: Number(text) });

function colorOf({ at, text }: Token): Tree {
  const color = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text) && parseColor(text);
  if (!color) throw new FormulaError(`${text} is no colour. Write one as #2f7bf5.`, at);
  const parts = color.map((part, index) => (index < 3 ? Math.round(part * 255) : part));
  return { type: 'list', at, items: parts.map((value) => ({ type: 'number', at, value })) };
}

const isMinusOne = (tree: Tree, sign = 1): boolean =>
  tree.type === 'unary' && tree.operator === '-'
    ? isMinusOne(tree.operand, -sign)
    : tree.type === 'number' && tree.value === -sign;

/** Recursive descent, from the loosest binding to the tightest. */
class Parser {
  readonly #tokens: Token[];
  readonly #kindOf: KindOf;
  #index = 0;
  #depth = 0;
  /** Between the bars of `|x|`, a bar that follows a value closes them. */
  #inBars = false;

  constructor(tokens: Token[], kindOf: KindOf) {
    [this.#tokens, this.#kindOf] = [tokens, kindOf];
  }

  whole(): Tree {
    const tree = this.#choice();
    if (this.#next.kind !== 'end') throw this.#unexpected();
    return tree;
  }

  get #next(): Token {
    return this.#tokens[this.#index];
  }

  #take(...symbols: string[]): Token | undefined {
    return symbols.includes(this.#next.text) ? this.#tokens[this.#index++] : undefined;
  }

  /** `||` is two bars where it cannot mean “or”, as in `||x| - 1|`. */
  #takeBar(): boolean {
    if (this.#next.text !== '||') return !!this.#take('|');
    this.#tokens[this.#index] = { kind: 'symbol', text: '|', at: this.#next.at + 1 };
    return true;
  }

  #unexpected(wanted?: string): FormulaError {
    const { kind, text, at } = this.#next;
    if (kind === 'end') return new FormulaError(`it ends where ${wanted} should follow.`, at);
    if (wanted) return new FormulaError(`“${text}” stands where ${wanted} should.`, at);
    const hint = text === ',' ? ' Write a vector as (x, y, z), and decimals with a point.' : '';
    return new FormulaError(`“${text}” is out of place.${hint}`, at);
  }

  #expect(symbol: string): void {
    if (!this.#take(symbol)) throw this.#unexpected(`“${symbol}”`);
  }

  #nested(parse: () => Tree, inBars = this.#inBars): Tree {
    if (++this.#depth > MAX_DEPTH) {
      throw new FormulaError(`it is nested deeper than the limit of ${MAX_DEPTH} levels.`, this.#next.at);
    }
    const outer = this.#inBars;
    this.#inBars = inBars;
    const tree = parse();
    this.#inBars = outer;
    this.#depth--;
    return tree;
  }

  readonly #choice = (): Tree => {
    const condition = this.#series(this.#inBars ? [] : ['||'], () => this.#series(['&&'], this.#comparison));
    const mark = this.#take('?');
    if (!mark) return condition;
    const ifTrue = this.#nested(this.#choice);
    this.#expect(':');
    return { type: 'choice', at: mark.at, condition, ifTrue, ifFalse: this.#nested(this.#choice) };
  };

  #series(symbols: string[], operand: () => Tree): Tree {
    let tree = operand();
    for (let mark; (mark = this.#take(...symbols));) tree = binary(mark, mark.text, tree, operand());
    return tree;
  }

  /** `0 < x < 1` means what it does in a textbook. */
  readonly #comparison = (): Tree => {
    const sum = (): Tree => this.#series(['+', '-'], this.#product);
    const items = [sum()];
    const marks: Token[] = [];
    for (let mark; (mark = this.#take(...COMPARISONS)); items.push(sum())) marks.push(mark);
    if (marks.length < 2) return marks.length ? binary(marks[0], marks[0].text, items[0], items[1]) : items[0];
    return { type: 'chain', at: marks[0].at, operators: marks.map(({ text }) => text as Comparison), items };
  };

  readonly #product = (): Tree => {
    let tree = this.#unary();
    for (let last: Token | undefined; ;) {
      const next = this.#next;
      const mark = this.#take(...PRODUCTS);
      const opens = ['(', '√'].includes(next.text) || (next.text === '|' && !this.#inBars);
      if (!mark && !opens && !['number', 'name', 'quoted'].includes(next.kind)) return tree;
      if (!mark) refuseUnclearProduct(next, last);
      tree = binary(next, mark?.text ?? '*', tree, this.#unary());
      last = mark;
    }
  };

  readonly #unary = (): Tree => {
    const mark = this.#take('-', '+', '!', '√');
    if (!mark) return this.#power();
    const { at, text } = mark;
    const operand = this.#nested(this.#unary);
    if (text === '+') return operand;
    return { type: 'unary', at, operator: text === '√' ? 'sqrt' : (text as '-' | '!'), operand };
  };

  #power(): Tree {
    const base = this.#suffixed(this.#atom());
    const mark = this.#take('^');
    return mark ? binary(mark, '^', base, this.#nested(this.#unary)) : base;
  }

  /** Each suffix is one more level of nesting. */
  #suffixed(operand: Tree): Tree {
    const mark = this.#next;
    const { kind, text, at } = mark;
    let tree: Tree;
    if (kind === 'power') tree = binary(mark, '^', operand, numberOf(mark));
    else if (text === '°') tree = { type: 'unary', at, operator: 'radians', operand };
    else if (text === '!') tree = { type: 'unary', at, operator: 'factorial', operand };
    else if (this.#take('.')) {
      const axis = [...AXES].indexOf(this.#next.text);
      if (axis < 0) throw this.#unexpected('x, y or z');
      tree = { type: 'component', at, operand, axis };
    } else return operand;
    this.#index++;
    if (text === '!' && this.#next.text === '!')
      throw new FormulaError('there is no double factorial. For the factorial of a factorial, write (n!)!.', at);
    return this.#nested(() => this.#suffixed(tree));
  }

  #atom(): Tree {
    const token = this.#next;
    const { kind, at } = token;
    if (this.#take('[')) return { type: 'list', at, items: this.#items(']') };
    if (this.#take('(')) {
      const items = this.#items(')');
      return items.length > 1 ? { type: 'list', at, items } : items[0];
    }
    if (this.#takeBar()) {
      const operand = this.#nested(this.#choice, true);
      if (!this.#takeBar()) throw this.#unexpected('“|”');
      return { type: 'unary', at, operator: '|', operand };
    }
    if (['power', 'symbol', 'primes', 'end'].includes(kind)) throw this.#unexpected('a number, a name or a bracket');
    this.#index++;
    if (kind === 'text') return { type: 'text', at, text: token.text.slice(1, -1) };
    if (kind === 'quoted') return { type: 'name', at, name: token.text.slice(1, -1) };
    if (kind === 'color') return colorOf(token);
    return kind === 'number' ? numberOf(token) : this.#named(token);
  }

  /** Without a bracket a name is a variable, which may well be called angle or length. */
  #named({ text: name, at }: Token): Tree {
    const plain: Tree = { type: 'name', at, name };
    const call = (called: string): Tree => ({ type: 'call', at, name: called, items: this.#items(')') });
    const mark = this.#next;
    if (mark.kind === 'primes') {
      this.#index += 2;
      return { ...(call(name) as Tree & { type: 'call' }), primes: mark.text.length };
    }
    if (mark.text === '(') return this.#call(name, at) ?? plain;
    if (!TAKES_POWER.test(name) || (mark.kind !== 'power' && mark.text !== '^')) return plain;
    this.#index++;
    const exponent = mark.kind === 'power' ? numberOf(mark) : this.#nested(this.#unary);
    if (!this.#take('(')) return binary(mark, '^', plain, exponent);
    if (!isMinusOne(exponent)) return binary(mark, '^', call(name), exponent);
    // The power −1 of a function is its inverse.
    return call(name.startsWith('l') ? 'exp' : `a${name}`);
  }

  /** Nothing, if the bracket that follows the name is a factor. */
  #call(name: string, at: number): Tree | undefined {
    const kind = this.#kindOf(name);
    const unprimed = name.replace(/′+$/, '');
    const isDeclared = (kind ?? (unprimed !== name && this.#kindOf(unprimed))) === 'function';
    const isLoop = LOOPS.includes(name) && (!kind || this.#tokens.some(({ text }) => text === '..'));
    const isBuiltIn = YIELD_TO_VARIABLES.includes(name) ? !kind || isLoop : FUNCTIONS.has(name);
    if (!isDeclared && !isBuiltIn) return undefined;
    this.#index++;
    if (!isDeclared)
      return isLoop ? this.#loop(name as LoopKind, at) : { type: 'call', at, name, items: this.#items(')') };
    const called = kind ? name : unprimed;
    return { type: 'call', at, name: called, items: this.#items(')'), primes: name.length - called.length };
  }

  #loop(kind: LoopKind, at: number): Tree {
    const operand = (): Tree => this.#nested(this.#choice, false);
    const body = operand();
    const ranges: LoopRange[] = [];
    while (this.#take(',', ';') || !ranges.length) {
      const { kind: token, text: name } = this.#next;
      if (token !== 'name') throw this.#unexpected('a range such as “, i: 1..n”');
      this.#index++;
      if (!this.#take('==')) this.#expect(':');
      const from = operand();
      this.#expect('..');
      ranges.push({ name, from, to: operand() });
    }
    this.#expect(')');
    return { type: 'loop', at, kind, body, ranges };
  }

  #items(closer: string): Tree[] {
    const items = [this.#nested(this.#choice, false)];
    while (this.#take(',')) items.push(this.#nested(this.#choice, false));
    this.#expect(closer);
    return items;
  }
}

/** `last` is the operator before the factor that `next` follows. */
function refuseUnclearProduct(next: Token, last?: Token): void {
  if (next.kind === 'number') {
    const hint = 'Put * between factors, or write a vector as (x, y, z).';
    throw new FormulaError(`an operator is missing before ${next.text}. ${hint}`, next.at);
  }
  if (last?.text === '/' || last?.text === '%') {
    const [over, times] = [`a${last.text}(b c)`, `(a${last.text}b) c`];
    throw new FormulaError(`it is ambiguous what is divided by: add brackets, as in ${over} or ${times}.`, next.at);
  }
}

/**
 * Reads a formula, with or without its leading `=`. Throws a `FormulaError`, and nothing else. The caller says which names
 * are functions, since `f(x)²` squares a call and `k(x)²` squares only the bracket.
 */
export function parse(text: string, kindOf: KindOf = () => undefined): Tree {
  const start = /^\s*=/.exec(text)?.[0].length ?? 0;
  if (text.length - start > MAX_LENGTH) {
    throw new FormulaError(`it is longer than the limit of ${MAX_LENGTH.toLocaleString('en')} characters.`);
  }
  return new Parser(tokenize(text, start), kindOf).whole();
}

/** For a first look at a formula's shape, before its names are resolved. Gives nothing for a mistake. */
export function skim(text: string): Tree | undefined {
  try {
    return parse(text, (name) => (FUNCTIONS.has(name) || YIELD_TO_VARIABLES.includes(name) ? undefined : 'function'));
  } catch {
    return undefined;
  }
}
