import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { compile, evaluate } from '../../src/core/formula/compile.ts';
import { withValues } from '../../src/core/formula/live-text.ts';
import { Sampler } from '../../src/core/formula/sampler.ts';
import { declared } from './declared.js';

const { PI, E, sin, cos, sqrt, log } = Math;
const read = declared({
  ...{ k: 2, n: 10, p: [1, 2, 3], twice: '=2k', place: 'Asia', 'f(x, y)': 'k x² y', 'g(t)': 'sin(t)' },
  ...{ 'F(x, y, z)': '(x y, y z, z x²)', 'r(t)': '(cos(t), sin(t), t)', 'size(v)': 'v · v', 'G(x, y)': '(-y, x)' },
  ...{ 'area(b)': 'integral(x², x: 0..b)', 'whole(x)': 'x!' },
});

/** Both evaluators must give it. */
function valueOf(text, from = read) {
  const { tree, known } = from(text);
  const value = compile(tree, known)();
  assert.deepEqual(evaluate(tree, known), value);
  return value;
}

function near(actual, expected, tolerance = 1e-12) {
  const [a, b] = [actual, expected].map((value) => [value].flat());
  assert.equal(a.length, b.length, `${a} against ${b}`);
  b.forEach((part, at) =>
    assert.ok(Math.abs(a[at] - part) <= tolerance * Math.max(1, Math.abs(part)), `${a} against ${b}`),
  );
}

describe('functions, derivatives and sums', () => {
  const cases = {
    ...{ 'f(1, 3)': 6, 'f(p)': 4, 'g(p)': sin(1), 'size(p)': 14, 'f(2, 1)²': 64, 'k(n + 1)': 22, '1/f(1, 1)': 0.5 },
    ...{ "g'(1)": cos(1), "g''(1)": -sin(1), 'g′(1)': cos(1), 'g’(1)': cos(1), "r'(0)": [0, 1, 1], "g(g'(0))": sin(1) },
    ...{ 'diff(k³, k)': 12, 'diff(diff(k³, k), k)': 12, 'diff(f(3, 1), k)': 9, 'diff(twice², k)': 16, 'diff(n, k)': 0 },
    ...{ 'grad(f, p)': [8, 2, 0], 'grad(f, (1, 2))': [8, 2], 'grad(size, p)': [2, 4, 6], 'div(F, p)': 6 },
    ...{ 'curl(F, p)': [-2, -6, -1], 'curl(G, p)': [0, 0, 2], 'div(G, p)': 0, 'diff(k > 0 ? k : sqrt(-k), k)': 1 },
    ...{ 'sum(i, i: 1..n)': 55, 'sum(i j, i: 1..3; j: 1..i)': 25, 'product(i, i: 1..5)': 120, 'sum(1, i: 1..0)': 0 },
    ...{ 'sum((i, 1), i = 1..3)': [6, 3], 'sum(n, n: 1..n)': 55, 'sum(1, i: 1..0.3/0.1)': 3, 'sum(i, i: 0.5..2.5)': 3 },
    ...{ 'diff(sum(k^i, i: 0..3), k)': 17, 'diff(product(k - i, i: 1..3), k)': -1, "area'(3)": 9, "area''(3)": 6 },
    ...{ 'diff(integral(sin(k x), x: 0..k), k)': 2 * sin(4) - (1 - cos(4)) / 4, 'sum(diff(i³, i), i: 1..2)': 15 },
    ...{ '#ff8000': [255, 128, 0, 1], '#f008': [255, 0, 0, 8 / 15], 'hsl(210, 50, 40)': [51, 102, 153, 1] },
    ...{ 'hsl(-60, 100, 50)': [255, 0, 255, 1], 'mix(#000, rgb(10, 20, 30), 0.5)': [5, 10, 15, 1] },
    ...{ "place == 'Asia' ? 1 : 2": 1, "place != 'asia' ? 1 : 2": 1, '`k` + 1': 3 },
  };
  for (const [text, value] of Object.entries(cases)) test(text, () => near(valueOf(text), value, 1e-9));

  const mistakes = [
    ['1 + f(1)', /f\(x, y\) takes 2 values, not 1/, 4],
    ['F((1, 2))', /takes 3 values, not a vector of 2/, 0],
    ['f + 1', /f is a function/, 0],
    ["f'(1, 2)", /needs a function of one variable/, 0],
    ["k'(1)", /k is no function/, 0],
    ['grad(k + 1, p)', /takes the name of a function/, 7],
    ['diff(k, p)', /a number is needed/, 0],
    ["2 whole'(2)", /cannot be differentiated/, 2],
    ['sum(i)', /a range such as/, 5],
    ['place + 1', /text can only be compared/, 6],
    ['place == 1', /text can only be compared/, 6],
    ['#12', /is no colour/, 0],
    ['diff(integral(x < k ? 1 : 0, x: 0..5), k)', /moves a jump/, 0],
  ];
  for (const [text, message, at] of mistakes) test(text, () => assert.throws(() => valueOf(text), { message, at }));

  test('a variable may have the name of a new function', () => {
    const own = declared({ sum: 3, div: 4 });
    assert.deepEqual(
      ['sum(1 + 1)', 'div(2)', 'sum(sum, i: 1..2)'].map((text) => valueOf(text, own)),
      [6, 8, 6],
    );
  });
});

