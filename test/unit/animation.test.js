import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sample } from '../../src/core/animation/sample.js';
import { readGeometry } from '../../src/core/formats/read-geometry.js';
import { creaseModel } from '../../src/core/geometry/crease-model.js';
import { batched } from '../../src/core/geometry/flatten.js';
import { prepareModel } from '../../src/core/scene/loaded-model.js';
import { aboutZ, armFile, clip, combFile, data, morphFile, squaresFile } from '../browser/support/rigs.js';
import { assertClose, read } from './formats/helpers.js';

/** As a tag gets it. */
async function load(text, change = (model) => model) {
  const { model } = await readGeometry(Buffer.from(text), { name: 'model' });
  return prepareModel(change(structuredClone(batched(model))));
}

function shown(model, choices = {}, warn = assert.fail) {
  const mistakes = [];
  const chosen = model.chosen({ animation: null, variant: null, morph: {}, ...choices }, mistakes);
  for (const { message } of mistakes) warn(message);
  return chosen;
}

function boxAt(model, time, choices) {
  const { min, max } = shown(model, { animation: '', ...choices }).at(time).frozen.measurements;
  return [...min.slice(0, 2), ...max.slice(0, 2)];
}

const track = (path, interpolation, times, values) => ({
  path,
  interpolation,
  times: Float32Array.from(times),
  values: Float32Array.from(values.flat()),
});

test('step and linear keys hold their ends, and two keys at one time jump', () => {
  const at = (interpolation, time) => sample(track('weights', interpolation, [1, 2, 2, 4], [10, 20, 50, 30]), time)[0];
  const times = [0, 1, 1.25, 2, 3, 4, 9];
  assert.deepEqual(
    times.map((time) => at('STEP', time)),
    [10, 10, 10, 50, 50, 30, 30],
  );
  assert.deepEqual(
    times.map((time) => at('LINEAR', time)),
    [10, 10, 12.5, 50, 40, 30, 30],
  );
});

test('a spline with the slopes of a cubic is that cubic', () => {
  const times = [0.5, 1, 3];
  const keys = times.map((t) => [3 * t * t, -2, t ** 3, 1 - 2 * t, 3 * t * t, -2]);
  for (const t of [0.5, 0.7, 1, 1.9, 3]) {
    assertClose(sample(track('weights', 'CUBICSPLINE', times, keys), t), [t ** 3, 1 - 2 * t]);
  }
});

test('a rotation turns at an even rate by the shorter way, and a spline of them stays a rotation', () => {
  const flipped = aboutZ(160).map((part) => -part);
  assertClose(sample(track('rotation', 'LINEAR', [0, 1], [aboutZ(0), flipped]), 0.25), aboutZ(40));
  const flat = [0, 0, 0, 0];
  const spline = track('rotation', 'CUBICSPLINE', [0, 1], [flat, aboutZ(0), flat, flat, aboutZ(90), flat]);
  assertClose(sample(spline, 0.5), aboutZ(45));
});

test('a skin follows its joints and not its node, repeats, and ends in its last pose', async () => {
  const model = await load(armFile());
  assert.deepEqual(model.animations, [
    { name: 'Bend', duration: 2 },
    { name: 'Sink', duration: 1 },
  ]);
  assertClose(boxAt(model, 0), [-1, -0.25, 1.5, 0.25]);
  assertClose(boxAt(model, 2), [-1, -0.25, 0.75, 1]);
  const half = [-1, -0.25, 0.5 + 1.25 * Math.SQRT1_2, 1.25 * Math.SQRT1_2];
  for (const time of [1, 7, -1]) assertClose(boxAt(model, time), half);
  assertClose(boxAt(model, 0.5, { animation: 'Sink' }), [-1, -0.75, 1.5, -0.25]);
  assertClose(boxAt(await load(armFile(), (read) => creaseModel(read, 30)), 1), half);
});

test('joints outside the scene, eight joints a vertex, and weights that do not add up', async () => {
  const file = armFile((json) => {
    json.scenes = [{ nodes: [0] }];
    Object.assign(json.meshes[0].primitives[0].attributes, {
      JOINTS_1: data('VEC4', Array(8).fill([7, 0, 0, 0]), Uint16Array),
      WEIGHTS_1: data('VEC4', Array(8).fill([0, 0, 0, 1])),
    });
  });
  // Half the elbow's turn: the far corners go halfway from (1.5, ±0.25) to (0.5 ∓ 0.25, 1).
  assertClose(boxAt(await load(file), 2), [-1, -0.25, 1.125, 0.625]);
});

