import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { evaluate } from '../../src/core/formula/compile.ts';
import { parse } from '../../src/core/formula/parse.ts';
import { metered } from '../../src/core/formula/work.ts';
import * as curves from '../../src/core/plot/curve.ts';
import * as fields from '../../src/core/plot/field.ts';
import * as flows from '../../src/core/plot/flow-lines.ts';
import * as implicits from '../../src/core/plot/implicit.ts';
import * as surfaces from '../../src/core/plot/surface.ts';
import * as trajectories from '../../src/core/plot/trajectory.ts';
import { Sampler } from '../../src/core/formula/sampler.ts';
import { atOnce } from '../../src/core/sliced.ts';
import { declared } from './declared.js';
import { whole } from './sliced.js';

const curveOver = whole(curves.curveOver);
const fieldOver = whole(fields.fieldOver);
const flowLines = whole(flows.flowLines);
const implicitSurface = whole(implicits.implicitSurface);
const surfaceOver = whole(surfaces.surfaceOver);
const trajectoryOf = whole(trajectories.trajectoryOf);

const { PI, hypot, abs } = Math;
const read = declared({ 'ball(x, y, z)': 'x² + y² + z² < 1' });
const spans = (ranges, cells) => Object.entries(ranges).map(([name, [from, to]]) => ({ name, from, to, cells }));
const square = (half, cells) => spans({ x: [-half, half], y: [-half, half] }, cells);
const cube = (half, cells) => spans({ x: [-half, half], y: [-half, half], z: [-half, half] }, cells);
const near = (actual, expected, tolerance) =>
  assert.ok(abs(actual - expected) <= tolerance, `${actual} against ${expected}`);

