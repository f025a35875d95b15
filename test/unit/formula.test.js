import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { Cell, CellGraph } from '../../src/core/formula/cells.ts';
import { compile } from '../../src/core/formula/compile.ts';
import { CONSTANTS } from '../../src/core/formula/functions.ts';
import { parse } from '../../src/core/formula/parse.ts';
import { FormulaError, namesIn } from '../../src/core/formula/tree.ts';
import { unknownName } from '../../src/core/formula/unknown-name.ts';

const VARIABLES = new Map(Object.entries({ x: 3, k: 2, θ: 0.5, angle: 4, a: [1, 0, 0], b: [0, 2, 0] }));
const SEEDED = { seed: 20, numRuns: 1500 };

function evaluate(text) {
  const tree = parse(text);
  const known = new Map([...CONSTANTS, ...[...VARIABLES].map(([name, value]) => [name, { value }])]);
  for (const name of namesIn(tree).keys()) if (!known.has(name)) throw unknownName(name, [...VARIABLES.keys()]);
  return compile(tree, known)();
}

const rounded = (value) =>
  Array.isArray(value) ? value.map(rounded) : typeof value === 'number' ? Number(value.toFixed(12)) + 0 : value;

describe('a formula gives', () => {
  const { PI, E, SQRT2, LN2 } = Math;
  // prettier-ignore
  const cases = {
    '=1 + 2 * 3': 7, '-x^2': -9, '2^3^2': 512, '2^-1': 0.5, '2**3': 8, '7 % 4': 3, '8/2/2': 2, '2x': 6, '2pi': 2 * PI,
    'k x': 6, '3(x + 1)': 12, 'k(x + 1)': 8, '(k)(x)': 6, '2x²': 18, 'x⁻¹': 1 / 3, '2πx': 6 * PI, '5 − 2 × x · k': -7,
    '2θ': 1, '2e': 2 * E, '2e3': 2000, '1e-3': 0.001, '.5 + 1.': 1.5, 'k x/2': 3, '1/2*x': 1.5, 'x^2 k': 18, '√4 x': 6,
    'sin(30°)': 0.5, 'degrees(pi)': 180, 'radians(90)': PI / 2, 'log(e) + ln(e) + log10(100)': 4, 'atan2(1, 0)': PI / 2,
    'sin(k x) cos(0)': Math.sin(6), 'min(4, x, 5) + max(k, 1)': 5, 'clamp(x, 0, 1)': 1, 'smoothstep(0, 4, 1)': 5 / 32,
    '2angle': 8, 'x > k && !false': true, '0 < x < 2': false, 'x ≥ 3 ? 1 : k ? 2 : 3': 1, 'x = 3': true, '(x > k) + 1': 2,
    '(1, x, k).y': 3, '[1, 2, 3]': [1, 2, 3], '-a + k b/4': [-1, 1, 0], 'a × b': [0, 0, 2], 'b · b': 4, 'a == a': true,
    'k * cross(a, b)': [0, 0, 4], 'length(b) + dot(a, b)': 2, 'normalize(b)': [0, 1, 0], 'distance(a, b/2)': SQRT2,
    'angle(a, a + b/2)': PI / 4, 'rotate(a, (0, 0, 5), 90°)': [0, 1, 0], 'mix(a, b, 0.25)': [0.75, 0.5, 0], '2a.x': 2,
    'degrees((0, pi, 0))': [0, 180, 0], '[a, a + b]': [[1, 0, 0], [1, 2, 0]], '2 * [a, b] + a': [[3, 0, 0], [1, 4, 0]],
    'k(x)^2': 18, '2^k(x)': 12, 'k > 1 ? [a, b] : [a, b, a]': [[1, 0, 0], [0, 2, 0]], 'k > 1 ? 2 : a': 2, 'a != b': true,
    '(-8)^(1/3)': -2, '(-8)^(2/3)': 4, '(-8)^(-1/x)': -0.5, '(-32)^0.2': -2, '(-8)^(1 + 2/3)': -32, 'pow(-27, 1/3)': -3,
    '(-4)^(1/2)': NaN, '(-8)^0.333': NaN, '(-2)^pi': NaN, '(-1)^(1/101)': -1, 'cbrt(-27)': -3, 'hypot(2, x, 6)': 7,
    'mod(-1, x)': 2, 'mod(1, -x)': -2, 'mod(-6, x)': 0, '-1 % x': -1, 'log2(8)': 3, 'sec(60°) + csc(30°)': 4,
    'cot(45°)': 1, 'asinh(0.75)': LN2, 'acosh(1.25)': LN2, 'atanh(0.6)': LN2, 'sech(ln(2))': 0.8, 'arcsin(1)': PI / 2,
    'arccos(0) + arctan(1)': 0.75 * PI, 'arcsec(2)': PI / 3, 'arccot(-1)': 0.75 * PI, 'arccosh(1.25)': LN2,
    '5!': 120, '0!': 1, '-x!': -6, '2^x!': 64, 'x!k': 12, '(x!)!': 720, 'x! = 6': true, 'x!=3': false, '(-1)!': NaN,
    '0.5!': Math.sqrt(PI) / 2, '(-1.5)!': -2 * Math.sqrt(PI), '1e9!': Infinity, '20.5! / 19.5!': 20.5,
    '|k - x|': 1, '2|-x|': 6, '||k - x| - 4|': 3, '|1 - |x||': 2, '|k||x|': 6, '|b|²': 4, '||b||': 2, '|(2|x|) - 7|': 1,
    '|x| > 4 || |k| > 1': true, '|x|>4||k>1': true, 'sin²(30°)': 0.25, 'sin^2(x) + cos^2(x)': 1, '2cos³(0)x': 6,
    'sin⁻¹(1)': PI / 2, 'tan^-1(1)': PI / 4, 'cos^(-1)(0)': PI / 2, 'angle²(x)': 48,
  };
  for (const [text, value] of Object.entries(cases)) {
    test(text, () => assert.deepEqual(rounded(evaluate(text)), rounded(value)));
  }
});