test('a node with a matrix keeps what its clip does not change', async () => {
  const file = squaresFile([['translation', [0, 1], [0, 0, 0, 4, 0, 0]]], (json) => {
    json.nodes[1] = { mesh: 1, matrix: [0, -3, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 7, 7, 0, 1] };
  });
  assertClose(boxAt(await load(file), 0.5), [-1.5, -1.5, 2.5, 1.5]);
});

test('morph weights come from the tag, else the clip, else the node, else the mesh', async () => {
  const weighted = (node) =>
    morphFile(({ meshes, nodes }) => ((meshes[0].weights = [0.25, 0.5]), (nodes[0].weights = node)));
  assertClose((await read(weighted())).measured.max, [0.75, 1, 0]);
  assertClose((await read(weighted([1, 0]))).measured.max, [1.5, 0.5, 0]);
  const model = await load(weighted());
  assertClose(boxAt(model, 0.5), [-0.5, -0.5, 1, 0.5]);
  assertClose(boxAt(model, 0.5, { morph: { 1: '2' } }), [-0.5, -0.5, 1, 2.5]);
  assertClose(boxAt(model, 0.5, { animation: null, morph: { 'Key 2': '-0.5' } }), [-0.5, -0.5, 0.75, 0]);
  assert.deepEqual(model.weights({ wide: '1' }), { wide: 1, 'Key 2': 0.5 });
});

test('a morphed face with no normals in the file is flat in its new place', async () => {
  const file = morphFile(({ meshes: [mesh] }) => {
    delete mesh.primitives[0].attributes.NORMAL;
    mesh.primitives[0].targets[0].POSITION = data('VEC3', [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0]);
    mesh.weights = [1, 0];
  });
  assertClose((await read(file)).normals.subarray(0, 3), [-Math.SQRT1_2, 0, Math.SQRT1_2]);
});

test('the framing holds every pose of a clip, with little to spare', async () => {
  const swing = [
    ['translation', [0, 1], [0, 0, 0, 0, 0, 0, 0, 20, 0, 0, -20, 0, 0, 0, 0, 0, 0, 0], 'CUBICSPLINE'],
    ['scale', [0, 0.301, 0.302, 0.303], [1, 1, 1, 1, 1, 1, 9, 1, 1, 1, 1, 1]],
  ];
  for (const file of [armFile(), morphFile(), combFile(8), squaresFile(swing)]) {
    const playing = shown(await load(file), { animation: '' });
    const { centre, radius } = playing.sphere;
    let farthest = 0;
    for (const fraction of [0.302, ...Array.from({ length: 41 }, (_, i) => i / 40)]) {
      const { positions } = playing.at(fraction * playing.duration).frozen.merged().model.meshes[0].streams;
      for (let at = 0; at < positions.length; at += 3) {
        farthest = Math.max(farthest, Math.hypot(...centre.map((middle, axis) => positions[at + axis] - middle)));
      }
    }
    assert.ok(radius > farthest * 0.999 && radius < farthest * 1.15, `${radius} for ${farthest}`);
  }
});

test('what no clip moves still shares a draw, and a variant parts only what it changes', async () => {
  const model = await load(squaresFile());
  const colors = (variant) =>
    shown(model, { variant }).model.meshes.map(({ parts }) =>
      parts.map((part) => part.material.color.map(Math.round).join('')),
    );
  assert.deepEqual(model.variants, ['Fire', 'Sea']);
  assert.deepEqual([null, 'Fire', 'Sea'].map(colors), [[['100', '100']], [['100', '100']], [['100', '001']]]);
});

test('a variant may read other texture coordinates than the usual material', async () => {
  const file = squaresFile(undefined, (json) => {
    Object.assign(json, { images: [{ uri: 'data:,abc' }], textures: [{ source: 0 }] });
    json.materials[1].pbrMetallicRoughness.baseColorTexture = { index: 0, texCoord: 1 };
    json.meshes.forEach(({ primitives: [{ attributes }] }) => {
      attributes.TEXCOORD_0 = data('VEC2', Array(8).fill(0.5));
      attributes.TEXCOORD_1 = data('VEC2', Array(8).fill(0.25));
    });
  });
  const { texCoords } = shown(await load(file), { variant: 'Sea' }).model.meshes[0].streams;
  assert.deepEqual([...texCoords], [...Array(8).fill(0.5), ...Array(4).fill([0.25, 0.75]).flat()]);
});

