import { inBrowser } from './in-browser.js';

const SPHERE = 'meshlight, a bare sphere';
const CUBE = 'x: -pi..pi; y: -pi..pi; z: -pi..pi';
const LONG = Array.from({ length: 100 }, (_, n) => `sin(${n + 1} x y)/${n + 1}`).join('+');

/** Plots near the stated limits, each heavy in another way. */
const PLOTS = {
  breaks: [
    'A surface that breaks off in most of its 400² cells',
    'scene-surface',
    { of: 'sqrt(sin(1e5 x y))', segments: 400 },
  ],
  long: ['A formula of 100 terms over 600² cells', 'scene-surface', { of: LONG, segments: 600 }],
  sum: [
    'A sum of 400 terms over 100² cells',
    'scene-surface',
    { of: 'sum(sin(n x y) / n², n: 1..400)', segments: 100 },
  ],
  samples: ['A smooth surface of 1,480² cells', 'scene-surface', { of: 'sin(x y)', segments: 1480 }],
  equation: [
    'A gyroid of 128³ cells',
    'scene-surface',
    { of: 'sin(3x) cos(3y) + sin(3y) cos(3z) + sin(3z) cos(3x) = 0', range: CUBE, segments: 128 },
  ],
  solid: ['A solid of 128³ cells', 'scene-surface', { of: 'x² + y² + z² < 9 && z > x y', range: CUBE, segments: 128 }],
  curve: ['A curve of 99,999 segments', 'scene-curve', { of: '(t cos(99t), t sin(99t), t)', segments: 99_999 }],
  field: ['A field of 46³ arrows', 'scene-field', { of: '(-y, x, z)', segments: 45 }],
  many: ['Twelve surfaces of 400² cells in one figure', 'scene-surface', { of: 'sin(x y)', segments: 400 }, 12],
  tour: [
    'A surface of 1,000² cells that changes in eight steps',
    'scene-surface',
    { of: 'k sin(x y)', segments: 1000 },
    1,
    8,
  ],
};

export const heavyPlotRows = () =>
  Object.entries(PLOTS).map(([name, [work, tag, attributes, copies, steps]]) => ({
    name: `heavy-${name}`,
    work,
    sides: () => ({
      meshlight: inBrowser('firstPictureAndFreeze', 'plots.formula', { tag, attributes, copies, steps }),
      [SPHERE]: inBrowser('firstPictureAndFreeze', 'plots.sphere', {}),
    }),
    tolerance: Infinity,
    comparisons: [
      { metric: 'freeze', peer: SPHERE, atLeast: 1 / 4 },
      { metric: 'time', peer: SPHERE },
    ],
  }));
