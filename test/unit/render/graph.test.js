import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PICTURE, planFrame } from '../../../src/gl/graph.js';

const target = (name) => ({ name });
const draw = (kind, depth = 0, more = {}) => ({ kind, sphere: { centre: [0, 0, depth], radius: 1 }, ...more });
const pass = (name, into, more = {}) => ({
  name,
  target: into,
  draws: ({ list }) => list.draws.filter(({ kind }) => kind === name),
  ...more,
});
const plan = (passes, output, draws, targets = []) =>
  planFrame({ passes, targets }, output, { list: { draws }, camera: { depthOf: (p) => p[2] } });
const namesIn = (stages) => stages.flatMap(({ runs }) => runs.flat().map((step) => step.pass.name));
const [picture, shadow, blurred, copy] = [PICTURE, ...['shadow', 'blurred', 'copy'].map(target)];

test('passes of one target run by queue, and those that blend run as one from back to front', () => {
  const passes = [
    pass('glass', picture, { queue: 'blended' }),
    pass('smoke', picture, { queue: 'blended' }),
    pass('cap', picture, { queue: 'caps' }),
    pass('solid', picture),
  ];
  const draws = [draw('glass', 1), draw('cap', 9), draw('smoke', 2), draw('solid'), draw('glass', 3)];
  const [{ runs }] = plan(passes, picture, draws);
  assert.deepEqual(
    runs.map((run) => run.map((step) => draws.indexOf(step.draw))),
    [[3], [1], [4, 2, 0]],
  );
});

test('draws at one depth keep the order of the list, and sortBy counts by its nearest point', () => {
  const passes = ['lines', 'glass'].map((name) => pass(name, picture, { queue: 'blended' }));
  assert.deepEqual(namesIn(plan(passes, picture, [draw('glass', 5), draw('lines', 5)])), ['glass', 'lines']);
  const lines = draw('lines', 5, { sortBy: { centre: [0, 0, 5], radius: 2 } });
  assert.deepEqual(namesIn(plan(passes, picture, [lines, draw('glass', 4)])), ['glass', 'lines']);
});

test('a target is drawn before its readers, and not at all without one', () => {
  const passes = [
    pass('glass', picture, { inputs: [copy] }),
    pass('solid', picture, { inputs: [shadow, target('empty')] }),
    pass('behind', copy, { inputs: [shadow] }),
    pass('casters', shadow),
    pass('unread', blurred),
  ];
  const run = (output, ...kinds) =>
    namesIn(
      plan(
        passes,
        output,
        kinds.map((kind) => draw(kind)),
      ),
    );
  const all = passes.map(({ name }) => name);
  assert.deepEqual(run(picture, ...all), ['casters', 'behind', 'glass', 'solid']);
  assert.deepEqual(run(picture, 'solid', 'behind', 'casters'), ['casters', 'solid']);
  assert.deepEqual(run(blurred, ...all), ['unread']);
});

test('the output is cleared even with nothing to draw', () => {
  assert.deepEqual(plan([pass('solid', picture)], picture, []), [
    { target: picture, slot: 0, runs: [], kept: undefined },
  ]);
});

test('a slot of the pool is lent again once its last reader is done', () => {
  const slots = (pictureInputs) =>
    plan(
      [
        pass('a', shadow),
        pass('b', blurred, { inputs: [shadow] }),
        pass('c', copy, { inputs: [blurred] }),
        pass('d', picture, { inputs: pictureInputs }),
      ],
      picture,
      [...'abcd'].map((kind) => draw(kind)),
    ).map(({ slot }) => slot);
  assert.deepEqual(slots([copy]), [0, 1, 0, 1]);
  assert.deepEqual(slots([copy, shadow]), [0, 1, 2, 1]);
});

test('a target that depends on itself is named', () => {
  const passes = [pass('a', picture, { inputs: [copy] }), pass('b', copy, { inputs: [picture] })];
  assert.throws(() => plan(passes, picture, [draw('a'), draw('b')]), /picture depends on itself/);
});

test('a target that a material reads is drawn only with that material, by the picture’s own passes', () => {
  const behind = {
    name: 'behind',
    showsOfPicture: ({ kind }) => kind !== 'glass',
    isReadBy: ({ draw }) => draw.kind === 'glass',
  };
  const passes = [pass('solid', picture), pass('glass', picture)];
  assert.deepEqual(namesIn(plan(passes, picture, [draw('solid')], [behind])), ['solid']);
  assert.deepEqual(namesIn(plan(passes, picture, [draw('solid'), draw('glass')], [behind])), [
    'solid',
    'solid',
    'glass',
  ]);
});

test('a kept target is planned apart, and a scene goes offscreen only for a resolve pass that has draws', () => {
  const kept = { name: 'kept', kept: () => () => {} };
  const scene = { name: 'scene', showsOfPicture: () => true };
  const passes = [
    pass('casters', kept),
    pass('solid', picture, { inputs: [kept] }),
    pass('blur', picture, { queue: 'resolve', inputs: [scene] }),
  ];
  const stages = (...kinds) =>
    plan(
      passes,
      picture,
      kinds.map((kind) => draw(kind)),
    ).map((stage) => [stage.target.name, ...namesIn([stage])].join(' '));
  assert.deepEqual(stages('casters', 'solid'), ['kept', 'picture solid']);
  assert.deepEqual(stages('casters', 'solid', 'blur'), ['kept', 'scene solid', 'picture blur']);
});
