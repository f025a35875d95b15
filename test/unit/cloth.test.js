import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { ClothTimeline } from '../../src/core/scene/cloth/timeline.js';

const G = 9.81;
const FORCES = { gravity: [0, -G, 0], wind: [0, 0, 0], stiffness: 1, bending: 0.1, friction: 0.5 };
/** Stands the cloth in the xy plane with its first row on the left. */
const UPRIGHT = [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1];

function placed([x, y, z] = [0, 0, 0], scale = 1, turn = 0) {
  const [a, b, c] = Array.isArray(scale) ? scale : [scale, scale, scale];
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return [a * cos, 0, -a * sin, 0, 0, b, 0, 0, c * sin, 0, c * cos, 0, x, y, z, 1];
}
const sphere = (...where) => ({ kind: 'sphere', matrix: placed(...where) });
const plane = (...where) => ({ kind: 'plane', matrix: placed(...where) });

/** A cloth with the defaults, and a world that the test may edit. */
function make({ matrix = placed(), colliders = [], worldAt, ...options } = {}) {
  const { width = 2, depth = 2, segments = 16, pins = 'none', ...forces } = options;
  const shape = { width, depth, segments, pins };
  const world = { matrix, colliders };
  const cloth = new ClothTimeline(shape, { ...FORCES, ...forces }, worldAt ?? (() => world));
  const at = (time) => {
    assert.equal(cloth.advanceTo(time, Infinity), true);
    return points(cloth);
  };
  return { cloth, shape, world, at };
}

function points({ positions: p }) {
  return Array.from({ length: p.length / 3 }, (_, i) => [p[i * 3], p[i * 3 + 1], p[i * 3 + 2]]);
}
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const centre = (all) => [0, 1, 2].map((axis) => all.reduce((sum, point) => sum + point[axis], 0) / all.length);
const lowest = (all) => Math.min(...all.map((point) => point[1]));
const highest = (all) => Math.max(...all.map((point) => point[1]));

function fastest(at, time) {
  const before = at(time);
  return Math.max(...at(time + 1 / 60).map((point, i) => distance(point, before[i]) * 60));
}

function triangles(all) {
  const side = Math.sqrt(all.length);
  return all.flatMap((point, i) =>
    i % side < side - 1 && i + side < all.length
      ? [
          [point, all[i + side], all[i + 1]],
          [all[i + 1], all[i + side], all[i + side + 1]],
        ]
      : [],
  );
}

/** Vertices, and the middles of edges and faces. */
const surface = (all) => [
  ...all,
  ...triangles(all).flatMap(([a, b, c]) => [centre([a, b, c]), centre([a, b]), centre([b, c]), centre([a, c])]),
];
const clearance = (all, middle, radius) => Math.min(...surface(all).map((point) => distance(point, middle))) - radius;

function stretch(all, flat) {
  const rest = triangles(flat);
  const edge = (corners, k) => distance(corners[k], corners[(k + 1) % 3]);
  return Math.max(...triangles(all).flatMap((now, i) => [0, 1, 2].map((k) => edge(now, k) / edge(rest[i], k) - 1)));
}

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
function below(actual, limit) {
  assert.ok(actual < limit, `${actual} is not below ${limit}`);
}