test('the derivatives of random formulas match finite differences, in each evaluator', () => {
  const UNARY = 'sin cos tan atan sinh cosh tanh asinh exp abs cbrt sec acot radians degrees g -'.split(' ');
  const GUARDED = [
    'sqrt(1 + #²)',
    'ln(2 + sin(#))',
    'log2(1 + #²)',
    'log10(1 + #²)',
    'asin(tanh(#)/2)',
    'acos(tanh(#)/2)',
  ];
  const MORE = ['acosh(2 + #²)', 'atanh(sin(#)/2)', '#³', 'sum(sin(i #), i: 1..3)', 'product(i + #, i: 1..2)', "g'(#)"];
  const BINARY = [
    '# + @',
    '# - @',
    '# * @',
    '# / (2 + @²)',
    '(1 + #²)^sin(@)',
    'atan2(#, @)',
    'hypot(#, @)',
    'min(#, @)',
  ];
  const OTHERS = ['max(#, @)', 'mod(#, 2 + @²)', '# % (2 + @²)', 'mix(#, @, x)', 'smoothstep(#, 9 + @², x)', 'f(#, @)'];
  const LAST = ['clamp(x, #, 1 + @²)', '# < @ ? x : x²', 'length((#, @, 1))', 'integral(cos(u #), u: 0..sin(@))'];
  const fill = (form, a, b) => form.replaceAll('#', `(${a})`).replaceAll('@', `(${b})`);
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('x', 'x', 'k', '0.7'),
      fc
        .tuple(fc.constantFrom(...UNARY.map((name) => `${name}(#)`), ...GUARDED, ...MORE), tie('formula'))
        .map((all) => fill(...all)),
      fc
        .tuple(fc.constantFrom(...BINARY, ...OTHERS, ...LAST), tie('formula'), tie('formula'))
        .map((all) => fill(...all)),
    ),
  }));
  let compared = 0;
  const property = fc.property(formula, fc.integer({ min: -15, max: 15 }), (text, tenths) => {
    const x = tenths / 10 + 0.0137;
    const sampled = (own, places) => {
      const { tree, known } = read(own);
      return new Sampler(tree, ['x'], known).at([Float64Array.from(places)])[0];
    };
    const quotient = (h) => sampled(text, [x + h, x - h]).reduce((ahead, behind) => (ahead - behind) / (2 * h));
    const [coarse, fine] = [2e-4, 1e-4].map(quotient);
    // Beside a pole, a jump or a kink, a difference says nothing.
    if (!(Math.abs(coarse - fine) < 1e-6 * (1 + Math.abs(fine)) && Math.abs(sampled(text, [x])[0]) < 1e4)) return;
    let slope;
    try {
      [slope] = sampled(`diff(${text}, x)`, [x]);
    } catch (error) {
      return assert.match(error.message, /moves a jump/);
    }
    // The rules give no value at a singular point that the whole formula happens to cancel, as in cbrt(x - x).
    if (Number.isNaN(slope)) return;
    compared++;
    near(slope, fine, 1e-5);
    const { tree, known } = read(`diff(${text}, x)`);
    for (const own of [new Map([...known, ['x', { value: x }]])])
      near([compile(tree, own)(), evaluate(tree, own)], [slope, slope], 1e-9);
  });
  fc.assert(property, { seed: 24, numRuns: 1500 });
  assert.ok(compared > 1300, `${compared}`);
});