describe('a mistake is named, with its place', () => {
  const cases = [
    ['=1/2x', /ambiguous/, 4],
    ['=1 2', /operator is missing before 2/, 3],
    ['=1,5', /decimals with a point/, 2],
    ['=(1 + 2', /ends where “\)”/, 7],
    ['=1 + * 2', /“\*” stands where a number/, 5],
    ['=', /ends where a number/, 1],
    ['=x $ 2', /“\$” has no meaning/, 3],
    ['=atan2(1)', /atan2 takes 2 values, not 1/, 1],
    ['=a.length', /x, y or z/, 3],
    ['=1 + (a + 1)', /\+ does not work between a vector of 3 and a number/, 8],
    ['=a * b', /dot\(a, b\) or cross\(a, b\)/, 3],
    ['=x.y', /a vector is needed, but this is a number/, 2],
    ['=(1, a)', /a number is needed/, 1],
    ['=sin x', /sin needs brackets/],
    ['=crss(a)', /Did you mean cross\?/],
    ['=kx', /Did you mean k x\?/],
    ['=sni(x)', /Did you mean sin\?/],
    ['=x!!', /no double factorial/, 2],
    ['=|x', /ends where “\|”/, 3],
    ...['q', 'pj', 'sinc(x)', 'det(a)', 'log1p(x)', 'sgn(x)', 'exp2(x)'].map((text) => [text, /name\. Declare it/]),
    ...['constructor', '__proto__', 'window', 'toString(1)'].map((name) => [name, /is an unknown name/]),
  ];
  for (const [text, message, at] of cases) test(text, () => assert.throws(() => evaluate(text), { message, at }));

  test('past 2,000 characters or 100 levels', () => {
    const nested = (levels) => `${'('.repeat(levels)}1${')'.repeat(levels)}`;
    assert.deepEqual([evaluate(nested(100)), evaluate(`=10${'+1'.repeat(999)}`)], [1, 1009]);
    for (const text of [nested(101), `${'-'.repeat(101)}1`, `${'2^'.repeat(101)}1`, `${'1?1:'.repeat(101)}1`])
      assert.throws(() => parse(text), /100 levels/);
    for (const suffix of ['°', '°!', '² ', '.x']) assert.throws(() => parse(`x${suffix.repeat(990)}`), /100 levels/);
    assert.equal(evaluate(`0${'π'.repeat(1999)}`), 0);
    assert.throws(() => parse(`=100${'+1'.repeat(999)}`), /2,000 characters/);
  });
});

