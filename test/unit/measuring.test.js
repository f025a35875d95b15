import assert from 'node:assert/strict';
import { test } from 'node:test';
import { identity } from '../../src/core/math.js';
import { arcsOf } from '../../src/core/measuring/arcs.js';
import { cylinderAt } from '../../src/core/measuring/cylinders.js';
import { faceAt } from '../../src/core/measuring/faces.js';
import { joinFaces } from '../../src/core/measuring/joined.js';
import { sliceOf } from '../../src/core/measuring/slice.js';
import { Surface } from '../../src/core/measuring/surface.js';
import { arc, loft, prism } from '../fixtures/measured-shapes.js';

function surfaceOf(triangles) {
  // Tilted, so that no fit can lean on the axes.
  const positions = new Float32Array(
    triangles.flat().flatMap(([x, y, z]) => [x, 0.6 * y - 0.8 * z, 0.8 * y + 0.6 * z]),
  );
  const runs = [Uint32Array.from({ length: positions.length / 3 }, (_, at) => at)];
  return new Surface(joinFaces({ positions, runs, matrix: identity() }));
}
const everywhere = (surface, find) =>
  Array.from(surface.areas, (_, triangle) => find(surface, triangle)).filter(Boolean);
const diameters = (circles) => circles.map(({ radius }) => Number((radius * 2).toPrecision(4)));

test('every facet and both rims of a cylinder give its diameter, and only its ends are flat', () => {
  for (const steps of [12, 50, 120]) {
    const surface = surfaceOf(prism(arc(0.125, steps, 0, 360, [2, 1]), 0, 1));
    assert.deepEqual(diameters(everywhere(surface, cylinderAt)), Array(steps * 2).fill(0.25));
    assert.deepEqual(diameters(arcsOf(surface)), [0.25, 0.25]);
    assert.equal(everywhere(surface, faceAt).length, (steps - 2) * 2);
    assert.deepEqual(diameters(sliceOf(surface, { normal: [0, -0.8, 0.6], offset: 0.3 }).circles), [0.25]);
  }
});

test('fillets give their diameter, and the faces between them stay flat', () => {
  for (const steps of [3, 8]) {
    const centres = [
      [10, 6],
      [-10, 6],
      [-10, -6],
      [10, -6],
    ];
    const surface = surfaceOf(
      prism(
        centres.flatMap((centre, at) => arc(2, steps, at * 90, at * 90 + 90, centre)),
        0,
        5,
      ),
    );
    assert.deepEqual(diameters(everywhere(surface, cylinderAt)), Array(steps * 8).fill(4));
    assert.deepEqual(diameters(arcsOf(surface)), Array(8).fill(4));
    assert.equal(everywhere(surface, faceAt).length, surface.areas.length - steps * 8);
  }
});

test('no stretch of an elliptical edge passes for an arc', () => {
  const passed = [];
  for (const ratio of [1.05, 1.15, 1.3, 2, 4])
    for (const steps of [16, 24, 32, 48, 64, 90, 128, 200, 500]) {
      const found = arcsOf(
        surfaceOf(
          prism(
            arc(1, steps).map(([x, y]) => [x * ratio, y]),
            0,
            1,
          ),
        ),
      );
      if (found.length) passed.push(`${ratio} in ${steps} steps: ${found[0].points.length} ${found[0].approximate}`);
    }
  assert.deepEqual(passed, []);
});

test('polygons, ellipses, cones and balls are no cylinders', () => {
  const ellipse = (steps) =>
    prism(
      arc(1, steps).map(([x, y]) => [x * 1.3, y]),
      0,
      1,
    );
  const cone = (top) => loft([arc(5, 48), 0], [arc(top, 48), 4]);
  const ball = loft(...arc(1, 9, -81, 81).map(([radius, z]) => [arc(radius, 20), z]));
  const notRound = [prism(arc(1, 6), 0, 1), prism(arc(1, 8), 0, 1), ellipse(32), ellipse(90)];
  [...notRound, cone(2), cone(4.93), cone(4.99), ball].forEach((shape, at) =>
    assert.deepEqual(diameters(everywhere(surfaceOf(shape), cylinderAt)), [], `shape ${at}`),
  );
  for (const shape of notRound) assert.deepEqual(diameters(arcsOf(surfaceOf(shape))), []);
  assert.deepEqual(diameters(arcsOf(surfaceOf(cone(2)))).sort(), [10, 4]);
});
