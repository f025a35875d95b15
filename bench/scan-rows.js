import { inBrowser } from './in-browser.js';
import { generated } from './inputs/files.js';
import { SCAN_POINTS, scanPieces } from './inputs/scan.js';
import { count } from './rows.js';

const [PARSE, WHOLE, SPHERE] = ['loaders.gl, its parse alone', 'meshlight, all of the points', 'a bare sphere'];

export const scanRows = () => [
  {
    name: 'laz-load',
    work: `A LAZ file of ${count(SCAN_POINTS)} points, from URL to pixels`,
    async sides() {
      const file = { ...(await generated('scan.laz', scanPieces)), points: SCAN_POINTS };
      return {
        meshlight: inBrowser('unclocked', 'scans/meshlight.open', file),
        [PARSE]: inBrowser('unclocked', 'scans/loaders-gl.parse', file),
        [WHOLE]: inBrowser('unclocked', 'scans/meshlight.whole', file),
        [SPHERE]: inBrowser('firstPictureAndFreeze', 'meshlight.sphere', {}),
      };
    },
    drawsLess: SPHERE,
    comparisons: [
      { metric: 'firstTime', peer: WHOLE, atLeast: 10 },
      { metric: 'freeze', peer: SPHERE, atLeast: 0.5 },
      { metric: 'readTime', peer: PARSE, atLeast: 1 },
      { metric: 'time', peer: PARSE, atLeast: 1 },
    ],
  },
];