test('random numbers repeat for a seed, and fill a square evenly', () => {
  const numbers = Array.from({ length: 4001 }, (_, i) => evaluate(`random(${i})`));
  assert.deepEqual([evaluate('random(x)'), evaluate('random(-0)')], [numbers[3], numbers[0]]);
  const counts = Array(16).fill(0);
  numbers.slice(1).forEach((next, i) => counts[Math.floor(next * 4) * 4 + Math.floor(numbers[i] * 4)]++);
  // Each count has the mean 250 and a deviation of about 15.
  assert.ok(counts.length === 16 && counts.every((count) => Math.abs(count - 250) < 60), String(counts));
});

test('a compiled formula follows a name whose type changes', () => {
  const v = {};
  const run = compile(parse('k > 0 ? 2v : v'), new Map(Object.entries({ k: { value: 1 }, v })));
  const results = [1, [1, 2], [1, 2, 3], true, 4].map((each) => ((v.value = each), run()));
  assert.deepEqual(results, [2, [2, 4], [2, 4, 6], 2, 8]);
});

describe('any formula', () => {
  const RANKS = { '||': 1, '&&': 2, '<': 3, '>=': 3, '+': 4, '-': 4, '*': 5, '/': 5, '%': 5, '^': 7 };
  const { tree: trees } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.record({ type: fc.constant('number'), value: fc.double({ min: 0, max: 1e22, noNaN: true }) }),
      fc.record({ type: fc.constant('name'), name: fc.constantFrom('x', 'k') }),
      fc.record({ type: fc.constant('unary'), operator: fc.constantFrom('-', '!'), operand: tie('tree') }),
      fc.record({
        type: fc.constant('call'),
        name: fc.constantFrom('sin', 'abs', 'floor'),
        items: fc.tuple(tie('tree')),
      }),
      fc.record({ type: fc.constant('choice'), condition: tie('tree'), ifTrue: tie('tree'), ifFalse: tie('tree') }),
      {
        weight: 5,
        arbitrary: fc.record({
          type: fc.constant('binary'),
          operator: fc.constantFrom(...Object.keys(RANKS)),
          left: tie('tree'),
          right: tie('tree'),
        }),
      },
    ),
  }));

  /** With no more brackets than the ranks of the operators demand. */
  function print(tree, least = 0) {
    const { type, operator } = tree;
    const rank = { binary: RANKS[operator], unary: 6, choice: 0 }[type] ?? 8;
    const text = {
      number: () => `${tree.value}`,
      name: () => tree.name,
      unary: () => operator + print(tree.operand, 6),
      call: () => `${tree.name}(${print(tree.items[0])})`,
      choice: () => `${print(tree.condition, 1)} ? ${print(tree.ifTrue)} : ${print(tree.ifFalse)}`,
      binary: () =>
        `${print(tree.left, rank + (rank === 3 || rank === 7))} ${operator} ${print(tree.right, rank === 7 ? 6 : rank + 1)}`,
    }[type]();
    return rank < least ? `(${text})` : text;
  }

  function toJavaScript({ type, operator, name, value, items, ...parts }) {
    const js = Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, `(${toJavaScript(part)})`]));
    if (type === 'call') return `Math.${name}(${toJavaScript(items[0])})`;
    if (type === 'choice') return `${js.condition} ? ${js.ifTrue} : ${js.ifFalse}`;
    if (type === 'binary')
      return `${RANKS[operator] < 3 ? '!!' : ''}(${js.left} ${operator.replace('^', '**')} ${js.right})`;
    return type === 'unary' ? operator + js.operand : `${name ?? value}`;
  }

  const withoutPlaces = (tree) => JSON.parse(JSON.stringify(tree, (key, value) => (key === 'at' ? undefined : value)));

  test('parses to the tree that it was printed from', () =>
    fc.assert(
      fc.property(trees, (tree) => assert.deepEqual(withoutPlaces(parse(print(tree))), withoutPlaces(tree))),
      SEEDED,
    ));

  test('agrees with JavaScript’s arithmetic', () =>
    fc.assert(
      fc.property(trees, (tree) =>
        assert.equal(evaluate(print(tree)), Function('x', 'k', `return ${toJavaScript(tree)}`)(3, 2)),
      ),
      SEEDED,
    ));

  test('gives a value or a formula’s own error, however it is mutated', () => {
    const pieces = fc.constantFrom(
      ...'()[],.?:^°²−×·=!&| a b\ud800\0',
      '',
      '.x',
      'cross(',
      'rotate(a,',
      '[a,b]',
      '[[a]]',
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), pieces), { minLength: 1, maxLength: 4 });
    const mutate = (text, [place, cut, piece]) =>
      text.slice(0, place % (text.length + 1)) + piece + text.slice((place % (text.length + 1)) + cut);
    const outcomes = new Set();
    fc.assert(
      fc.property(trees, edits, (tree, changes) => {
        try {
          outcomes.add(typeof evaluate(changes.reduce(mutate, print(tree))));
        } catch (error) {
          assert.ok(error instanceof FormulaError, error.stack);
          outcomes.add('refused');
        }
      }),
      SEEDED,
    );
    assert.deepEqual([...outcomes].sort(), ['boolean', 'number', 'object', 'refused']);
  });
});

