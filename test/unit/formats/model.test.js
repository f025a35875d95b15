import assert from 'node:assert/strict';
import { test } from 'node:test';
import { creaseModel } from '../../../src/core/geometry/crease-model.js';
import { batched, flatten, isHeavilyInstanced } from '../../../src/core/geometry/flatten.js';
import { measureModel } from '../../../src/core/geometry/measure-model.js';
import { measureData } from '../../../src/core/geometry/measure.js';
import { farthestFrom } from '../../../src/core/geometry/model-bounds.js';
import { partNear, partsOf } from '../../../src/core/geometry/model-parts.js';
import { measure, Mesh, parseMesh, parseModel } from '../../../src/core/index.js';
import { assertClose, assertSound, atCorners, bytesOf, read } from './helpers.js';
import { BOX, lathe, TRIANGLE } from './shapes.js';
import { Gltf, obj, textStl } from './writers.js';

const parse = (content) => parseModel(bytesOf(content));
const summary = (model) => partsOf(model).map(({ path, triangles }) => `${path} ${triangles}`);
const numbersOf = ({ triangles, min, max, area, volume }) => [triangles, ...min, ...max, area, volume];
const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

function glb(mesh, nodes, change) {
  const gltf = new Gltf(mesh);
  const children = nodes.flatMap((node) => node.children ?? []);
  Object.assign(gltf.json, { nodes, scenes: [{ nodes: [...nodes.keys()].filter((i) => !children.includes(i)) }] });
  change?.(gltf, gltf.json);
  return gltf.glb();
}

test('glTF nodes keep their names, transforms and order, and share one mesh', async () => {
  const matrix = [1, 0, 0, 0, 0.1, 1, 0, 0, 0, 0, 1, 0, 1 / 3, 0, 0, 1];
  const nodes = [
    { name: 'Car', children: [1, 2], translation: [0, 0, 10] },
    { name: 'Left', mesh: 0, rotation: QUARTER_TURN, scale: [2, 3, 1] },
    { mesh: 0, matrix },
  ];
  const model = await parse(glb(TRIANGLE, nodes, (_, json) => (json.meshes[0].name = 'Wheel')));
  assert.deepEqual(structuredClone(model), model);
  assert.deepEqual([model.meshes.length, model.materials.length, model.nodes[2].matrix], [1, 1, matrix]);
  assert.deepEqual(model.nodes[1], { ...nodes[1], parent: 0, translation: [0, 0, 0] });
  assert.deepEqual(summary(model), ['Car/Left 1', 'Car/Wheel 1']);
  const [{ min, max }] = partsOf(model);
  assertClose([...min, ...max], [-3, 0, 10, 0, 2, 10]);
});

test('OBJ objects and groups are nodes, and a group may be taken up again', async () => {
  const text = `g default\n${SQUARE}f 1 2 3\no Big  box\ng lid\nf 1 2 3\ng\nf 1 3 4\ng lid\nusemtl red\nf 1 3 4\no\nl 1 2\n`;
  assert.deepEqual(summary(await parse(text)), ['default 1', 'Big box 1', 'Big box/lid 2', ' 0']);
  assert.deepEqual(summary(await parse(obj(BOX))), [' 12']);
});

test('5,000 OBJ groups share one pool, with one part for each material that their ranges tile', async () => {
  const groups = Array.from({ length: 5000 }, (_, i) => `g part${i}\nusemtl m${i % 3}\nf 1 2 3 4\n`);
  const { nodes, meshes } = await parse(SQUARE + groups.join(''));
  assert.deepEqual([nodes.length, meshes.length, meshes[0].parts.length], [5000, 1, 3]);
  const ends = meshes[0].parts.map(({ start }) => start);
  for (const { part, start, count } of nodes.flatMap(({ ranges }) => ranges)) {
    assert.equal(start, ends[part]);
    ends[part] += count;
  }
  assert.deepEqual(
    ends,
    meshes[0].parts.map(({ start, count }) => start + count),
  );
});

test('STL solids are nodes, and a point names the part that it lies on', async () => {
  const moved = { ...BOX, vertices: BOX.vertices.map(([x, y, z]) => [x + 1.001, y, z]) };
  const model = await parse(`${textStl(BOX)}${String(textStl(moved)).replaceAll('solid a', 'solid End cap')}`);
  assert.deepEqual(summary(model), ['a 12', 'End cap 12']);
  assert.deepEqual(
    [2.5, 2.501].map((x) => partNear(model, 0, [x, -1, 6])),
    ['a', 'End cap'],
  );
});

test('ranges follow when faces with NaN corners are left out', async () => {
  const model = await parse(
    `${SQUARE}v nan 0 0\ng a\nusemtl x\nf 1 2 5\ng b\nusemtl y\nf 1 2 5\nf 1 2 3\ng c\nf 1 3 4\n`,
  );
  assert.deepEqual(summary(model), ['b 1', 'c 1']);
  assert.deepEqual(model.nodes[2].ranges, [{ part: 0, start: 3, count: 3 }]);
});

test('batching joins the opaque meshes that are placed once, and changes no part', async () => {
  const nodes = [0, 1, 2, 2, 3].map((mesh, i) => ({ name: `n${i}`, mesh, translation: [i, 0, 0], scale: [-1, 2, 1] }));
  const model = await parse(
    glb(BOX, nodes, ({ primitive }, json) => {
      json.meshes.push(json.meshes[0], json.meshes[0], { primitives: [{ ...primitive, material: 0 }] });
      json.materials = [{ alphaMode: 'BLEND' }];
    }),
  );
  const joined = batched(model);
  assert.deepEqual(
    joined.nodes.map(({ mesh }) => mesh),
    [0, 0, 1, 1, 2],
  );
  assert.deepEqual(partsOf(joined), partsOf(model));
  assert.deepEqual(measureModel(joined), measureModel(model));
  assertSound({ ...flatten(joined), warnings: [] });
  assertClose(measureModel(joined).volume, 60);
});

