import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compile } from '../../src/core/formula/compile.ts';
import { CONSTANTS } from '../../src/core/formula/functions.ts';
import { parse } from '../../src/core/formula/parse.ts';
import { Sampler } from '../../src/core/formula/sampler.ts';
import { diagonalsOf } from '../../src/core/geometry/diagonals.ts';
import { forEachEdge } from '../../src/core/geometry/edges.ts';
import { weldByPosition } from '../../src/core/geometry/weld.ts';
import { formatFixed, formatPart } from '../../src/core/params/digits.ts';
import { Coloring } from '../../src/core/plot/coloring.ts';
import * as curves from '../../src/core/plot/curve.ts';
import * as fields from '../../src/core/plot/field.ts';
import * as implicits from '../../src/core/plot/implicit.ts';
import { readRange } from '../../src/core/plot/lattice.ts';
import { formatReading, formatSample } from '../../src/core/plot/readings.ts';
import * as surfaces from '../../src/core/plot/surface.ts';
import { ticksOf } from '../../src/core/plot/ticks.ts';
import { whole } from './sliced.js';

const curveOver = whole(curves.curveOver);
const fieldOver = whole(fields.fieldOver);
const implicitSurface = whole(implicits.implicitSurface);
const surfaceOver = whole(surfaces.surfaceOver);

const { PI } = Math;
const known = new Map([...CONSTANTS, ['k', { value: 2 }], ['a', { value: [1, 2, 3] }]]);
const bound = (text) => ({ tree: parse(text), known });
const spans = (ranges, cells) => Object.entries(ranges).map(([name, [from, to]]) => ({ name, from, to, cells }));
const height = (text, half = 1, cells = 64) =>
  surfaceOver(bound(text), spans({ x: [-half, half], y: [-half, half] }, cells));