describe('a solid from inequalities is closed, and has its volume', () => {
  const cases = {
    'x² + y² + z² < 1 && z > 0': (2 * PI) / 3,
    'ball(x, y, z) && z > hypot(x, y)': ((2 * PI) / 3) * (1 - Math.SQRT1_2),
    'x² + y² < 1 && x² + z² < 1': 16 / 3,
    '0 < z < sqrt(1 - x² - y²)': (2 * PI) / 3,
    'x > 0 && y > 0 && z > 0 && x + y + z < 1': 1 / 6,
    '|x| + |y| + |z| < 1': 4 / 3,
    'x² + y² < 1': 3 * PI,
    'ball(x, y, z) && !ball(2x, 2y, 2z)': (7 * PI) / 6,
    'ball(2x - 1, 2y, 2z) || x < -1': PI / 6 + 4.5,
    '1 < x² + y² + z² < 1.001': ((4 * PI) / 3) * (1.001 ** 1.5 - 1),
    '|hypot(x, y) - 1| < 0.001 && 0 < z < 1': 0.004 * PI,
    'x² + y² < 1 && 0.3 < z < 0.3001': 1e-4 * PI,
    '(x + y + z)² < 1e-6 && x² + y² < 1': 0.002 * PI,
    '0 < z < x² / 100': 0.0675,
    'mod(floor(x), 2) && y > 0 && z > 0': 1.5 ** 3,
    'x < 0 ? ball(x, y, z) : max(x, |y|, |z|) < 1': (2 * PI) / 3 + 4,
    true: 27,
  };
  for (const [text, volume] of Object.entries(cases)) {
    test(text, () => {
      const measured = implicitSurface(read(text), cube(1.5, 48)).measure();
      assert.ok(measured.watertight);
      near(measured.volume, volume, volume * 0.01);
    });
  }

  test('a tilted box has its true corners and area', () => {
    const { area, volume, max } = implicitSurface(
      read('-0.7 < 0.6x + 0.8y < 0.7 && -0.7 < 0.8x - 0.6y < 0.7 && -0.7 < z < 0.7'),
      cube(1.5, 20),
    ).measure();
    near(area, 6 * 1.4 ** 2, 0.01);
    near(volume, 1.4 ** 3, 0.003);
    near(max[0], 0.98, 1e-4);
  });

  test('a rod and a ball that are far thinner than a cell reach their true ends', () => {
    const { min, max, watertight } = implicitSurface(
      read('(x - 0.3)² + y² < 1e-6 && z < 1 || (x + 1)² + (y - 1)² + z² < 1e-6'),
      cube(1.5, 20),
    ).measure();
    assert.ok(watertight);
    [-1.001, -0.001, -1.5, 0.301, 1.001, 1].forEach((end, at) => near([...min, ...max][at], end, 1e-7));
  });

  test('a step in a height has a sharp, upright wall', () => {
    for (const height of [
      'x < 0.3 ? 0.2 : 0.7',
      '0.2 + floor(x / 2 + 0.85) / 2',
      '0.2 + floor((x + 1) / 1.3) / 2 + floor((y + 1) / 2)',
      '0.45 + sign(x - 0.3) / 4',
    ]) {
      const { volume, area, watertight } = implicitSurface(read(`0 < z < (${height})`), cube(1, 10)).measure();
      const profile = 1.3 * 0.2 + 0.7 * 0.7;
      assert.ok(watertight);
      near(volume, 2 * profile, 1e-5);
      near(area, 2 * profile + 2 * (4 + 2 * 0.7), 1e-5);
    }
  });

  test('parts that touch have no wall between them', () =>
    near(implicitSurface(read('x < 0.1 && y < 0 || x >= 0.1 && y < 0'), cube(1, 9)).measure().area, 16, 1e-5));

  test('each face beside a crease has its own normal', () => {
    const { normals, positions } = implicitSurface(read('|x| + |y| + |z| < 1'), cube(1.5, 16));
    normals.forEach((part, at) => {
      near(abs(part), 1 / Math.sqrt(3), 1e-4);
      assert.ok(part * positions[at] > -1e-6);
    });
  });

  test('a heart is shaded smoothly round its waist, where its formula has no slope', () => {
    const { normals, columns } = implicitSurface(read('(x² + 9y²/4 + z² - 1)³ < x² z³ + 9y² z³/80'), cube(2, 48));
    const waist = [...columns.z.keys()].filter((i) => abs(columns.z[i]) < 1e-6);
    assert.ok(waist.length > 50);
    // The waist is an ellipse, which the plot's own box makes nearly a circle.
    for (const i of waist) assert.ok(normals[i * 3] * columns.x[i] + 1.5 * normals[i * 3 + 1] * columns.y[i] > 0.75);
  });

  test('whatever its inequalities, and wherever the samples fall', () => {
    const number = fc.integer({ min: -8, max: 8 }).map((eighths) => `(${eighths / 8})`);
    const inequality = fc
      .tuple(fc.nat(6), number, number, number)
      .map(
        ([kind, a, b, c]) =>
          [
            `${a} x + ${b} y + z < ${c}`,
            `(x - ${a})² + (y - ${b})² + (z - ${c})² < 0.5`,
            `|x - ${a} y| < ${b}²`,
            `y > ${a}`,
            `z < sqrt(1 - x² - ${a} y)`,
            `x y > ${a} z`,
            `z < floor(2x + ${a} y) / 4 + (y < ${b} ? ${c} : 0)`,
          ][kind],
      );
    const { solid } = fc.letrec((tie) => ({
      solid: fc.oneof(
        { maxDepth: 2 },
        inequality,
        fc
          .tuple(tie('solid'), fc.constantFrom('&&', '||', '&& !'), tie('solid'))
          .map(([a, join, b]) => `(${a}) ${join} (${b})`),
      ),
    }));
    fc.assert(
      fc.property(solid, fc.integer({ min: 15, max: 18 }), (text, cells) => {
        const { tree, known } = read(text);
        const line = Float64Array.from({ length: 60 }, (_, i) => (i + 0.4321) / 30 - 1);
        const [holds] = atOnce(
          new Sampler(tree, [...'xyz'], known).overLattice([0, 1e-3, 3e-3].map((by) => line.map((at) => at + by))),
        );
        const { volume, watertight, triangles } = implicitSurface(read(text), cube(1, cells)).measure();
        near(volume, (8 * holds.reduce((sum, one) => sum + one)) / holds.length, 0.2);
        assert.ok(watertight || !triangles);
      }),
      { numRuns: 60, seed: 1 },
    );
  });

  test('an equation within it is a mistake', () =>
    assert.throws(() => implicitSurface(read('x² + y² + z² = 1 && z > 0'), cube(2, 8)), /give the rest as where/));
});