for (const [name, mesh] of Object.entries({ closed: BOX, open: { ...BOX, triangles: BOX.triangles.slice(1) } })) {
  test(`a heavily instanced ${name} model measures as its flattened mesh does`, async () => {
    const count = 32_000;
    const each = (row) => Float32Array.from(Array.from({ length: count }, (_, i) => row(i)).flat());
    const model = await parse(
      glb(mesh, [{ mesh: 0, scale: [1, 0.5, 1], translation: [1e6, 0, 0] }], (gltf, json) => {
        const attributes = {
          TRANSLATION: gltf.accessor(
            'VEC3',
            each((i) => [(i % 40) * 32, (Math.floor(i / 40) % 40) * 32, Math.floor(i / 1600) * 32]),
          ),
          ROTATION: gltf.accessor(
            'VEC4',
            each((i) => (i % 3 ? [0, 0, 0, 1] : [0.5, 0.5, 0.5, 0.5])),
          ),
          SCALE: gltf.accessor(
            'VEC3',
            each((i) => [i % 2 ? -1 : 1, 2, 1]),
          ),
        };
        json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
      }),
    );
    assert.ok(isHeavilyInstanced(model));
    const flat = flatten(model);
    const [measured, expected] = [measureModel(model), measureData(flat)];
    assertClose(numbersOf(measured), numbersOf(expected), 1e-2);
    assert.deepEqual([measured.watertight, model.bounds], [name === 'closed', flat.bounds]);
    assert.equal(partsOf(model)[0].triangles, expected.triangles);

    const p = flat.streams.positions;
    let farthest = 0;
    for (let i = 0; i < p.length; i += 3) farthest = Math.max(farthest, Math.hypot(p[i] - 5, p[i + 1], p[i + 2]));
    assertClose(farthestFrom(model, [5, 0, 0]), farthest, 1e-9);
    assert.equal(creaseModel(model, 180).meshes[0].indices.length, mesh.triangles.length * 3);
  });
}

test('a crease angle smooths across the border between two nodes', async () => {
  const slope = {
    vertices: [
      [0, 0, 1],
      [9, 0, 0],
      [0, 1, 1],
    ],
    triangles: [[0, 1, 2]],
  };
  const bytes = glb(slope, [{ mesh: 0 }, { mesh: 0, scale: [-1, 1, 1] }]);
  for (const mesh of [flatten(creaseModel(await parse(bytes), 30)), await read(bytes, { creaseAngle: 30 })]) {
    assertClose(atCorners(mesh, 'normals')[0], [0, 0, 1], 1e-3);
  }
});

test('glTF triangles with no normals are flat', async () => {
  const data = await read(
    new Gltf(
      lathe(60, [
        [1, 0],
        [1, 1],
      ]),
    ).glb(),
  );
  const normals = atCorners(data, 'normals');
  for (let i = 0; i < normals.length; i++) assert.deepEqual(normals[i], normals[i - (i % 3)]);
  assert.equal(new Set(normals.map((normal) => normal.map((value) => Math.round(value * 100) + 0).join())).size, 62);
});

test('a skinned mesh is placed by its joints, in their shares, and not by its node', async () => {
  const nodes = [
    { mesh: 0, skin: 0, translation: [100, 0, 0] },
    { children: [2], translation: [0, 0, 4] },
    { rotation: QUARTER_TURN },
  ];
  const data = await read(
    glb(TRIANGLE, nodes, (gltf, json) => {
      json.skins = [{ joints: [1, 2] }];
      Object.assign(gltf.primitive.attributes, {
        NORMAL: gltf.accessor('VEC3', Float32Array.of(1, 0, 0, 1, 0, 0, 1, 0, 0)),
        JOINTS_0: gltf.accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
        WEIGHTS_0: gltf.accessor('VEC4', Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0)),
      });
    }),
  );
  assertClose(data.positions, [0, 0, 4, 0, 1, 4, -0.5, 0.5, 4]);
  assertClose(data.normals, [1, 0, 0, 0, 1, 0, Math.SQRT1_2, Math.SQRT1_2, 0]);
  assert.deepEqual([Object.keys(data.streams).sort(), data.warnings], [['normals', 'positions'], []]);
});

test('a tiny file that instances its way to 50 million triangles is refused by name', async () => {
  const empty = (count) => ({ type: 'VEC3', componentType: 5126, count });
  const json = {
    asset: { version: '2.0' },
    accessors: [empty(30_000), empty(5000)],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 0 } }] }],
    nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
  };
  for (const parser of [parseMesh, parseModel]) {
    await assert.rejects(
      parser(bytesOf(JSON.stringify(json)), { name: 'a.gltf' }),
      /^Error: a.gltf, at nodes\[0\]: .*50 million vertices/,
    );
  }
});

test('a far mesh gives and takes the same coordinates, whether it came from a file or from code', async () => {
  const corners = [665171.37, 5648340.3, 233.5, 665172.37, 5648340.3, 233.5, 665171.37, 5648340.9, 233.5];
  const obj = `${[0, 3, 6].map((at) => `v ${corners.slice(at, at + 3).join(' ')}\n`).join('')}f 1 2 3\n`;
  for (const mesh of [await parseMesh(Buffer.from(obj)), Mesh.from({ positions: corners })]) {
    assertClose(
      [0, 1, 2].flatMap((vertex) => mesh.getVertex(vertex)),
      corners,
    );
    mesh.setVertex(1, [665173.37, 5648340.3, 233.5]);
    assertClose(measure(mesh).max, [665173.37, 5648340.9, 233.5]);
  }
});