describe('a graph of cells', () => {
  function setUp() {
    const graph = new CellGraph();
    const runs = [];
    const define = (cell, sources, compute) =>
      graph.define(cell, sources, () => (runs.push(cell.name), compute(...sources.map(({ value }) => value))));
    const cells = new Proxy({}, { get: (all, name) => (all[name] ??= Object.assign(new Cell(), { name })) });
    return { graph, runs, define, cells };
  }

  test('recomputes what a change reaches, once, and nothing else', () => {
    const { graph, runs, define, cells } = setUp();
    define(cells.sum, [cells.twice, cells.sign, cells.a], (...all) => all[0] + all[1] + all[2]);
    define(cells.twice, [cells.a], (a) => 2 * a);
    define(cells.sign, [cells.a], Math.sign);
    define(cells.afterSign, [cells.sign, cells.b], (sign, b) => sign * b);
    for (const name of 'ab') graph.set(cells[name], 1);
    graph.settle();
    runs.length = 0;
    for (const value of [2, 5]) graph.set(cells.a, value);
    graph.settle();
    assert.deepEqual([runs.sort(), cells.sum.value], [['sign', 'sum', 'twice'], 16]);
  });

  test('names a cycle, keeps its values, and recovers', () => {
    const { graph, define, cells } = setUp();
    graph.set(cells.a, 1);
    define(cells.b, [cells.a], (a) => a + 1);
    graph.settle();
    define(cells.a, [cells.b], (b) => b + 1);
    graph.settle();
    assert.deepEqual(
      [cells.a.error.message, cells.a.value, cells.b.value],
      ['these variables form a cycle: a → b → a.', 1, 2],
    );
    graph.set(cells.a, 7);
    graph.settle();
    assert.deepEqual([cells.a.error, cells.b.value], [undefined, 8]);
  });

  test('takes a chain of 50,000, in either order', () => {
    const { graph, define, cells } = setUp();
    for (let i = 50_000; i > 0; i--) define(cells[i], [cells[i - 1]], (before) => before + 1);
    graph.set(cells[0], 0);
    graph.settle();
    assert.equal(cells[50_000].value, 50_000);
  });
});
