// Headphones whose three materials share one node, as a product from a shop's catalogue often does.
import { glbOf } from './glb.js';
import { TAU, times } from './math.js';
import { arc, lathe, placed, puck, tube } from './solids.js';

const MATERIALS = {
  Shell: [[0.02, 0.2, 0.26], 0, 0.38],
  Cushions: [[0.5, 0.27, 0.12], 0, 0.75],
  Metal: [[0.82, 0.8, 0.76], 1, 0.28],
};

/** Part of an ellipse, between angles in degrees from straight up. */
const curve = (from, to, wide, tall, y, steps) =>
  times(steps + 1, (i) => {
    const angle = ((from + ((to - from) * i) / steps) * TAU) / 360;
    return [wide * Math.sin(angle), y + tall * Math.cos(angle)];
  });

export function headphones() {
  // A cup is made with its outside up, and with x pointing at the band.
  const onCups = (...shapes) =>
    [0, 180].flatMap((side) =>
      shapes.map((shape) => placed(placed(shape, [-58, 46, 0], [0, 0, 98]), [0, 0, 0], [0, side, 0])),
    );
  const ring = [0, 1, 2, 3].flatMap((quarter) => arc([33, -11], 12.5, quarter, 5).slice(quarter ? 1 : 0));
  const yoke = placed(
    placed(tube(curve(-90, 90, 48, 50, 0, 20), 2, 3.5, 10), [0, 0, 0], [0, 0, -90]),
    [0, 12, 0],
    [90, 0, 0],
  );
  const studs = [-1, 1].map((z) => placed(lathe(puck(5.5, -5, 5, 1.5), 12), [0, 12, z * 46.5], [90, 0, 0]));
  const stem = tube(
    [
      [49, 12],
      [62, 11.5],
      [84, 8],
    ],
    2.5,
    5,
    10,
  );
  return glbOf(MATERIALS, {
    Headphones: {
      Shell: [...onCups(lathe(puck(43, 0, 26, 11), 40)), tube(curve(-92, 92, 78, 74, 120, 40), 5, 15)],
      Cushions: [
        ...onCups(lathe(ring, 40), lathe(puck(30, -3, 1, 1), 20)),
        tube(curve(-58, 58, 71, 67, 120, 24), 7, 13),
      ],
      Metal: onCups(yoke, ...studs, stem, lathe(puck(17, 25, 27.5, 1), 28)),
    },
  });
}