describe('an integral', () => {
  const SPIKES = {
    '1 + 1e4 (tanh(1e7 (x - 0.3)) - tanh(1e7 (x - 0.3001))), x: 0..1': 3,
    'sin(x) + 1e5 * 2^(-1e10 (x - 0.77)²), x: 0..1': 1 - cos(1) + sqrt(PI / log(2)),
    '1 + cos(x)^1000000, x: 1..20': 19 + 6 * sqrt((2 * PI) / 1e6) * (1 - 1 / 4e6),
    '1 + 1e3 (mod(x, 1) < 1e-3), x: 0.5..30.5': 60,
    '1 + 1e9 exp(-1e9 x), x: 0..1': 2,
    '1 + 1e3 (mod(x, 1) < 1e-3), x: 0..7.5': 15.5,
    'x² + y² < 1 || (x - 3)² + (y - 2.2)² < 1e-3, x: -2..5; y: -2..5': 1.001 * PI,
    '1 + 1e6 exp(-1e6 ((x - 0.3)² + (y - 0.8)²)), x: 0..1; y: 0..1': 1 + PI,
    '1 + 1e3 (x % 1 < 1e-3), x: 0.5..30.5': 60,
    '1 + 1e5 (|sin(pi x)| < 1e-5 pi), x: 0.5..100.5': 300,
    '1 + sum(1e4 exp(-1e8 (x - i)²) / 2^i, i: 1..20), x: 0..70': 70 + sqrt(PI) * (1 - 2 ** -20),
    'exp(sin(300x)) + 1e7 (|x - 0.3| < 1e-7), x: 0..2pi': 2 * PI * 1.2660658777520084 + 2,
    'sin(x)² + cos(x)² - 1 + 1e5 exp(-1e10 (x - 0.3)²), x: 0..1': sqrt(PI),
  };
  for (const [text, value] of Object.entries(SPIKES))
    test(`finds what lies between its samples in ${text}`, () => near(valueOf(`integral(${text})`), value, 1e-7));

  // Each is 0.7 at one place between 0.6 and 1.5, or between the ends given, and has this slope there.
  const CROSSINGS = [
    ['tan(x)', 1.49],
    ['atan2(x, 1)', cos(0.7) ** 2],
    ['x! - 1.3', 2 * (1.5 - 0.5772156649015329), 1, 2.7],
    ['x! + 0.7 - 4 sqrt(pi) / 3', (4 / 3) * sqrt(PI) * 0.7031566406452432, -2.56, -2.3],
    ['-x^(1/3)', 1 / (3 * 0.49), -1, 1],
    ['mod(2, x)', 1, 1.1, 1.9],
    ['sum(x i, i: 1..3) - 4', 6],
    ['product(x, i: 1..2)', 2 * sqrt(0.7)],
    ['integral(t, t: 0..x)', sqrt(1.4)],
  ];
  for (const [inner, slope, from = 0.6, to = 1.5] of CROSSINGS)
    test(`finds a spike behind ${inner}`, () =>
      near(
        valueOf(`integral(1 + 1e5 / (1 + (1e5 (${inner} - 0.7))^40), x: ${from}..${to})`),
        to - from + (2 * PI) / 40 / sin(PI / 40) / slope,
        1e-5,
      ));

  for (const count of [1000, 100_000])
    test(`refuses ${count} narrow spikes`, () =>
      assert.throws(() => valueOf(`integral(1 + 1e5 (mod(x, 1) < 1e-5), x: 0.5..${count}.5)`), {
        message: /too many narrow spikes/,
      }));

  const ZEROS = [
    'sin(x) cos(2x), x: 0..2pi',
    'exp(x) sin(y), x: 0..1; y: 0..2pi',
    'exp(x) cos(x + y), x: 0..1; y: 0..2pi',
    'sin(x)² + cos(x)² - 1, x: 0..3',
    'ln(exp(x)) - x, x: 0..2',
    'sum(cos(x + 2pi i / 3), i: 1..3), x: 0..5',
    'div(pull, (x, y, z)), x: 1..2; y: 1..2; z: 1..2',
  ];
  for (const text of ZEROS)
    test(`${text} is zero, and no rounding error`, () =>
      assert.equal(valueOf(`integral(${text})`, declared({ 'pull(r)': '9e9 r / |r|³' })), 0));

  test('takes neither a small integrand nor one that is noisy in places for zero', () => {
    near(1e30 * valueOf('integral(1e-30 sin(100x + 1), x: 0..1)'), (cos(1) - cos(101)) / 100, 1e-9);
    near(valueOf('integral((x - sin(x)) / x³, x: 0..1)'), 0.16392818052160962, 1e-9);
    near(1e9 * valueOf('integral(sin(x) + 1e-9, x: 0..2pi)'), 2 * PI, 1e-5);
  });

  test('finds a bump of any width, wherever it lies', () => {
    const between = (min, max) => fc.integer({ min: 0, max: 1e6 }).map((at) => min + ((max - min) * at) / 1e6);
    const bumps = [
      (u) => [`(1 - smoothstep(0, 1, ${u}²))`, 2 * (1 - 3 / 5 + 2 / 7)],
      (u) => [`1 / (1 + ${u}^40)`, (2 * PI) / 40 / sin(PI / 40)],
      (u) => [`(floor(${u}) == 0)`, 1],
    ];
    fc.assert(
      fc.property(between(0.2, 0.8), between(1, 7), fc.constantFrom(...bumps), (place, digits, bumpOf) => {
        const [bump, area] = bumpOf(`(${10 ** digits} (x - ${place}))`);
        near(valueOf(`integral(x + ${10 ** digits} * ${bump}, x: 0..1)`), 0.5 + area, 1e-6);
      }),
      { numRuns: 300, seed: 1 },
    );
  });

  test('is not slowed past the limit on work by terms that cancel', () =>
    near(valueOf('sum(integral(|(sin(x), cos(x), 1)|, x: 0..i / 100), i: 1..5000)'), 125_025 * sqrt(2), 1e-9));

  const cases = {
    ...{ 'sin(x), x: 0..pi': 2, 'exp(x), x: 1..0': 1 - E, 'x y, x: 0..1; y: 0..x': 1 / 8, 'x, x: -1..1': 0 },
    ...{
      'exp(-x²), x: -1000..1000': sqrt(PI),
      'sin(100x), x: 0..1': (1 - cos(100)) / 100,
      '1/(1 + x²), x: 0..1e6': Math.atan(1e6),
    },
    ...{
      '|x - 0.3|, x: 0..1': 0.29,
      'floor(x), x: 0..10.5': 50,
      '1e5 floor(x), x: 0..1.00001': 1,
      'x < 0.123 ? 1 : 0, x: 0..1': 0.123,
      'max(x, 1 - x), x: 0..1': 0.75,
    },
    ...{
      '1/sqrt(x), x: 0..1': 2,
      'ln(x), x: 0..1': -1,
      '1/sqrt(1 - x²), x: -1..1': PI,
      'x^-0.9, x: 0..1': 10,
      'ln(1 - x), x: 0..1': -1,
    },
    ...{
      'sin(x)/x, x: -1..1': 1.892166140734366,
      '1/sqrt(|x - 0.3|), x: 0..1': 2 * (sqrt(0.3) + sqrt(0.7)),
      '1/x, x: 1e-9..1': log(1e9),
    },
    ...{ 'x² + y² < 1, x: -2..2; y: -2..2': PI, '(x - 0.3)² + (y - 0.2)² < 0.25, x: -1..1; y: -1..1': PI / 4 },
    ...{ '1, x: -1..1; y: -sqrt(1 - x²)..sqrt(1 - x²); z: 0..sqrt(1 - x² - y²)': (2 * PI) / 3 },
    ...{
      'exp(x + y + z), x: 0..1; y: 0..1; z: 0..1': (E - 1) ** 3,
      '(x, 2x), x: 0..1': [0.5, 1],
      '1/cbrt(1 - x)², x: 0..1': 3,
    },
    ...{
      'exp(-x²), x: -1000..3000': sqrt(PI),
      'exp(-(x - 40)²) + exp(-(x + 700)² / 4), x: -1000..3000': 3 * sqrt(PI),
      'x² exp(-x²), x: -1000..3000': sqrt(PI) / 2,
      'exp(-x² - y²), x: -100..300; y: -500..200': PI,
      '1/cosh(x - 3), x: -5000..9000': PI,
      'exp(-x), x: 0..1e9': 1,
      'x^(-2/3), x: -1..8': 9,
      'sqrt(tan(x)), x: 0..pi/2': PI / sqrt(2),
      'exp(-x² - y² - z²), x: 0..2; y: 0..2; z: 0..2': ((sqrt(PI) / 2) * 0.9953222650189527) ** 3,
      'exp(ln((x + 1)! / x!)), x: 0..2': 4,
      'x² + y² < 0.01 ? 1 : 0, x: -3..5; y: -3..5': PI / 100,
    },
  };
  for (const [text, value] of Object.entries(cases)) test(text, () => near(valueOf(`integral(${text})`), value, 1e-8));

  test('has six digits at a very steep end', () =>
    near(valueOf('integral(x (2 - x)^-0.9, x: 1..2)'), 20 - 1 / 1.1, 1e-6));

  const divergent = [
    '1/x, x: 0..1',
    '1/x, x: -1..1',
    '1/(x - 0.3)², x: 0..1',
    'tan(x), x: 0..2',
    '1/cos(x)², x: 0..pi/2',
    'sqrt(x), x: -1..1',
    '1/(1 - x), x: 0..1',
    '1/(x - 0.3), x: 0..1',
    'x, x: 0..1/0',
    '(1 - x)^-1.1, x: 0..1',
  ];
  for (const text of divergent)
    test(`${text} is a warning, and no number`, () =>
      assert.throws(() => valueOf(`integral(${text})`), { message: /converge|finite/, value: NaN }));

  test('that a choice passes over is no mistake', () => near(valueOf('k > 0 ? 1 : integral(1/x, x: 0..k)'), 1));
});

