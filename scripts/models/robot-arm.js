// An arm whose parts are all siblings, as CAD programs write them. Its shoulder is at y = 200 mm and its elbow at 560 mm.
import { glbOf } from './glb.js';
import { TAU, times } from './math.js';
import { block, lathe, placed, puck, tube } from './solids.js';

const MATERIALS = {
  Paint: [[0.92, 0.3, 0.02], 0, 0.35],
  Graphite: [[0.045, 0.05, 0.06], 0, 0.5],
  Steel: [[0.78, 0.79, 0.8], 1, 0.3],
};
const [SHOULDER, ELBOW] = [200, 560];

const drum = (radius, low, high, round, sides = 28) => lathe(puck(radius, low, high, round), sides);
const alongZ = (shape, y) => placed(shape, [0, y, 0], [90, 0, 0]);
const alongX = (shape) => placed(shape, [0, ELBOW, 0], [0, 0, -90]);

export function robotArm() {
  const bolts = times(6, (i) => {
    const angle = (i * TAU) / 6;
    return placed(drum(9, 20, 30, 2, 6), [128 * Math.cos(angle), 0, 128 * Math.sin(angle)]);
  });
  const finger = (side) =>
    tube(
      [
        [372, 18],
        [400, 38],
        [408, 41],
        [416, 40],
        [466, 20],
      ].map(([x, y]) => [x, ELBOW + side * y]),
      7,
      15,
      10,
    );
  return glbOf(MATERIALS, {
    Base: { Graphite: [drum(150, 0, 22, 6, 48), drum(100, 20, 70, 8, 40)], Steel: [...bolts, drum(88, 68, 78, 2, 40)] },
    Turret: {
      Paint: [
        drum(96, 78, 125, 16, 40),
        ...[-1, 1].flatMap((z) => [
          placed(block(112, 28, 110, SHOULDER, 10, 2), [0, 0, z * 56]),
          alongZ(drum(60, z * 56 - 17, z * 56 + 17, 8), SHOULDER),
        ]),
      ],
      Steel: [alongZ(drum(26, -79, 79, 3), SHOULDER)],
    },
    'Upper arm': {
      Paint: [block(72, 62, SHOULDER, ELBOW - 20, 20, 4)],
      Graphite: [alongZ(drum(54, -37, 37, 6), SHOULDER), alongZ(drum(50, -34, 34, 6), ELBOW)],
    },
    Forearm: {
      Paint: [
        ...[-1, 1].flatMap((z) => [
          alongZ(drum(46, z * 47 - 12, z * 47 + 12, 7), ELBOW),
          placed(alongX(block(60, 20, 0, 110, 8, 2)), [0, 0, z * 46]),
        ]),
        alongX(block(66, 116, 72, 135, 16, 12)),
        alongX(drum(30, 120, 310, 8)),
      ],
      Graphite: [alongX(drum(35, 300, 340, 6)), alongX(block(78, 44, 352, 382, 10))],
      Steel: [alongZ(drum(20, -64, 64, 3), ELBOW), alongX(drum(20, 335, 356, 2)), finger(-1), finger(1)],
    },
  });
}
