import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readGeometry } from '../../../src/core/formats/read-geometry.js';
import { assertClose, atCorners, read } from './helpers.js';
import { BOX, TRIANGLE } from './shapes.js';
import { Gltf } from './writers.js';

const fixture = (name) => readFileSync(`test/fixtures/gltf/${name}.glb`);
const glb = (mesh, change) => {
  const gltf = new Gltf(mesh);
  change(gltf, gltf.json);
  return gltf.glb();
};
const chain = (length, copies) =>
  Array.from({ length }, (_, i) => ({ children: Array(copies).fill(i + 1) })).concat({ mesh: 0 });

function addTexture(gltf, info, image = { uri: 'data:image/png;base64,AQID' }) {
  gltf.primitive.material = 0;
  gltf.primitive.attributes.TEXCOORD_0 = gltf.accessor('VEC2', Float32Array.of(0.25, 0.125, 0, 0, 0, 0));
  gltf.json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...info } } }];
  Object.assign(gltf.json, {
    textures: [{ source: 0, sampler: 0 }],
    images: [image],
    samplers: [{ wrapS: 33648, magFilter: 9728, minFilter: 9985 }],
  });
}

for (const name of ['draco', 'meshopt', 'textured']) {
  test(`${name}.glb is the box`, async () => {
    const { measured, parts, warnings } = await read(fixture(name));
    assertClose(
      [measured.triangles, measured.area, measured.volume, ...measured.min],
      [12, 22, 6, 1.5, -2.25, 4.75],
      1e-4,
    );
    assertClose(parts[0].material.color, name === 'textured' ? [1, 1, 1] : [0.8, 0.4, 0.2]);
    assert.deepEqual(warnings, []);
  });
}

for (const name of ['draco', 'meshopt']) {
  test(`${name}.glb names wasm-unsafe-eval where WebAssembly is refused`, async (context) => {
    context.mock.method(WebAssembly, 'instantiate', () => Promise.reject(new WebAssembly.CompileError('refused')));
    await assert.rejects(read(fixture(name)), /^Error: model: .*wasm-unsafe-eval/);
  });
}

test("Draco's WebAssembly may be passed in", async () => {
  const readWith = (wasm) => readGeometry(fixture('draco'), { name: 'draco.glb', asset: async () => wasm });
  const { model } = await readWith(readFileSync('node_modules/draco3dgltf/draco_decoder_gltf.wasm'));
  assert.equal(model.meshes[0].indices.length, 36);
  await assert.rejects(readWith(Uint8Array.of(1)), /Draco.*could not be loaded/);
});

test('nodes compose, and keep their detail far from the origin', async () => {
  const nodes = [
    { children: [1], matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5412345.01, 0, 0, 1] },
    { mesh: 0, translation: [0, 0, 1], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2], scale: [2, 3, 1] },
  ];
  const { measured } = await read(glb(TRIANGLE, (_, json) => (json.nodes = nodes)));
  assertClose([...measured.min, ...measured.max], [5412342.01, 0, 1, 5412345.01, 2, 1]);
});

test('a mirroring transform keeps the outside out, and normals square to the surface', async () => {
  assertClose((await read(glb(BOX, (_, json) => (json.nodes[0].scale = [-1, 2, 1])))).measured.volume, 12);
  const { normals } = await read(
    glb(TRIANGLE, (gltf, json) => {
      gltf.primitive.attributes.NORMAL = gltf.accessor('VEC3', new Int8Array(9).fill(90), { normalized: true });
      json.nodes[0].scale = [-1, 0.5, 0.5];
    }),
  );
  assertClose(normals.subarray(0, 3), [-1 / 3, 2 / 3, 2 / 3]);
});

test('every mode is expanded', async () => {
  const expected = [
    'points 0123',
    'lines 0123',
    'lines 01122330',
    'lines 011223',
    'triangles 012',
    'triangles 012213',
    'triangles 012023',
  ];
  for (const [mode, result] of expected.entries()) {
    const data = await read(
      glb({ vertices: [0, 1, 2, 3].map((x) => [x, x * x, 0]) }, (gltf) => (gltf.primitive.mode = mode)),
    );
    assert.equal(
      `${data.parts[0].primitive} ${atCorners(data, 'positions')
        .map(([x]) => x)
        .join('')}`,
      result,
    );
  }
});