describe('where, and ranges that depend', () => {
  const where = (text, condition) => ({ ...read(text), where: read(condition) });

  test('a height gets a rim on the condition’s border', () => {
    const plot = surfaceOver(where('0', 'x² + y² < 0.81'), square(1, 32));
    near(plot.measure().area, 0.81 * PI, 0.005);
    near(Math.max(...[...plot.columns.x].map((x, i) => hypot(x, plot.columns.y[i]) || 0)), 0.9, 1e-8);
  });

  test('it reads the coordinates of a parametric surface, an equation’s surface and a curve', () => {
    const ball = spans({ u: [0, PI], v: [0, 2 * PI] }, 64);
    near(surfaceOver(where('(sin(u) cos(v), sin(u) sin(v), cos(u))', 'z > 0.5'), ball).measure().area, PI, 0.01);
    near(implicitSurface(where('x² + y² + z² = 1', 'z > 0.5'), cube(1.2, 40)).measure().area, PI, 0.02);
    const { runs } = curveOver(where('(cos(t), sin(t))', 'x < 0.5'), spans({ t: [0, 2 * PI] }, 64));
    for (const [x] of [runs[0][0], runs[0].at(-1)]) near(x, 0.5, 1e-8);
  });

  test('a field keeps the arrows for which it holds, and may give them one length', () => {
    const { runs } = fieldOver(where('(y, x)', 'x > 0.1 && magnitude < 1.2'), square(1, 4), true);
    assert.equal(runs.length, 8);
    for (const [from, to] of runs) near(hypot(...to.map((at, axis) => at - from[axis])), 0.35, 1e-12);
  });

  test('a range may end at a formula of the other variable', () => {
    for (const [first, second] of ['xy', 'yx']) {
      const own = [
        { name: first, from: 0, to: 1, cells: 64 },
        { name: second, from: 0, to: 1, cells: 8, ends: ['0', `${first}²`].map(read) },
      ];
      const plot = surfaceOver(read('1'), own);
      near(plot.measure().area, 1 / 3, 1e-4);
      assert.ok(plot.normals.some((part, at) => at % 3 === 2 && part > 0.99));
    }
  });
});

describe('a differential equation', () => {
  const solve = (text, start, to, from = 0) => metered(() => trajectoryOf(read(text), start, { name: 't', from, to }));
  const at = ({ definition }, text) =>
    evaluate(
      parse(text, (name) => (name === 'path' ? 'function' : undefined)),
      new Map([['path', { definition }]]),
    );

  test('keeps a circular orbit within 1e-5 for ten turns, between its steps too', () => {
    const orbit = solve('(-y, x)', [1, 0, 0], 20 * PI);
    for (const t of [0.123, 17.77, 20 * PI])
      near(hypot(...at(orbit, `path(${t})`).map((part, axis) => part - [Math.cos(t), Math.sin(t), 0][axis])), 0, 1e-7);
    near(at(orbit, "path''(1)")[0], -Math.cos(1), 1e-7);
    assert.ok(at(orbit, 'path(63)').every(Number.isNaN));
    assert.equal(orbit.warning, undefined);
  });

  test('reads its variable, runs backwards, and starts from the origin', () => {
    near(at(solve('(x, 2t, 0)', [1, 0, 0], -3), 'path(-3)')[0], Math.exp(-3), 1e-8);
    near(at(solve('(1, 2t, cos(t))', [0, 0, 0], 3), 'path(2.5)')[1], 6.25, 1e-8);
  });

  test('feels a pulse that is far shorter than its steps, in either direction', () => {
    near(at(solve('(1, 1e5 exp(-1e10 (t - 3.3)²))', [0, 0, 0], 10), 'path(10)')[1], Math.sqrt(PI), 1e-7);
    near(at(solve('(1, 1e4 (mod(t, 1) < 1e-4))', [0, 0, 0], -9.5, -0.5), 'path(-9.5)')[1], -9, 1e-5);
    assert.throws(() => solve('(1, mod(t, 1) < 1e-5)', [0, 0, 0], 5000), /too many short pulses/);
  });

  test('hides no spike from an integral', () => {
    const orbit = solve('(-y, x)', [1, 0, 0], 20);
    const area = at(orbit, 'integral(1 + 1e4 / (1 + (1e4 path(t).x)^40), t: 0..20)');
    near(area, 20 + (6 * 2 * PI) / 40 / Math.sin(PI / 40), 1e-5);
  });

  test('ends where it blows up, and is drawn at a size that can be seen', () => {
    const solved = solve('(1, y²)', [0, 1, 0], 3);
    assert.match(solved.warning, /blows up at t = 1,/);
    const { runs } = curveOver(solved.formula, spans({ t: [0, 3] }, 256));
    for (const [x, y] of runs.flat()) near(y * (1 - x), 1, 1e-5);
    assert.ok(runs.flat().every(([, y]) => y < 100));
  });

  test('says so where it is stiff or has no value, and what it draws is right', () => {
    const stiff = solve('(1, -1e7 (y - cos(x)))', [0, 1, 0], 10);
    assert.match(stiff.warning, /stiff/);
    near(at(stiff, 'path(0.01)')[1], Math.cos(0.01), 1e-6);
    assert.match(solve('(1, sqrt(2 - t))', [0, 0, 0], 3).warning, /has no value at t = 2,/);
  });
});

