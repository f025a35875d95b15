// A tool chest. Its lid turns about x on a hinge at y = 150 mm and z = −104 mm.
import { glbOf } from './glb.js';
import { arc, block, lathe, placed, puck, tub, tube } from './solids.js';

const MATERIALS = {
  Paint: [[0.62, 0.05, 0.035], 0, 0.35],
  Steel: [[0.78, 0.79, 0.8], 1, 0.3],
  Plastic: [[0.9, 0.58, 0.1], 0, 0.5],
  Rubber: [[0.03, 0.03, 0.035], 0, 0.8],
};

const pin = (radius, length) => lathe(puck(radius, -length / 2, length / 2, 1), 12);
const alongX = (shape, at) => placed(shape, at, [0, 0, 90]);
const both = (make) => [-1, 1].flatMap(make);
const bow = (half, low, high, bend) => [
  [half, low],
  ...arc([half - bend, high - bend], bend, 1),
  ...arc([bend - half, high - bend], bend, 2),
  [-half, low],
];

export function chest() {
  const feet = both((x) => both((z) => placed(lathe(puck(16, 0, 10, 3), 16), [x * 165, 0, z * 68])));
  const latch = (low, high, z) => both((x) => placed(block(34, 6, low, high, 2.5), [x * 120, 0, z]));
  return glbOf(MATERIALS, {
    Base: {
      Paint: [tub(400, 200, 10, 150, 18, 5)],
      Steel: [...latch(112, 134, 102), ...both((x) => alongX(pin(5, 70), [x * 120, 150, -104]))],
    },
    Tray: {
      Plastic: [
        tub(386, 186, 108, 146, 12, 3),
        block(4, 181, 110, 143, 1.5),
        ...both((x) => placed(block(190, 4, 110, 143, 1.5), [x * 96, 0, x * 25])),
      ],
    },
    Lid: { Paint: [placed(tub(400, 200, 0, 55, 18, 8), [0, 205.5, 0], [180, 0, 0])], Steel: latch(136, 172, 103) },
    Handle: {
      Steel: [tube(bow(75, 208, 248, 18), 5), ...both((x) => placed(block(30, 30, 205.5, 211, 6, 2), [x * 75, 0, 0]))],
      Rubber: [alongX(lathe(puck(10, -52, 52, 4), 16), [0, 248, 0])],
    },
    ...Object.fromEntries(feet.map((foot, i) => [`Foot ${i + 1}`, { Rubber: [foot] }])),
  });
}