describe('cloth in the air', () => {
  test('starts as a flat grid in its own space, whatever its matrix', () => {
    const { cloth } = make({ width: 4, segments: 2, matrix: placed([5, 6, 7], [2, -1, 0.5], 1) });
    points(cloth).forEach((point, i) => below(distance(point, [((i % 3) - 1) * 2, 0, Math.floor(i / 3) - 1]), 1e-6));
  });

  test('falls by ½gt²', () => {
    const { at } = make();
    for (const time of [0.5, 1, 3]) for (const point of at(time)) near(point[1] / (-0.5 * G * time * time), 1, 0.005);
  });

  test('falls along the gravity of the world, not its own', () => {
    near(centre(make({ matrix: UPRIGHT }).at(1))[0], -G / 2, 0.02);
  });

  for (const segments of [32, 64]) {
    for (const pins of ['two-corners', 'corners', 'edge']) {
      test(`stretches under 2% from ${pins} at ${segments} segments`, () => {
        const { at } = make({ segments, pins });
        const flat = at(0);
        for (const time of [0.75, 1, 2]) below(stretch(at(time), flat), 0.02);
        below(lowest(at(2)), pins === 'corners' ? -0.05 : -1.9);
        assert.deepEqual([at(2)[0], at(2)[segments]], [flat[0], flat[segments]]);
      });
    }
  }

  test('hangs lower when it is less stiff, and droops less when it is harder to bend', () => {
    below(lowest(make({ pins: 'edge', stiffness: 0 }).at(4)), -2.3);
    const draped = (bending) => lowest(make({ bending, colliders: [plane([0, -0.01, 0], 1)] }).at(3));
    below(draped(0) + 0.2, draped(1));
  });

  test('loses energy as it swings, and settles', () => {
    const { at } = make({ pins: 'two-corners' });
    let last = 0;
    for (let step = 6; step <= 240; step += 6) {
      const [before, now, after] = [-1, 0, 1].map((offset) => at((step + offset) / 60));
      const energy = now.reduce((sum, p, i) => sum + G * p[1] + (distance(before[i], after[i]) * 30) ** 2 / 2, 0);
      below(energy / now.length, last + 0.002);
      last = energy / now.length;
    }
    below(fastest(at, 5), 0.02);
  });

  test('flies and keeps fluttering as a flag that starts in the plane of the wind', () => {
    const { at } = make({ width: 1.25, pins: 'edge', matrix: UPRIGHT, wind: [6, 0, 0] });
    for (const time of [2, 5, 11, 20]) {
      below(0.5, fastest(at, time));
      const all = at(time + 0.1);
      below(0.05, highest(all) - lowest(all));
      below(0.5, centre(all.slice(-17))[2]);
    }
  });

  test('follows its pins when its matrix jumps or grows', () => {
    const { at, world } = make({ pins: 'edge' });
    const flat = at(0);
    at(3);
    world.matrix = placed([10, 0, 0], 2);
    const all = at(9);
    near(lowest(all), -2, 0.03);
    below(stretch(all, flat), 0.02);
  });
});

