import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolveMaterial } from '../../../src/core/scene/material.js';

const [RED, GREEN] = [
  [1, 0, 0, 1],
  [0, 1, 0, 1],
];
const [solid, cutOut] = [{ transparent: false }, { transparent: true }];

/** Each map's file stands for its own decoded image. */
function resolve(material = {}, tag = {}, streams = {}, primitive = 'triangles') {
  const mesh = { streams: { positions: new Float32Array(6), texCoords: Float32Array.of(0, 0, 1, 1), ...streams } };
  const images = new Map(Object.values(material.maps ?? {}).map((map) => [map, map.image]));
  return resolveMaterial(
    mesh,
    { primitive, material },
    { defaultColor: GREEN, opacity: 1, shading: 'smooth', ...tag },
    images,
  );
}

test('the colour is the tag’s, else the file’s, else white under a pattern, else the default', () => {
  const colors = new Uint8Array(6);
  assert.deepEqual(resolve({ color: [0, 0, 1] }, { color: RED }).linearColor, RED);
  assert.deepEqual(resolve({ color: [0, 0, 1] }).linearColor, [0, 0, 1, 1]);
  assert.deepEqual(resolve({ maps: { color: { image: solid } } }).linearColor, [1, 1, 1, 1]);
  assert.deepEqual(resolve({}, {}, { colors }).linearColor, [1, 1, 1, 1]);
  assert.deepEqual(resolve({ vertexColors: false }, {}, { colors }).linearColor, GREEN);
  assert.deepEqual(resolve({ maps: { opacity: { image: solid } } }).linearColor, GREEN);
});

test('a tag’s colour replaces maps, vertex colours and opacity, but not sidedness or being unlit', () => {
  const file = { maps: { color: { image: cutOut } }, opacity: 0.5, doubleSided: false, unlit: true };
  const { maps, vertexColors, blended, singleSided, shading } = resolve(
    file,
    { color: RED },
    { colors: new Uint8Array(6) },
  );
  assert.deepEqual([maps, vertexColors, blended, singleSided, shading], [undefined, false, false, true, 'unlit']);
});

test('what blends', () => {
  const cases = [
    [{}, {}, false],
    [{ opacity: 0.5 }, {}, true],
    [{ alphaMode: 'opaque', opacity: 0.5, maps: { color: { image: cutOut } } }, {}, false],
    [{ alphaMode: 'opaque' }, { opacity: 0.5 }, true],
    [{ alphaMode: 'mask', maps: { color: { image: cutOut } } }, {}, false],
    [{ alphaMode: 'blend', maps: { color: { image: cutOut } } }, {}, true],
    [{ alphaMode: 'blend', maps: { color: { image: solid } } }, {}, false],
    [{ maps: { opacity: { image: solid } } }, {}, true],
    [{}, { texture: cutOut }, true],
    [{}, { hooks: { transparent: true } }, true],
  ];
  for (const [file, tag, expected] of cases)
    assert.equal(resolve(file, tag).blended, expected, JSON.stringify([file, tag]));
  assert.equal(resolve({ alphaMode: 'mask', alphaCutoff: 0.8 }, { opacity: 0.5 }).alphaCutoff, 0.4);
});

test('one cut-out image named as colour and as opacity counts once', () => {
  assert.deepEqual(Object.keys(resolve({ maps: { color: { image: cutOut }, opacity: { image: cutOut } } }).maps), [
    'color',
  ]);
});

test('a texture repeats only along an axis that needs it, after the file’s unpacking', () => {
  const wrap = (texCoords, file = {}) =>
    resolve(file, { texture: solid }, { texCoords: Float32Array.from(texCoords) }).maps.color.wrap;
  assert.deepEqual(wrap([0, 0, 1, 1]), ['clamp', 'clamp']);
  assert.deepEqual(wrap([0, -1, 1, 1]), ['clamp', 'repeat']);
  assert.deepEqual(wrap([0, 0, 0.25, 0.25], { uvTransform: [8, 0, 0, 4, 0, 0] }), ['repeat', 'clamp']);
});

test('lines, and points with no normals, are unlit', () => {
  const shading = (primitive, streams) => resolve({}, {}, streams, primitive).shading;
  assert.deepEqual(
    [shading('lines'), shading('points'), shading('points', { normals: new Float32Array(6) })],
    ['unlit', 'unlit', 'smooth'],
  );
});