test('interleaved, quantised and sparse accessors are read', async () => {
  const { positions } = await read(
    glb(TRIANGLE, (gltf, json) => {
      const bufferView = gltf.view(Int16Array.of(7, 0, 0, 0, 7, 32767, 0, 0, 7, 0, 0, 0), { byteStride: 8 });
      const indices = { bufferView: gltf.view(Uint8Array.of(2)), componentType: 5121 };
      const sparse = { count: 1, indices, values: { bufferView: gltf.view(Int16Array.of(0, -32768, 0)) } };
      json.accessors[0] = {
        bufferView,
        byteOffset: 2,
        type: 'VEC3',
        componentType: 5122,
        normalized: true,
        count: 3,
        sparse,
      };
    }),
  );
  assertClose(positions, [0, 0, 0, 1, 0, 0, 0, -1, 0]);
});

test('instances are baked into one part', async () => {
  const { measured, parts } = await read(
    glb(BOX, (gltf, json) => {
      const attributes = { TRANSLATION: gltf.accessor('VEC3', Float32Array.of(0, 0, 0, 10, 0, 0)) };
      json.nodes[0] = { mesh: 0, scale: [2, 1, 1], extensions: { EXT_mesh_gpu_instancing: { attributes } } };
    }),
  );
  assertClose([parts.length, measured.volume, measured.max[0]], [1, 24, 25]);
});

test('vertex colours are encoded to sRGB, and white where a primitive has none', async () => {
  const data = await read(
    glb(TRIANGLE, (gltf, json) => {
      const COLOR_0 = gltf.accessor('VEC4', new Float32Array(12).fill(0.2159));
      json.meshes[0].primitives.push({ attributes: { POSITION: 0, COLOR_0 }, material: 0 });
      json.materials = [{ alphaMode: 'BLEND' }];
    }),
  );
  assert.deepEqual(atCorners(data, 'colors').slice(2, 4), [
    [255, 255, 255, 255],
    [128, 128, 128, 55],
  ]);
});

test('alpha modes, unlit and the old diffuse colour are read', async () => {
  const pbrMetallicRoughness = { baseColorFactor: [1, 0, 0, 0.25] };
  const extensions = {
    KHR_materials_unlit: {},
    KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0, 1, 0, 0.5] },
  };
  const physical = { metalness: 1, roughness: 1 };
  const cases = [
    [{ pbrMetallicRoughness }, { color: [1, 0, 0], alphaMode: 'opaque', physical }],
    [
      { pbrMetallicRoughness, alphaMode: 'MASK' },
      { color: [1, 0, 0], alphaMode: 'mask', opacity: 0.25, alphaCutoff: 0.5, physical },
    ],
    [
      { extensions, alphaMode: 'BLEND' },
      { color: [0, 1, 0], alphaMode: 'blend', opacity: 0.5, unlit: true },
    ],
  ];
  for (const [material, expected] of cases) {
    const { parts } = await read(
      glb(TRIANGLE, (gltf, json) => ((json.materials = [material]), (gltf.primitive.material = 0))),
    );
    assert.deepEqual(parts[0].material, { ...expected, doubleSided: false });
  }
});

test('a texture keeps its sampler, and its transform reaches the same texel with v up', async () => {
  const KHR_texture_transform = { offset: [0.1, 0.7], rotation: Math.PI / 2, scale: [2, 4] };
  const { parts, texCoords } = await read(
    glb(TRIANGLE, (gltf) => addTexture(gltf, { extensions: { KHR_texture_transform } })),
  );
  const { image, wrap, magFilter, minFilter, transform } = parts[0].material.maps.color;
  assert.deepEqual(
    [[...image.bytes], wrap, magFilter, minFilter],
    [[1, 2, 3], ['mirror', 'repeat'], 'nearest', 'linear mipmap nearest'],
  );
  const [[a, b, c, d, e, f], [u, v]] = [transform, texCoords];
  // With v down: scaled to (0.5, 0.5), turned to (0.5, -0.5), shifted to (0.6, 0.2).
  assertClose([u, v, a * u + c * v + e, b * u + d * v + f], [0.25, 0.875, 0.6, 0.8]);
});

test('side files are asked for by their decoded paths, and a missing image is a warning', async () => {
  const gltf = new Gltf(TRIANGLE);
  addTexture(gltf, {}, { uri: '100%.png' });
  const { asked, warnings } = await read(gltf.text('./data/b%C3%A4r%201.bin'), {
    files: { 'data/bär 1.bin': gltf.binary },
  });
  assert.deepEqual(asked.sort(), ['100%.png', 'data/bär 1.bin']);
  assert.match(warnings.join(), /"100%.png".*not found/);
});