describe('cloth against colliders', () => {
  test('comes to rest on a sphere, and no triangle ever cuts it', () => {
    const middle = [0.03, -1, 0.02];
    const { at } = make({ segments: 32, colliders: [sphere(middle, 0.5)] });
    for (let time = 0.3; time < 1.5; time += 0.1) below(0, clearance(at(time), middle, 0.5));
    below(fastest(at, 6), 0.02);
    near(highest(at(7)), -0.5, 0.03);
    below(lowest(at(7)), -1.4);
  });

  test('slides off a sphere without friction', () => {
    below(highest(make({ friction: 0, colliders: [sphere([0.2, -1, 0], 0.5)] }).at(4)), -2);
  });

  test('lies on a sphere of uneven and negative scale', () => {
    const all = make({ colliders: [sphere([0, -1, 0], [-0.9, 0.3, 0.5], Math.PI / 2)] }).at(2);
    for (const [x, y, z] of surface(all)) below(1, Math.hypot(x / 0.5, (y + 1) / 0.3, z / 0.9));
    near(highest(all), -0.7, 0.04);
  });

  test('starts over a sphere that it would cut in half', () => {
    const { at } = make({ colliders: [sphere([0, 0, 0], 0.5)] });
    for (const time of [0, 0.1, 2]) below(0, clearance(at(time), [0, 0, 0], 0.5));
    near(highest(at(2)), 0.5, 0.04);
  });

  test('is stopped by either side of a plane at any speed, but not beyond its rim', () => {
    near(lowest(make({ gravity: [0, -100, 0], colliders: [plane([0, -90, 0], 4)] }).at(2)), -90, 0.02);
    near(highest(make({ gravity: [0, 100, 0], colliders: [plane([0, 9, 0], [-4, 0, 4])] }).at(1)), 9, 0.02);
    near(highest(make({ colliders: [plane([3, -1, 0], 2)] }).at(1)), -G / 2, 0.02);
  });

  test('holds or slides on a slope as Coulomb says', () => {
    const slide = (pull) => centre(make({ gravity: [pull, -10, 0], colliders: [plane([0, -0.008, 0], 50)] }).at(1))[0];
    near(slide(4), 0, 0.001);
    near(slide(8), (8 - 0.5 * 10) / 2, 0.03);
  });

  test('is turned by a spinning sphere', () => {
    const worldAt = (time) => ({
      matrix: placed(),
      colliders: [sphere([0, -0.85, 0], 0.8, Math.max(0, time - 2) / 2)],
    });
    const { at } = make({ worldAt });
    const bearing = (time) => {
      const [x, , z] = at(time)[8 * 17 + 10];
      return Math.atan2(-z, x);
    };
    near(-bearing(2) + bearing(4), 1, 0.15);
  });

  for (const rate of [20, 60, 144]) {
    test(`is carried by a plane that a script moves ${rate} times a second`, () => {
      const { at, world } = make({ segments: 8, colliders: [plane([0, -0.008, 0], 6)] });
      for (let frame = 1; frame <= 2 * rate; frame++) {
        world.colliders = [plane([(0.5 * frame) / rate, -0.008, 0], 6)];
        at(frame / rate);
      }
      near(centre(at(2))[0], 1, 0.15);
    });
  }

  test('is lifted, not flung, by a plane that jumps, even while paused', () => {
    const { at, world } = make({ colliders: [plane([0, -1, 0], 6)] });
    at(1);
    world.colliders = [plane([0, 2, 0], 6)];
    below(2, lowest(at(1)));
    below(highest(at(1.3)), 2.05);
  });

  test('stretches over a sphere pressed into it', () => {
    const { at, world } = make({ pins: 'corners' });
    for (let frame = 0; frame <= 60; frame++) {
      const middle = [0.1, frame / 50 - 1, 0];
      world.colliders = [sphere(middle, 0.4)];
      below(-0.002, clearance(at(frame / 60), middle, 0.4));
    }
    near(highest(at(2)), 0.6, 0.04);
  });

  test('makes way for a sphere that is added, jumps or grows, and falls back when it goes', () => {
    const { at, world } = make({ pins: 'edge' });
    let time = 3;
    at(time);
    for (const [middle, radius] of [
      [[0, -1, -1.1], 0.4],
      [[0.2, -1.2, -0.6], 0.4],
      [[0.2, -1.2, -0.6], 0.9],
    ]) {
      world.colliders = [sphere(middle, radius)];
      for (const wait of [1 / 60, 0.5]) below(0, clearance(at((time += wait)), middle, radius));
    }
    world.colliders = [];
    near(centre(at(time + 4))[2], -1, 0.02);
  });

  test('stays out of both a sphere and the floor that it stands on', () => {
    const { at } = make({ colliders: [plane([0, -1, 0], 8), sphere([0.3, -0.7, 0], 0.3)] });
    for (let time = 0.3; time < 2; time += 0.1) {
      below(-1, lowest(at(time)));
      below(0, clearance(at(time), [0.3, -0.7, 0], 0.3));
    }
  });
});

