import { circle, polygon, slab, stepFile } from './step-file.js';

const BOLTS = polygon(6, 44, Math.PI / 6).corners;
const holes = BOLTS.map(([x, y]) => circle(4.5, x, y));
const bore = circle(16);

function flangePart() {
  const [rim, hub] = [circle(58), circle(26)];
  return {
    levels: [
      { z: 15, up: false, outlines: [rim, bore, ...holes] },
      { z: 27, up: true, outlines: [rim, hub, ...holes] },
      { z: 56, up: true, outlines: [hub, bore] },
    ],
    walls: [
      { outline: rim, from: 15, to: 27 },
      { outline: hub, from: 27, to: 56 },
      { outline: bore, from: 15, to: 56, isHole: true },
      ...holes.map((outline) => ({ outline, from: 15, to: 27, isHole: true })),
    ],
  };
}

function bolt() {
  const [shank, head] = [circle(4), polygon(6, 7.5)];
  return {
    levels: [
      { z: -25, up: false, outlines: [shank] },
      { z: 0, up: false, outlines: [head, shank] },
      { z: 5.5, up: true, outlines: [head] },
    ],
    walls: [
      { outline: shank, from: -25, to: 0 },
      { outline: head, from: 0, to: 5.5 },
    ],
  };
}

/** A pipe flange, bolted to a plate over a gasket, in millimetres. */
export function flange() {
  const fixings = polygon(4, 56 * Math.SQRT2, Math.PI / 4).corners.map(([x, y]) => circle(6, x, y));
  const plate = slab(polygon(4, 70 * Math.SQRT2, Math.PI / 4), [bore, ...holes, ...fixings], 0, 12);
  return stepFile('Flange joint', [
    { name: 'Plate', color: [0.72, 0.75, 0.8], ...plate },
    { name: 'Gasket', color: [0.9, 0.45, 0.2], ...slab(circle(58), [bore, ...holes], 12, 15) },
    { name: 'Flange', color: [0.42, 0.62, 0.88], ...flangePart() },
    { name: 'Bolt', color: [0.88, 0.76, 0.42], ...bolt(), places: BOLTS.map(([x, y]) => [x, y, 27]) },
  ]);
}