test('one warning names all that is left out', async () => {
  const extras = {
    extensionsUsed: ['KHR_materials_diffuse_transmission', 'KHR_materials_sheen', 'MSFT_lod'],
  };
  const { warnings } = await read(glb(BOX, (_, json) => Object.assign(json, extras)));
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /without "KHR_materials_diffuse_transmission", "MSFT_lod"\.$/);
});

const refusals = {
  'a cycle of nodes': [(_, json) => (json.nodes[0].children = [0]), /nodes\[0\]: .*cycle/],
  'too deep a tree': [(_, json) => (json.nodes = chain(1000, 1)), /limit of 1000 levels/],
  'nodes that double at each level': [(_, json) => (json.nodes = chain(60, 2)), /limit/],
  'too many instances': [
    (gltf, json) => {
      const attributes = { SCALE: gltf.accessor('VEC3', Float32Array.of(1, 1, 1), { count: 4_200_000 }) };
      json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    },
    /limit of a million copies/,
  ],
  'a count past its data': [(_, json) => (json.accessors[0].count = 2e9), /accessors\[0\]: .*truncated/],
  'a count with no data': [
    (_, json) => Object.assign(json.accessors[0], { count: 2e9, bufferView: undefined }),
    /no data/,
  ],
  'a count with no data, used over and over': [
    (_, json) => {
      Object.assign(json.accessors[0], { count: 3e6, bufferView: undefined });
      json.meshes[0].primitives = Array(12).fill({ attributes: { POSITION: 0 } });
    },
    /no data/,
  ],
  'a view past its buffer': [(_, json) => (json.bufferViews[1].byteLength += 4), /bufferViews\[1\]: .*truncated/],
  'a mesh that is not there': [(_, json) => (json.nodes[0].mesh = 3), /nodes\[0\]: the index 3/],
  'a word for a number': [(_, json) => (json.nodes[0].scale = [1, 'x', 1]), /nodes\[0\].scale/],
  'a null for a primitive': [
    (_, json) => (json.meshes[0].primitives = [null]),
    /primitives\[0\]: null stands where an object/,
  ],
  'an extension that holds the shape': [(_, json) => (json.extensionsRequired = ['X_voxels']), /"X_voxels"/],
};
for (const [name, [change, message]] of Object.entries(refusals)) {
  test(`refuses ${name}`, () => assert.rejects(read(glb(BOX, change)), message));
}

test('data that would unpack past 2 GiB is refused before its buffer is asked for', async () => {
  const gltf = new Gltf(TRIANGLE);
  gltf.json.bufferViews[0].byteLength = 6e8;
  for (let i = 0; i < 4; i++) {
    const POSITION = gltf.json.accessors.push({ ...gltf.json.accessors[0], count: 5e7 }) - 1;
    gltf.json.meshes[0].primitives.push({ attributes: { POSITION }, indices: 1 });
  }
  const asked = [];
  await assert.rejects(read(gltf.text('a.bin'), { readFile: (path) => void asked.push(path) }), /limit of 2 GiB/);
  assert.deepEqual(asked, []);
});

test('the transform that unpacks quantised texture coordinates is kept, even with no colour map', async () => {
  const unpacking = async (extensionsUsed) => {
    const normalTexture = { index: 0, extensions: { KHR_texture_transform: { scale: [16, 8] } } };
    const fields = { extensionsUsed, materials: [{ normalTexture }] };
    const { parts } = await read(
      glb(TRIANGLE, (gltf, json) => (Object.assign(json, fields), (gltf.primitive.material = 0))),
    );
    return parts[0].material.uvTransform;
  };
  assertClose(await unpacking(['KHR_mesh_quantization']), [16, 0, 0, 8, 0, -7]);
  assert.equal(await unpacking([]), undefined);
});

test('a map whose set of texture coordinates is missing is left out alone', async () => {
  const { parts, warnings } = await read(readFileSync('test/fixtures/failing-cases/gltf/ao-set1.gltf'));
  assert.deepEqual([Object.keys(parts[0].material.maps), warnings.length], [['color'], 1]);
  assert.match(warnings[0], /"image 1" is left out/);
});
