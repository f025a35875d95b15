import { circle, polygon, slab, stepFile } from '../scripts/models/step-file.js';
import { inBrowser } from './in-browser.js';
import { generated } from './inputs/files.js';

const [PLATES, HOLES] = [10, 24];
const PEER = 'Online3DViewer';

/** Red plates with holes, one above the other, which are 2 across their diagonal. */
function plates() {
  const holes = polygon(HOLES, 0.45).corners.map(([x, y]) => circle(0.03, x, y));
  const parts = Array.from({ length: PLATES }, (_, at) => {
    const from = at / PLATES - 0.5;
    const to = at === PLATES - 1 ? 0.5 : from + 0.05;
    return {
      name: `Plate ${at}`,
      color: [1, 0, 0],
      ...slab(polygon(4, Math.sqrt(0.75), Math.PI / 4), holes, from, to),
    };
  });
  return [stepFile('Plates', parts)];
}

export const cadRows = () => [
  {
    name: 'load-step',
    work: `A STEP file of ${PLATES} plates with ${HOLES} holes each, from URL to pixels`,
    async sides() {
      const file = await generated('plates.step', plates);
      return {
        meshlight: inBrowser('firstPicture', 'meshlight.step', file),
        [PEER]: inBrowser('firstPicture', 'online-3d-viewer.step', file),
      };
    },
    comparisons: [{ metric: 'time', peer: PEER, atLeast: 1 }],
  },
];
