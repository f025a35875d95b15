import { bytesFetched, inBrowser } from './in-browser.js';
import { groupedFile, matrixFile, tableFile } from './inputs/files.js';
import { count } from './rows.js';

/** Each library frames its own picture, so they cover about the same share of it, and no more exactly. */
const FRAMING = 0.6;
const COARSE = 'meshlight, 8 × 8 cells';
const SPHERE = 'meshlight, a bare sphere';

const both = (timing, work, options) => () => ({
  meshlight: inBrowser(timing, `plots.${work}`, options),
  Plotly: inBrowser(timing, `plotly.${work}`, options),
});

export const tableRow = (name, rows) => ({
  name,
  work: `A CSV of ${count(rows)} rows, coloured by a column, from URL to pixels (Plotly with Papa Parse)`,
  sides: async () => both('firstPicture', 'table', await tableFile(rows))(),
  tolerance: FRAMING,
  comparisons: [
    { metric: 'time', peer: 'Plotly', atLeast: 1 },
    { metric: 'addedMemory', peer: 'Plotly', atLeast: 3 },
  ],
});

export function plotRows({ segments, particles }) {
  const cells = Math.min(segments, 200);
  const surface = `A coloured surface of ${cells} × ${cells} cells with axes and a legend`;
  return [
    {
      name: 'plot-bytes',
      work: surface,
      sides: () => ({
        meshlight: bytesFetched('/dist/', 'plots.surface', { cells }),
        Plotly: bytesFetched('/peers/', 'plotly.surface', { cells }),
      }),
      samples: 1,
      tolerance: FRAMING,
      comparisons: [{ metric: 'bytes', peer: 'Plotly', atMost: 170 }],
    },
    {
      name: 'plot-first',
      work: `${surface}, from tag to pixels`,
      sides: both('firstPicture', 'surface', { cells }),
      tolerance: FRAMING,
      comparisons: [{ metric: 'time', peer: 'Plotly', atLeast: 5 }],
    },
    {
      name: 'plot-slider',
      work: `${surface}, under a slider`,
      sides: () => ({
        ...both('animation', 'slider', { cells })(),
        [COARSE]: inBrowser('animation', 'plots.slider', { cells: 8 }),
      }),
      tolerance: FRAMING,
      comparisons: [
        { metric: 'frame', peer: 'Plotly', atLeast: 3 },
        { metric: 'script', peer: 'Plotly', atLeast: 20 },
        { metric: 'script', peer: COARSE },
      ],
    },
    // Plotly takes minutes over a million rows on software GL, so that row runs only when it is named.
    tableRow('plot-table', particles / 20),
    {
      name: 'table-groups',
      work: 'A CSV of 50,000 rows by category, from URL to pixels',
      sides: async () => both('firstPicture', 'groups', await groupedFile(50_000))(),
      tolerance: FRAMING,
      comparisons: [
        { metric: 'time', peer: 'Plotly', atLeast: 6 },
        { metric: 'addedMemory', peer: 'Plotly', atLeast: 5 },
      ],
    },
    {
      name: 'table-matrix',
      work: 'A CSV matrix of 500 × 500 heights, from URL to pixels',
      sides: async () => both('firstPicture', 'matrix', await matrixFile(500))(),
      tolerance: FRAMING,
      comparisons: [{ metric: 'time', peer: 'Plotly', atLeast: 4 }],
    },
    {
      name: 'table-where',
      work: 'A slider that chooses a tenth of 100,000 rows',
      sides: async () => both('animation', 'years', await groupedFile(100_000))(),
      tolerance: FRAMING,
      comparisons: [{ metric: 'script', peer: 'Plotly', atLeast: 10 }],
    },
    {
      name: 'table-freeze',
      work: 'A scatter of 1,000,000 rows by category, from URL to pixels',
      sides: async () => ({
        meshlight: inBrowser('firstPictureAndFreeze', 'plots.groups', await groupedFile(1_000_000)),
        [SPHERE]: inBrowser('firstPictureAndFreeze', 'plots.sphere', {}),
      }),
      tolerance: Infinity,
      comparisons: [{ metric: 'freeze', peer: SPHERE, atLeast: 0.5 }],
    },
    {
      name: 'plot-implicit',
      work: `A gyroid of ${segments / 4}³ cells, under a slider`,
      sides: both('animation', 'gyroid', { cells: segments / 4 }),
      tolerance: FRAMING,
      comparisons: [{ metric: 'script', peer: 'Plotly', atMost: 50 }],
    },
  ];
}
