import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { along, dot, subtract, unit } from '../../../src/core/math.js';
import { mostTilesOf, planShadowTiles } from '../../../src/core/scene/shadow-tiles.js';

const triple = (most) => fc.tuple(...Array(3).fill(fc.integer({ min: -most, max: most })));
const heading = triple(9).filter((vector) => vector.some(Boolean));
const sphere = fc.record({ centre: triple(100), radius: fc.integer({ min: -8, max: 7 }).map((power) => 2 ** power) });
const light = fc.record({
  kind: fc.constantFrom('omni', 'sun', 'spot'),
  position: triple(300).map((point) => along(point, [1, 1, 1], 0.3)),
  direction: heading,
  angle: fc.integer({ min: 1, max: 90 }),
});

function place({ origin, axes, halfWidth, growth, depth }, point) {
  const [x, y, z] = axes.map((axis) => dot(subtract(point, origin), axis));
  const half = halfWidth + growth * z;
  return { half, isHeld: Math.max(Math.abs(x), Math.abs(y)) < 0.95 * half, isInDepth: z > 0 && z < depth };
}

test('each point of a caster that a light reaches is drawn in every tile that holds it, and one does', () => {
  const check = (light, casters, outward) => {
    const tiles = planShadowTiles(light, casters);
    assert.ok(tiles.length <= mostTilesOf(light));
    for (const caster of casters) {
      const point = along(caster.centre, unit(outward), caster.radius);
      const fromLight = subtract(point, light.position);
      const isOutOfCone = dot(unit(fromLight), unit(light.direction)) < Math.cos((light.angle * Math.PI) / 180) + 1e-9;
      if ((light.kind === 'spot' && isOutOfCone) || Math.hypot(...fromLight) < 1) continue;
      const holders = tiles.filter((tile) => place(tile, point).isHeld);
      assert.ok(holders.length);
      for (const tile of holders) assert.ok(tile.spheres.includes(caster) && place(tile, point).isInDepth);
    }
  };
  fc.assert(fc.property(light, fc.array(sphere, { minLength: 1, maxLength: 20 }), heading, check), {
    numRuns: 1000,
    seed: 1,
  });
});

test('each of eight far planets fills a good share of a tile', () => {
  const planets = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => ({
    centre: [1e4 * 2 ** n * Math.cos(n), 0, 1e4 * 2 ** n * Math.sin(n)],
    radius: 1 + n,
  }));
  const tiles = planShadowTiles({ kind: 'omni', position: [0, 0, 0] }, planets);
  for (const { centre, radius } of planets) {
    const { half } = tiles.map((tile) => place(tile, centre)).find(({ isHeld }) => isHeld);
    assert.ok(radius / half > 0.4);
  }
});
