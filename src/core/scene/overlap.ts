import { distance, type BoundingSphere } from '../math.js';
import { Batch, type Draw } from './draw-list.js';
import type { SurfaceNode } from './surface-node.js';

/** A transparent surface or cap, as against lines, marks and particles, which are also blended. */
export const isTransparentSurface = (draw: Draw & { face?: Batch }): boolean =>
  draw.kind === 'surface' ? draw.blended : !!draw.face?.blended;

const sortsItself = (draw: Draw): boolean =>
  draw instanceof Batch && draw.nodes.length === 1 && (draw.nodes[0] as SurfaceNode).isConvex && !draw.drawable.shape;

/** Whether the order of whole draws may be wrong at some pixel, because transparent things can reach into each other. */
export function mayInterleave(draws: Draw[]): boolean {
  const surfaces = draws.filter(isTransparentSurface);
  if (!surfaces.length) return false;
  if (!surfaces.every(sortsItself)) return true;
  // Marks and guides are drawn before all transparent surfaces, wherever they lie.
  const others = draws.filter((draw) => draw.blended && !isTransparentSurface(draw));
  if (others.some(({ kind }) => kind !== 'lines' && kind !== 'particles')) return true;

  const start = ({ centre, radius }: BoundingSphere): number => centre[0] - radius;
  const swept = [...surfaces, ...others].sort((a, b) => start(a.sphere) - start(b.sphere));
  return swept.some((draw, index) => {
    const { centre, radius } = draw.sphere;
    for (let next = index + 1; next < swept.length && start(swept[next].sphere) < centre[0] + radius; next++) {
      const other = swept[next];
      const touches = distance(centre, other.sphere.centre) < radius + other.sphere.radius;
      if (touches && [draw, other].some(isTransparentSurface)) return true;
    }
    return false;
  });
}
