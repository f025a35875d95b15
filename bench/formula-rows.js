import { inBrowser } from './in-browser.js';
import { count } from './rows.js';

const FEW = 'meshlight, a tenth of them';

const movingRows = ({ objects }) =>
  ['spheres', 'arrows'].map((kind) => ({
    name: `formulas-${kind}`,
    work: `${count(objects)} ${kind} placed by formulas of one variable`,
    sides: () => ({
      meshlight: inBrowser('animation', `formulas.${kind}`, { count: objects }),
      [FEW]: inBrowser('animation', `formulas.${kind}`, { count: objects, moving: objects / 10 }),
    }),
    comparisons: [{ metric: 'script', peer: FEW, atMost: 5 }],
  }));

const [TAGS, WRITTEN] = ['meshlight, a tag for each', 'meshlight, written out'];

const repeatRows = (kind, repeated) =>
  [
    ['slider', 'under a slider', 'animation', 'script'],
    ['first', 'from markup to pixels', 'firstPicture', 'time'],
  ].map(([name, work, timing, metric]) => {
    const options = { count: 10_000, isStill: metric === 'time' };
    return {
      name: `repeat-${kind}-${name}`,
      work: `10,000 ${kind} from a repeat, ${work}`,
      sides: () => ({
        meshlight: inBrowser(timing, `formulas.${repeated}`, { ...options, repeats: true }),
        [TAGS]: inBrowser(timing, `formulas.${kind}`, options),
      }),
      comparisons: [{ metric, peer: TAGS, atLeast: 3 }],
    };
  });

export const formulaRows = (sizes) => [
  ...movingRows(sizes),
  ...repeatRows('spheres', 'repeated'),
  ...repeatRows('columns', 'columns'),
  {
    name: 'function',
    work: 'A surface of 200 × 200 cells through a function, under a slider',
    sides: () => ({
      meshlight: inBrowser('animation', 'formulas.surface', { cells: 200, declares: true }),
      [WRITTEN]: inBrowser('animation', 'formulas.surface', { cells: 200 }),
    }),
    comparisons: [{ metric: 'script', peer: WRITTEN, atLeast: 1 / 1.2 }],
  },
];
