import type { Vec3 } from '../geometry/types.js';
import { clamp } from '../math.js';
import { arcsOf, type Arc } from './arcs.js';
import { joinFaces, nextSide, type Faces, type Joined } from './joined.js';
import { SHARP, Surface } from './surface.js';

/** A vertex that the eye can single out. */
export interface Corner {
  point: Vec3;
  /** It is a tip, and not just one of the vertices along a sharp edge. */
  isTip: boolean;
}

/** All that a ruler must know of a part before it can snap to anything, as plain data that a worker can send. */
export interface Survey {
  joined: Joined;
  /** Numbers of vertices. */
  tips: Uint32Array;
  onEdges: Uint32Array;
  arcs: Arc[];
}

function findCorners(surface: Surface): Pick<Survey, 'tips' | 'onEdges'> {
  const { indices, positions: p } = surface;
  const angles = new Float32Array(p.length / 3);
  const isOnEdge = new Uint8Array(angles.length);
  for (let side = 0; side < indices.length; side++) {
    const here = indices[side] * 3;
    const next = indices[nextSide(side)] * 3;
    const last = indices[nextSide(nextSide(side))] * 3;
    let product = 0;
    let toNext = 0;
    let toLast = 0;
    for (let axis = 0; axis < 3; axis++) {
      const a = p[next + axis] - p[here + axis];
      const b = p[last + axis] - p[here + axis];
      product += a * b;
      toNext += a * a;
      toLast += b * b;
    }
    angles[here / 3] += Math.acos(clamp(product / Math.sqrt(toNext * toLast), -1, 1));
    if (!surface.isSmooth(side, SHARP)) isOnEdge[here / 3] = 1;
  }
  const [tips, onEdges]: number[][] = [[], []];
  angles.forEach((angle, vertex) => {
    // Round any other vertex, the faces' angles come to nearly a full turn.
    if (angle > 0 && Math.abs(angle - 2 * Math.PI) > SHARP) tips.push(vertex);
    else if (isOnEdge[vertex]) onEdges.push(vertex);
  });
  return { tips: new Uint32Array(tips), onEdges: new Uint32Array(onEdges) };
}

export function survey(faces: Faces): Survey {
  const joined = joinFaces(faces);
  const surface = new Surface(joined);
  return { joined, ...findCorners(surface), arcs: arcsOf(surface) };
}

export class SurveyedSurface extends Surface {
  readonly arcs: Arc[];
  readonly corners: Corner[];

  constructor({ joined, tips, onEdges, arcs }: Survey) {
    super(joined);
    this.arcs = arcs;
    this.corners = [tips, onEdges].flatMap((vertices) =>
      Array.from(vertices, (vertex) => ({ point: this.vertex(vertex), isTip: vertices === tips })),
    );
  }
}