const implicit = (text, half, cells) =>
  implicitSurface(bound(text), spans({ x: [-half, half], y: [-half, half], z: [-half, half] }, cells));
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} against ${expected}`);

/** The three values of a column at the corners of each triangle. */
const cornersOf = ({ indices, columns }, name) =>
  Array.from({ length: indices.length / 3 }, (_, face) => [0, 1, 2].map((at) => columns[name][indices[face * 3 + at]]));
const crosses = (plot, at) =>
  cornersOf(plot, 'x').some((xs) => Math.min(...xs) < at - 1e-6 && Math.max(...xs) > at + 1e-6);

describe('a formula over arrays', () => {
  const FORMULAS = [
    ...['sin(k x) cos(y)', '-x^2 + y^3 - x^4 + 2^y', 'x % 0.3 / y', 'min(x, y, 0.2) + clamp(x, 0, y)', 'k', 'y'],
    ...['0 < x < y ? x : !y', 'x > 0 && y > 0 || x == y', 'length((x, y, 1)) + length(x)', '(x, y, 1).y * a - a / y'],
    ...['cross(a, (x, y, 1))', '(x, y, 0) · a', 'rotate(a, (0, 0, 1), x y)', 'normalize((x, y))', 'abs((x, y))'],
    ...['x > y ? (x, 0) : (0, y)', 'x^(1/3) + |y|^x', 'mod(x, y) + x! + random(x)'],
  ];
  for (const text of FORMULAS) {
    test(`${text} gives what it gives number by number`, () => {
      // Longer than a block, so that a row takes two.
      const lines = [new Float64Array(300).map((_, i) => i / 100 - 1), Float64Array.of(-0.5, 0, 0.7)];
      const sampler = new Sampler(parse(text), ['x', 'y'], known);
      const [xs, ys] = [0, 1].map((axis) =>
        new Float64Array(900).map((_, i) => lines[axis][axis ? Math.floor(i / 300) : i % 300]),
      );
      for (const columns of [whole(() => sampler.overLattice(lines))(), sampler.at([xs, ys])]) {
        xs.forEach((x, i) => {
          const expected = [
            compile(parse(text), new Map([...known, ['x', { value: x }], ['y', { value: ys[i] }]]))(),
          ].flat();
          assert.equal(columns.length, expected.length);
          expected.forEach((value, at) => Object.is(+value, columns[at][i]) || near(columns[at][i], +value, 1e-12));
        });
      }
    });
  }

  test('names a value of the wrong kind, with its place', () => {
    assert.throws(() => new Sampler(parse('1 + (x, 1) * a'), ['x'], known), { message: /which product/, at: 11 });
    assert.throws(() => new Sampler(parse('(x, 1).z'), ['x'], known), /a vector of 2 has no z/);
  });
});

describe('a range', () => {
  const read = (text) =>
    readRange(text).map(({ name, ends }) => [name, ...ends.map((end) => text.slice(...end).trim())]);

  test('is read however its entries are parted', () => {
    const expected = [
      ['x', '-pi', 'min(a, b)'],
      ['θ', '0.5', '.75'],
    ];
    for (const mark of [';', ', ', '\n']) assert.deepEqual(read(`x: -pi..min(a, b)${mark}θ = 0.5...75;`), expected);
  });

  test('is refused without ends, or with a name twice', () => {
    assert.throws(() => read('x: 0 1'), /write each name with its ends/);
    assert.throws(() => read('x: 0..1; x: 1..2'), /names x twice/);
  });
});

describe('a surface', () => {
  test('ends in a clean rim', () => {
    near(height('0 * sqrt(1 - x^2 - y^2)').measure().area, PI, PI * 0.001);
    const dome = height('sqrt(1 - x^2 - y^2)', 1.1).measure();
    near(dome.area, 2 * PI, 2 * PI * 0.01);
    near(dome.min[2], 0, 1e-4);
    near(dome.max[2], 1, 1e-9);
  });

  for (const cells of [63, 64]) {
    test(`has a gap at a pole, and a height that can be framed, on ${cells} cells`, () => {
      for (const [text, half, poles] of [
        ['tan(x)', PI, [-PI / 2, PI / 2]],
        ['tan(x)', PI / 2, []],
        ['1/x', 2, [0]],
        ['1/x^2', 2, [0]],
        ['1/(x^2 + y^2)', 2, []],
        ['ln(abs(x))', 2, []],
        ['x + 0.001/(x - 0.31)', 2, [0.31]],
      ]) {
        const plot = height(text, half, cells);
        const { min, max } = plot.bounds;
        assert.ok(max[2] - min[2] > 1 && max[2] - min[2] < 80, `${text}: ${min[2]} to ${max[2]}`);
        for (const pole of poles) assert.ok(!crosses(plot, pole), `${text} at ${pole}`);
      }
    });

    test(`has steps with no wall, on ${cells} cells`, () => {
      for (const text of ['floor(x)', 'floor(x) + floor(y)', 'sign(x - y)']) {
        const plot = height(text, 2, cells);
        assert.ok(
          cornersOf(plot, 'z').every(([a, b, c]) => a === b && b === c),
          text,
        );
        near(plot.measure().area, 16, 0.01);
      }
    });
  }

  test('keeps a tall peak, a steep slope and a removable hole whole', () => {
    near(height('100 exp(-50 (x^2 + y^2))').bounds.max[2], 100, 1e-9);
    near(height('exp(20x)').bounds.max[2], Math.exp(20), 1);
    for (const text of [
      'tanh(300x)',
      'sin(20x) cos(20y)',
      'abs(x)',
      'sqrt(abs(x))',
      'sin(x y)/(x y)',
      'sin(x)^2 + cos(x)^2 - 1',
    ]) {
      assert.equal(height(text).indices.length, 64 * 64 * 6, text);
    }
    near(height('(1 - cos(length((x, y))))/(x^2 + y^2)').bounds.max[2], 0.5, 1e-4);
  });

  test('is a height along whichever axis is left, and faces up it', () => {
    const plot = surfaceOver(bound('y = 3 + 0x'), spans({ x: [0, 1], z: [0, 2] }, 2));
    assert.deepEqual(plot.bounds, { min: [0, 3, 0], max: [1, 3, 2] });
    assert.deepEqual([...plot.normals.subarray(0, 3)], [0, 1, 0]);
  });

  test('is watertight, outward and smooth across its seams, whichever way it runs', () => {
    for (const ranges of [
      { u: [0, 2 * PI], v: [0, PI] },
      { v: [0, PI], u: [0, 2 * PI] },
    ]) {
      const plot = surfaceOver(bound('(cos(u) sin(v), sin(u) sin(v), cos(v))'), spans(ranges, 64));
      const { watertight, volume } = plot.measure();
      assert.ok(watertight);
      near(volume, (4 / 3) * PI, 0.02);
      plot.normals.forEach((part, at) => near(part, plot.positions[at], 0.02));
      // The meridians, and the parallels but for those at the poles.
      let sides = 0;
      forEachEdge(plot.mesh.data, weldByPosition(plot.positions), () => sides++, diagonalsOf(plot.mesh.data));
      assert.equal(sides, 64 * 64 + 63 * 64);
    }
  });

  test('has opposite normals of full length on the seam of a Möbius strip', () => {
    const { normals } = surfaceOver(
      bound('((2 + v cos(u/2)) cos(u), (2 + v cos(u/2)) sin(u), v sin(u/2))'),
      spans({ u: [0, 2 * PI], v: [-0.5, 0.5] }, 8),
    );
    const [first, last] = [0, 80].map((vertex) => [...normals.subarray(vertex * 3, vertex * 3 + 3)]);
    first.forEach((part, axis) => near(part, -last[axis], 1e-6));
    near(Math.hypot(...first), 1, 1e-6);
  });

  test('keeps its detail far from the origin, and in tiny units', () => {
    const far = surfaceOver(bound('1e-9 (x - 5400000)'), spans({ x: [5400000, 5400020], y: [0, 1] }, 64)).measure();
    near(far.area, 20, 1e-5);
    near(far.max[2], 2e-8, 1e-20);
  });

  test('is refused past the limit on samples', () => {
    assert.throws(() => height('x', 1, 1e6), { name: 'RangeError', message: /limit is 2,200,000/ });
    assert.throws(() => implicit('x = y', 1, 130), RangeError);
    assert.throws(() => curveOver(bound('(t, t)'), spans({ t: [0, 1] }, 1e5)), /limit is 100,000/);
  });
});

describe('an implicit surface', () => {
  test('is watertight, outward and true, also where it passes through samples', () => {
    for (const [text, volume] of [
      ['x^2 + y^2 + z^2 = 1', (4 / 3) * PI],
      ['1 >= x^2 + y^2 + z^2', (4 / 3) * PI],
      ['(sqrt(x^2 + y^2) - 1)^2 + z^2 = 0.25', 2 * PI ** 2 * 0.25],
    ]) {
      const measured = implicit(text, 2, 48).measure();
      assert.ok(measured.watertight, text);
      near(measured.volume, volume, volume * 0.01);
    }
    const sphere = implicit('x^2 + y^2 + z^2 = 1', 2, 32);
    sphere.normals.forEach(
      (part, at) => Number.isNaN(sphere.columns.x[Math.floor(at / 3)]) || near(part, sphere.positions[at], 0.01),
    );
  });

  test('is watertight where the signs on a face are ambiguous', () => {
    assert.ok(
      implicit('sin(37x + 91 y z) + sin(53 y + 17z x) + (x^2 + y^2 + z^2)^6 = 0', 1.3, 20).measure().watertight,
    );
  });

  test('ends in a clean rim where its formula has no value', () => {
    for (const cells of [31, 32]) {
      const disc = implicit('z = 0.1 + 0 * sqrt(1 - x^2 - y^2)', 1.3, cells);
      near(disc.measure().area, PI, PI * 0.005);
      for (const vertex of disc.indices) near(disc.normals[vertex * 3 + 2], 1, 1e-4);
      const slanted = implicit('x + y + z = 0.05 + 0 * sqrt(1 - x^2 - y^2 - z^2)', 1.3, cells);
      near(slanted.measure().area, PI * (1 - 0.05 ** 2 / 3), PI * 0.005);
      near(implicit('x^2 + y^2 + z^2 = 1 + 0 * sqrt(z - 0.5)', 1.3, cells).measure().area, PI, PI * 0.01);
    }
  });

  test('reaches the end of its range beside samples that are infinite', () => {
    near(implicit('z = log(x)', 3, 20).measure().min[2], -3, 1e-6);
  });

  test('stays watertight where it only passes close to such a place', () => {
    const { watertight, volume } = implicit('0.2 = sqrt(1 - x^2 - y^2 - z^2)', 1.3, 31).measure();
    assert.ok(watertight);
    near(volume, (4 / 3) * PI * 0.96 ** 1.5, 0.04);
  });

  test('has no wall at a pole or a jump', () => {
    assert.ok(!crosses(implicit('z = tan(x)', 3, 31), PI / 2));
    // Less the two strips of cells in which it jumps.
    near(implicit('z = floor(x) + 0.3', 1, 21).measure().area, (4 * 19) / 21, 1e-5);
  });
});

test('a jump that is far smaller than the rise across a cell leaves a gap, and a fine staircase leaves none', () => {
  const { runs } = curveOver(bound('x + (x > 0.3) / 100 + mod(x, 0.7) / 100'), spans({ x: [0, 1] }, 8));
  assert.deepEqual(
    runs.map((run) => +run.at(-1)[0].toFixed(6)),
    [0.3, 0.7, 1],
  );
  assert.equal(curveOver(bound('round(100x) / 100'), spans({ x: [0, 1] }, 8)).runs.length, 1);
  // A wall would add to the area of the tilted square.
  const stepped = surfaceOver(bound('x + floor(y + 0.3) / 50'), spans({ x: [-1, 1], y: [-1, 1] }, 8));
  near(stepped.measure().area, 4 * Math.SQRT2, 1e-6);
});

describe('a curve', () => {
  test('breaks at jumps and poles, and reaches the ends of its pieces', () => {
    const { runs } = curveOver(bound('floor(x)'), spans({ x: [0.5, 2.5] }, 7));
    assert.deepEqual(
      runs.map((run) => [run[0][0], run.at(-1)[0], run[0][1]].map((value) => +value.toFixed(6))),
      [
        [0.5, 1, 0],
        [1, 2, 1],
        [2, 2.5, 2],
      ],
    );
    assert.equal(curveOver(bound('(t, tan(t), 0)'), spans({ t: [-3, 3] }, 256)).runs.length, 3);
  });

  test('is closed where its ends meet', () => {
    const closes = (to) => curveOver(bound('(cos(t), sin(t))'), spans({ t: [0, to] }, 16)).closed;
    assert.deepEqual([closes(2 * PI), closes(6)], [true, false]);
  });
});

describe('a field', () => {
  test('has arrows to one scale, the longest just short of a cell, and none for a zero vector', () => {
    const { runs, columns } = fieldOver(bound('(x, 0)'), spans({ z: [0, 2], x: [0, 2] }, 2));
    assert.deepEqual(runs.slice(0, 2), [
      [
        [1, 0, 0],
        [1.45, 0, 0],
      ],
      [
        [2, 0, 0],
        [2.9, 0, 0],
      ],
    ]);
    assert.deepEqual([runs.length, ...columns.magnitude.subarray(0, 4)], [6, 1, 1, 2, 2]);
  });
});

describe('ticks', () => {
  const texts = (...args) =>
    ticksOf(...args)
      .map(({ text }) => text)
      .join(' ');

  test('are round and distinct at any scale', () => {
    assert.equal(texts(-PI, PI, 6), '-3 -2 -1 0 1 2 3');
    assert.equal(texts(0.3, -0.1, 4), '-0.1 0 0.1 0.2 0.3');
    assert.equal(texts(0, 1e-9, 5), '0 2e-10 4e-10 6e-10 8e-10 1e-9');
    assert.equal(texts(5400000, 5400020, 4), '5400000 5400005 5400010 5400015 5400020');
    assert.equal(texts(0, 1.5e12, 3), '0 5e11 1e12 1.5e12');
    assert.equal(texts(7, 7, 5), '7');
  });
});

test('a curve takes an equation that gives one coordinate, and odd roots of negative numbers', () => {
  const ends = (text, name) => {
    const [run, ...more] = curveOver(bound(text), spans({ [name]: [-8, 8] }, 16)).runs;
    assert.equal(more.length, 0);
    return [run[0], run.at(-1)];
  };
  assert.deepEqual(ends('y = x²', 'x'), [
    [-8, 64, 0],
    [8, 64, 0],
  ]);
  assert.deepEqual(ends('2y = x', 'y'), [
    [-16, -8, 0],
    [16, 8, 0],
  ]);
  ends('x^(1/3)', 'x')
    .flat()
    .forEach((part, index) => near(part, [-8, -2, 0, 8, 2, 0][index], 1e-12));
  assert.throws(() => ends('x² + y² = 1', 'x'), /must give one coordinate/);
});

test('an empty plot says why', () => {
  assert.match(
    implicit('x² + y² + z² = 25', 2, 12).whyEmpty,
    /does not lie in the range x: -2..2.*Try range="x: -[36]/,
  );
  assert.match(implicit('(x² + y² + z² - 1.1)² = 0', 2, 12).whyEmpty, /never changes sign/);
  assert.match(height('sqrt(-1 - x²)', 1, 8).whyEmpty, /has no value/);
  assert.match(fieldOver(bound('(0, 0)'), spans({ x: [0, 1], y: [0, 1] }, 2)).whyEmpty, /it is zero/);
  assert.equal(implicit('x² + y² + z² = 1', 2, 12).whyEmpty, undefined);
});

test('a constant has one colour, and small or close values keep theirs', () => {
  const extremesOf = (values) => new Coloring([values], (each) => each, { stops: [] }).extremes;
  const angles = Array.from({ length: 100 }, (_, index) => index / 7);
  const ones = angles.map((x) => Math.sin(x) ** 2 + Math.cos(x) ** 2);
  assert.ok(new Set(ones).size > 1);
  assert.deepEqual(
    [extremesOf(ones), extremesOf(ones.map((one) => one - 1))],
    [
      [1, 1],
      [0, 0],
    ],
  );
  for (const pair of [
    [1.6e-19, 3.2e-19],
    [1790000000000001, 1790000000000002],
  ])
    assert.deepEqual(extremesOf(pair), pair);
});

test('a small number keeps its digits beside a large one', () => {
  assert.deepEqual([formatReading(420.2, 850_000), formatSample(420.25, 850_000)], ['420', '420.25']);
  assert.deepEqual([formatFixed(0.001, 1e-5), formatFixed(0.001, 0.01)], ['0.00100', '0.001']);
  assert.deepEqual(
    [1000.001, 1000.004].map((end, _, ends) => formatPart(end, ends)),
    ['1000.001', '1000.004'],
  );
});