describe('the cloth timeline', () => {
  const worldAt = (time) => ({ matrix: placed([0, 0, 0], 1, time / 3), colliders: [sphere([0, -1, -0.5], 0.5, time)] });
  const windy = (forces) => make({ segments: 8, pins: 'two-corners', wind: [2, 0, 3], worldAt, ...forces });

  test('gives the same bits at any frame rate or budget', () => {
    const expected = windy().at(2);
    for (const rate of [7, 60, 144]) {
      const { at } = windy();
      let time = 0;
      for (let frame = 0; frame < 2 * rate; frame++) at((time += 1 / rate));
      assert.deepEqual(at(time), expected);
    }
    const { cloth } = windy();
    let calls = 1;
    while (!cloth.advanceTo(2, 0)) calls++;
    assert.equal(calls, 120);
    assert.deepEqual(points(cloth), expected);
  });

  test('seeks back and forth to the same bits, from a nearby checkpoint', () => {
    const { cloth, at } = windy();
    at(30);
    for (const time of [28.3, 0.2, 13.1, 0]) {
      let calls = 1;
      while (!cloth.advanceTo(time, 0)) calls++;
      below(calls, 120);
      assert.deepEqual(points(cloth), windy().at(time));
    }
  });

  test('carries on under new forces, and replays with them', () => {
    const { cloth, at } = windy();
    const before = at(2);
    cloth.forces = { ...cloth.forces, wind: [-4, 0, 0] };
    assert.deepEqual(at(2), before);
    at(3);
    assert.deepEqual(at(2.6), windy({ wind: [-4, 0, 0] }).at(2.6));
  });

  test('does not reuse a run made under another spin', () => {
    const spinning = (spin) => (time) => ({ matrix: placed([0, 0, 0], 1, spin() * time), colliders: [] });
    let spin = 1;
    const { at } = windy({ worldAt: spinning(() => spin) });
    at(2);
    at(0);
    spin = 2;
    assert.deepEqual(at(2), windy({ worldAt: spinning(() => 2) }).at(2));
  });

  test('changes `steps` only with the shape', () => {
    const { cloth, at } = windy();
    at(1);
    const { steps, positions } = cloth;
    at(1.001);
    assert.equal(cloth.steps, steps);
    at(0);
    assert.notEqual(cloth.steps, steps);
    assert.equal(cloth.positions, positions);
  });

  test('follows a grab as far as the pins allow, and forgets it on a restart', () => {
    const { cloth, at } = make({ pins: 'edge' });
    const flat = at(0);
    const held = 16 * 17 + 8;
    cloth.grab(at(1)[held]);
    cloth.dragTo([0.2, 0.5, 0]);
    below(distance(at(2)[held], [0.2, 0.5, 0]), 0.001);
    cloth.dragTo([0, 0, 50]);
    below(stretch(at(3), flat), 0.05);
    cloth.release();
    below(at(6)[held][1], -1.9);
    cloth.restart();
    assert.deepEqual(at(6), make({ pins: 'edge' }).at(6));
  });
});

test('cloth stays finite and in one piece at any setting', () => {
  const upTo = (most) => fc.constantFrom(-most, -most / 7, 0, most / 20, most);
  const vector = (most) => fc.tuple(upTo(most), upTo(most), upTo(most));
  const fraction = fc.constantFrom(0, 0.1, 0.6, 1);
  const length = fc.constantFrom(0.01, 0.3, 2, 1000);
  const collider = fc.tuple(fc.constantFrom(sphere, plane), vector(1), vector(2));
  const settings = fc.record({
    width: length,
    depth: length,
    segments: fc.constantFrom(1, 2, 5, 12),
    pins: fc.constantFrom('none', 'corners', 'two-corners', 'edge'),
    gravity: vector(100),
    wind: vector(50),
    stiffness: fraction,
    bending: fraction,
    friction: fraction,
    matrix: fc.constantFrom(placed(), UPRIGHT, placed([0, 0, 0], 0), placed([1, 0, 0], [-1, 0, 1], 1)),
    colliders: fc.array(
      collider.map(([kind, ...where]) => kind(...where)),
      { maxLength: 3 },
    ),
  });
  const holds = (options) => {
    const all = make(options).at(1);
    const middle = centre(all);
    // Colliders, up to 4 across, may force a small cloth wider than it is.
    const limit = 3 * Math.hypot(options.width, options.depth) + (options.colliders.length ? 6 : 0);
    for (const point of all) below(distance(point, middle), limit);
  };
  fc.assert(fc.property(settings, holds), { seed: 1, numRuns: 200 });
});