test('an unknown clip, variant or morph target lists those that exist', async () => {
  const complaints = async (file, choices) => {
    const said = [];
    shown(await load(file), choices, (message) => said.push(message));
    await Promise.resolve();
    return said.join(' ');
  };
  assert.match(await complaints(armFile(), { animation: 'Run' }), /no clip "Run". It has "Bend", "Sink"\./);
  assert.match(await complaints(squaresFile(), { variant: 'Sky' }), /no variant "Sky". It has "Fire", "Sea"\./);
  assert.match(await complaints(squaresFile(), { animation: '' }), /has no clips/);
  assert.match(await complaints(morphFile(), { morph: { 2: '1' } }), /no morph target "2". It has "wide", "Key 2"/);
  assert.match(await complaints(morphFile(), { morph: { wide: 'much' } }), /wide "much", which is not a number/);
});

test('clips with no name, or with the same one, can each be chosen', async () => {
  const file = armFile(({ animations }) => animations.push(animations[0], { ...animations[0], name: undefined }));
  assert.deepEqual(
    (await load(file)).animations.map(({ name }) => name),
    ['Bend', 'Sink', 'Bend_2', 'animation_3'],
  );
});

const first = (json) => json.meshes[0].primitives[0];
const faults = {
  'a joint out of range': [
    armFile((json) => json.skins[0].joints.pop()),
    /at nodes\[0\]: the joint index 1 is out of range: there is 1 joint\. The skin is left out/,
    ({ rig }) => !rig.deformers.length,
  ],
  'too many joints': [
    armFile((json) => (json.skins[0].joints = Array(4097).fill(1))),
    /at skins\[0\]: .*limit of 4,096 joints/,
    ({ rig }) => !rig.deformers.length,
  ],
  'keys out of order': [
    armFile((json) => (json.animations[0] = clip('Bad', [1, 'scale', [0, 2, 1], Array(9).fill(1)]))),
    /at animations\[0\].samplers\[0\]: its keys are out of order: key 2 is at 1 s, after one at 2 s\. The clip "Bad" is left/,
    ({ rig }) => rig.clips.length === 1,
  ],
  'too few values': [
    armFile((json) => (json.animations[0].samplers[0].interpolation = 'CUBICSPLINE')),
    /2 keys and 2 values, where 6 are needed/,
    ({ rig }) => rig.clips.length === 1,
  ],
  'too many keys': [
    armFile().replace(/("type":"SCALAR","count":)2\b/, (_, head) => `${head}60000000`),
    /limit of 50 million numbers/,
    ({ rig }) => rig.clips.length === 1,
  ],
  'too many morph targets': [
    morphFile((json) => (first(json).targets = Array(257).fill({}))),
    /at meshes\[0\]: .*limit of 256 morph targets/,
    ({ rig }) => !rig.deformers.length,
  ],
  'a short morph target': [
    morphFile((json) => (first(json).targets[1].POSITION = data('VEC3', [0, 0, 0]))),
    /targets\[1\]: it has 1 of POSITION for 4 positions\. Its morph targets are left out/,
    ({ rig }) => !rig.deformers.length,
  ],
  'a variant out of range': [
    squaresFile(undefined, (json) => json.extensions.KHR_materials_variants.variants.pop()),
    /meshes\[1\].primitives\[0\].*the variant index 1 is out of range/,
    ({ materials }) => materials.length === 1,
  ],
};
for (const [name, [file, message, holds]] of Object.entries(faults)) {
  test(`${name}: the model shows without that, and a warning says where`, async () => {
    const model = await load(file);
    assert.equal(model.model.warnings.length, 1);
    assert.match(model.model.warnings[0], message);
    assert.ok(holds(model.source) && model.measurements.area > 0);
  });
}

test('a wrong value in any field of a rig gives a model that plays, or a refusal of our own', async () => {
  const fields = function* (holder, path) {
    for (const [key, value] of Object.entries(holder)) {
      yield [holder, key, `${path}/${key}`];
      if (value && typeof value === 'object') yield* fields(value, `${path}/${key}`);
    }
  };
  const crashes = [];
  for (const json of [armFile(), morphFile(), squaresFile()].map((text) => JSON.parse(text))) {
    for (const [holder, key, path] of [...fields(json, '')]) {
      if (!/anim|skin|target|variant|JOINTS|WEIGHTS/.test(path)) continue;
      const right = holder[key];
      for (holder[key] of [undefined, null, -1, 0, 0.5, 99, 'x', [], {}]) {
        try {
          const playing = shown(await load(JSON.stringify(json)), { animation: '', variant: 'Sea' }, () => {});
          assert.ok(Number.isFinite((playing.at?.(0.5) ?? playing).frozen.measurements.area + playing.sphere.radius));
        } catch ({ message }) {
          if (!/^model[,:] /.test(message)) crashes.push(`${path} = ${JSON.stringify(holder[key])}: ${message}`);
        }
      }
      holder[key] = right;
    }
  }
  assert.deepEqual(crashes, []);
});
