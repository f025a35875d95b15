import type { CornerFans } from './corner-fans.js';
import type { Surface } from './surface.js';

/** Keeps a 45° chamfer sharp and rounds a cylinder of twelve sides. */
export const MACHINED_ANGLE = 35;
/** Smooths the wrinkles of a scan and keeps the edge where it was cut off. */
export const ORGANIC_ANGLE = 80;

const BENT = Math.cos((MACHINED_ANGLE * Math.PI) / 180);
const SQUARE = Math.cos((ORGANIC_ANGLE * Math.PI) / 180);

/** A machined part has flat faces, or few faces, or mostly square edges. On an organic shape sharp bends tail off. */
export function automaticAngle({ places, flatFraction }: Surface, fans: CornerFans): number {
  if (flatFraction > 0.15) return MACHINED_ANGLE;
  let bent = 0;
  let square = 0;
  fans.forEachBend((cosine) => {
    if (cosine < BENT) bent++;
    if (cosine < SQUARE) square++;
  });
  // There are as many ends of edges as corners.
  return bent > places.length * 0.15 || square > bent * 0.5 ? MACHINED_ANGLE : ORGANIC_ANGLE;
}