for (const segments of [1, 2, 3, 4, 7]) {
  test(`a cloth of ${segments} segments lands on a ball, and no face cuts into it`, () => {
    const middle = [0, -1, 0];
    const { at } = make({ segments, colliders: [sphere(middle, 0.5)] });
    for (const time of [0.4, 0.6, 1]) {
      const all = at(time);
      assert.ok(Math.min(...surface(all).map((point) => distance(point, middle))) > 0.495, `at ${time} s`);
      assert.ok(highest(all) > -0.5, `at ${time} s`);
    }
  });
}

test('cloth lies on a bed of many balls, and those far off make no difference', () => {
  const bed = Array.from({ length: 400 }, (_, i) =>
    sphere([(i % 20) * 0.15 - 1.425, -0.4, Math.floor(i / 20) * 0.15 - 1.425], 0.1),
  );
  const farOff = Array.from({ length: 2000 }, (_, i) => sphere([5 + i, 0, 0], 0.3));
  const lying = make({ segments: 24, colliders: bed }).at(0.8);
  assert.ok(lowest(lying) > -0.36 && highest(lying) < -0.25);
  assert.deepEqual(make({ segments: 24, colliders: [...farOff, ...bed] }).at(0.8), lying);
});

describe('cloth over a solid', () => {
  const across = ([x, , z]) => Math.hypot(x, z);
  /** Each with its scale, a test of whether a point is in it, and the height at which the middle of the cloth rests. */
  const SOLIDS = {
    box: ['box', [1, 0.6, 0.8], ([x, y, z]) => Math.abs(x) < 0.5 && Math.abs(y) < 0.3 && Math.abs(z) < 0.4, 0.3],
    'flat box': ['box', [1, 0, 1], () => false, 0],
    cylinder: [{ kind: 'cylinder', size: 1 }, [0.5, 0.6, 0.5], (p) => across(p) < 0.5 && Math.abs(p[1]) < 0.3, 0.3],
    'oval cylinder': [
      { kind: 'cylinder', size: 1 },
      [0.6, 0.6, 0.3],
      ([x, y, z]) => Math.hypot(x / 0.6, z / 0.3) < 1 && Math.abs(y) < 0.3,
      0.3,
    ],
    cone: [{ kind: 'cone', size: 1.2 }, 0.5, (p) => p[1] > -0.3 && across(p) < (0.3 - p[1]) / 1.2, 0.3],
    torus: [{ kind: 'torus', size: 0.5 }, 0.3, (p) => Math.hypot(across(p) - 0.3, p[1]) < 0.15, 0.15],
  };
  for (const [name, [kind, scale, holds, top]] of Object.entries(SOLIDS)) {
    test(`comes to lie on a ${name}, and never cuts into it`, () => {
      for (const start of [1, 0.05]) {
        const { at } = make({
          segments: 32,
          friction: 1,
          matrix: placed([0, start, 0]),
          colliders: [{ kind, matrix: placed([0, 0, 0], scale) }],
        });
        const inWorld = (time) => at(time).map(([x, y, z]) => [x, y + start, z]);
        for (let time = 0; time < 1.5; time += 0.25)
          assert.equal(surface(inWorld(time)).filter(holds).length, 0, `at ${time} s`);
        near(highest(inWorld(1.5)), top + 0.05, 0.04);
      }
    });
  }

  test('falls into an open cylinder, and stays on a closed one', () => {
    const fall = (open) => {
      const colliders = [{ kind: { kind: 'cylinder', size: 1, open }, matrix: placed([0, -1, 0], [2, 1, 2]) }];
      return highest(make({ colliders }).at(1));
    };
    near(fall(false), -0.4, 0.02);
    assert.ok(fall(true) < -2);
  });
});
