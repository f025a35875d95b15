import { inBrowser } from './in-browser.js';

const row = (name, work, side, target) => ({
  name,
  work: `Three crossing surfaces of 100 × 100 cells, ${work}`,
  sides: () => ({
    meshlight: inBrowser('animation', side, { opacity: 1 }),
    'at opacity 0.6': inBrowser('animation', side, { opacity: 0.6 }),
  }),
  // Transparent red covers the same pixels, but fewer of them count as red.
  tolerance: Infinity,
  comparisons: [{ metric: 'frame', peer: 'at opacity 0.6', ...target }],
});

export const transparencyRows = () => [
  row('transparency', 'turning', 'pictures.turning', { ratioAtMost: 4 }),
  row('transparency-final', 'waiting for each final picture', 'pictures.atRest'),
];
