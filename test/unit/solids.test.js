import assert from 'node:assert/strict';
import { test } from 'node:test';
import { angleMark } from '../../src/core/geometry/angle-mark.ts';
import { measureData } from '../../src/core/geometry/measure.ts';
import { polygon } from '../../src/core/geometry/polygon.ts';
import { unitBox, unitCone, unitCylinder, unitTorus } from '../../src/core/geometry/solids.ts';
import { readParam } from '../../src/core/params/param.ts';

const { PI } = Math;
const near = (actual, expected, fraction = 1e-3) =>
  assert.ok(Math.abs(actual - expected) <= fraction * expected, `${actual} against ${expected}`);

const SOLIDS = {
  box: [unitBox(), 6, 1],
  cylinder: [unitCylinder(256, false), 4 * PI, PI],
  cone: [unitCone(3, 256, false), PI * (1 + Math.sqrt(10)), PI],
  torus: [unitTorus(0.25, 256), PI * PI, (PI * PI) / 8],
};

for (const [name, [mesh, area, volume]] of Object.entries(SOLIDS)) {
  test(`a ${name} is closed, has its area and volume, and its normals agree with its faces`, () => {
    const measured = measureData(mesh.data);
    assert.equal(measured.watertight, true);
    near(measured.area, area);
    near(measured.volume, volume);
    const { indices, normals } = mesh;
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => mesh.getVertex(indices[at + corner]));
      const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
      const face = [0, 1, 2].map(
        (axis) => u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3],
      );
      near(
        face.reduce((sum, part, axis) => sum + part * normals[indices[at] * 3 + axis], 0),
        Math.hypot(...face),
        0.01,
      );
    }
  });
}

test('an open cylinder and an open cone have only their sides', () => {
  near(measureData(unitCylinder(256, true).data).area, 2 * PI);
  near(measureData(unitCone(3, 256, true).data).area, PI * Math.sqrt(10));
});

test('a concave polygon is filled exactly, in any plane and either order; one with no area is empty', () => {
  const outline = [
    [0, 0],
    [3, 0],
    [3, 3],
    [2, 3],
    [2, 1],
    [1, 1],
    [1, 3],
    [0, 3],
  ];
  for (const place of [([x, y]) => [x, y, 5], ([x, y]) => [x, 0, y], ([x, y]) => [0.6 * x, y, 0.8 * x]]) {
    for (const points of [outline, outline.toReversed()])
      near(measureData(polygon(points.map(place)).data).area, 7, 1e-6);
  }
  assert.equal(
    polygon([
      [0, 0, 0],
      [1, 1, 1],
      [2, 2, 2],
    ]).vertexCount,
    0,
  );
});

test('an angle is an arc from arm to arm, a square’s corner when it is right, and nothing with no arm', () => {
  const arc = angleMark([1, 0, 0], [3, 0, 0], [0, 0, 1], 0.5);
  for (const [x, y, z] of arc) near(Math.hypot(x - 1, y, z), 0.5, 1e-9);
  near(arc.at(-1)[2], Math.SQRT1_2 / 2, 1e-9);
  assert.deepEqual(angleMark([0, 0, 0], [2, 0, 0], [0, 5, 0], 1), [
    [0.75, 0, 0],
    [0.75, 0.75, 0],
    [0, 0.75, 0],
  ]);
  assert.ok(angleMark([0, 0, 0], [1, 0, 0], [-1, 0, 0], 1).some(([, y]) => y === 1));
  assert.deepEqual(angleMark([0, 0, 0], [0, 0, 0], [0, 1, 0], 1), []);
});

test('points are read as people and frameworks write them, and never regrouped', () => {
  const read = (text) => readParam({ kind: 'points', default: [] }, text);
  for (const text of [
    '0 1 2, 3 4 5',
    '0,1,2,3,4,5',
    ' 0 1 2,\n3 4 5,',
    '0, 1, 2, 3, 4, 5',
    '0,1,2 3,4,5',
    '0 1 2; 3 4 5',
  ])
    assert.deepEqual(
      read(text),
      {
        value: [
          [0, 1, 2],
          [3, 4, 5],
        ],
      },
      text,
    );
  for (const text of ['0 0, 1 0, 0 1', '0,0 1,0 0,1', '0 1 2 3', '0,5 1 2, 3 4'])
    assert.match(read(text).problem, /points of 3 numbers/, text);
});