describe('the limit on work refuses', () => {
  const doubling = { 'f0(x)': 'x' };
  for (let level = 1; level <= 40; level++) doubling[`f${level}(x)`] = `f${level - 1}(x) + f${level - 1}(x + 1)`;
  const cases = [
    ['a long sum', 'sum(1/i, i: 1..1e12)'],
    ['a long sum within an integral', 'integral(sum(exp(-i x), i: 1..4e7), x: 1..2)'],
    ['nested sums', 'sum(i j k, i: 1..1e5; j: 1..1e5)'],
    ['nested integrals', 'integral(sin(a b c d u v w), a: 0..9; b: 0..9; c: 0..9; d: 0..9; u: 0..9; v: 0..9; w: 0..9)'],
    ['functions that double at each level', 'f40(1)', declared(doubling)],
    ['a derivative of a high order', `h${"'".repeat(30)}(1)`, declared({ 'h(x)': 'exp(sin(x)) / x' })],
  ];
  for (const [name, text, from] of cases)
    test(name, () => assert.throws(() => valueOf(text, from), /limit of 50,000,000 steps/));
});

test('live values are rounded, and can never become TeX', () => {
  const cases = [
    ['{=a}, {=b}, {=c:3}, {=d}, {=e ? 1 : 2}', [6, -1.234, 0.5, 0.00123, 1], '6, −1.23, 0.500, 0.0012, 1'],
    ['{=a} {=b}', [NaN, undefined], 'undefined ?'],
    ['\\(\\frac{=a}{=b}\\)', [12, 3.5], '\\(\\frac{12}{3.50}\\)'],
    ['\\({=a}\\)', ['}\\x'], '\\(\\text{\\char125{}\\char92{}x}\\)'],
    ['{=a}', ['\\(x\\)'], '\u2068\\\u2060(x\\\u2060)\u2069'],
  ];
  for (const [text, results, shown] of cases) assert.equal(withValues(text, results), shown);
});
