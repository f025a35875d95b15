import type { Pass } from '../graph.js';
import { PixelCuller } from '../pixel-culler.js';
import { pickPass } from './pick.js';

/** A pick that keeps its own cameras, of one pixel each. Of a large mesh, it draws only what is near that pixel. */
export const pixelPass = (...given: Parameters<typeof pickPass>): Pass => ({
  ...pickPass(...given),
  culler: new PixelCuller(given[0]),
});