describe('flow lines', () => {
  const linesOf = (text, count = 30, box = square(2, 1)) => {
    const { runs, heads } = metered(() => flowLines(read(text), box, count));
    return runs.slice(0, heads);
  };
  const dipole = (shift = 0) => `(x + 1 + ${shift}, y) / hypot(x + 1 + ${shift}, y)³ - (x - 1, y) / hypot(x - 1, y)³`;
  const gap = (point, others) =>
    others.reduce((least, other) => Math.min(least, hypot(point[0] - other[0], point[1] - other[1])), Infinity);

  for (const text of ['(1, 0.3)', '(-y, x)', '(x, -y)', '(x, y)', dipole(), '(y, -sin(2x) - y/4)']) {
    test(`of ${text} are about as many as asked, neither touch nor leave a gap, and stay in their box`, () => {
      const lines = linesOf(text);
      assert.ok(lines.length >= 15 && lines.length <= 50, `${lines.length}`);
      lines.forEach((line, index) => {
        const others = lines.slice(0, index).flat();
        for (const point of line)
          assert.ok(gap(point, others) > 0.13 && abs(point[0]) <= 2 + 1e-9 && abs(point[1]) <= 2 + 1e-9);
      });
      const all = lines.flat();
      for (let x = -1.8; x < 2; x += 0.3) for (let y = -1.8; y < 2; y += 0.3) assert.ok(gap([x, y], all) < 0.45);
    });
  }

  test('follow the field, close round a centre, and stop at a pole', () => {
    const circles = linesOf('(-y, x)');
    for (const line of circles) for (const [x, y] of line) near(hypot(x, y), hypot(...line[0]), 2e-3);
    assert.ok(circles.filter((line) => String(line[0]) === String(line.at(-1))).length >= 3);
    for (const line of linesOf('-(x, y) / (x² + y²)'))
      assert.ok(line.every(([x, y]) => x * line[0][0] + y * line[0][1] >= 0));
  });

  test('fill a box', () => {
    const { length } = linesOf('(-y, x, 0.5)', 30, cube(1, 1));
    assert.ok(length >= 15 && length <= 60, `${length}`);
  });

  test('change only a little for a small change of a variable', () => {
    const frames = Array.from({ length: 20 }, (_, step) => linesOf(dipole(step * 0.005)).flat());
    const changed = frames
      .slice(1)
      .map((points, step) => points.filter((point) => gap(point, frames[step]) > 0.04).length / points.length);
    assert.ok(Math.max(...changed) < 0.1 && changed.reduce((a, b) => a + b) / changed.length < 0.02, `${changed}`);
  });
});
