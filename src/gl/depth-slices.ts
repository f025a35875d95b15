// Particles and clouds have no surfaces to peel. Where they reach into each other, they take turns in slices of depth.
import type { Vec3 } from '../core/geometry/types.js';
import { along, distance } from '../core/math.js';
import type { Draw } from '../core/scene/draw-list.js';
import type { ParticlesDraw } from '../core/scene/particles-node.js';
import type { VolumeDraw } from '../core/volume/volume-node.js';
import type { Shader } from './draw-call.js';
import type { View } from './frame.js';
import type { Arranger, Step } from './graph.js';
import { drawUncounted } from './uncounted.js';

const MOST_SLICES = 12;
/** More emitters and clouds than this are only sorted as wholes, since each slice draws them all. */
const MOST_DRAWS = 32;
/** Each slice takes every particle through the vertex shader. In a draft, that may come to this many. */
const MOST_IN_DRAFT = 200_000;

/** The part of a draw between two distances along the line of sight. */
interface Slice extends Draw {
  depths?: [near: number, far: number];
}

const isParticles = (draw: Draw): draw is ParticlesDraw => draw.kind === 'particles' && draw.blended;
const isCloud = (draw: Draw): boolean => draw.kind === 'volume' && (draw as VolumeDraw).mode === 'cloud';
const isAdded = (draw: Draw): boolean => isParticles(draw) && draw.emitter.blend === 'add';

/** Clouds mix among themselves in another way, and what is added needs no order. */
const mustTakeTurns = (a: Draw, b: Draw): boolean =>
  a !== b &&
  [a, b].some(isParticles) &&
  ![a, b].every(isAdded) &&
  distance(a.sphere.centre, b.sphere.centre) < a.sphere.radius + b.sphere.radius;

/** The emitters and clouds that need slices. */
function toSlice(draws: Draw[]): Draw[] {
  const diffuse = draws.filter((draw) => isParticles(draw) || isCloud(draw));
  if (diffuse.length > MOST_DRAWS) return [];
  return diffuse.filter((draw) => diffuse.some((other) => mustTakeTurns(draw, other)));
}

/** Whether a draft has fewer slices than the final picture. */
export const lacksSlices = (draws: Draw[]): boolean => slicesInDraft(toSlice(draws)) < MOST_SLICES;

function slicesInDraft(draws: Draw[]): number {
  const particles = draws.filter(isParticles).reduce((sum, { emitter }) => sum + emitter.count, 0);
  return Math.min(Math.floor(MOST_IN_DRAFT / particles), MOST_SLICES);
}

/** What keeps a shader to its slice, if the draw is one. Its positions are measured from `origin`. */
export function sliceShader({ camera }: View, { depths }: Slice, origin: Vec3): Partial<Shader> | undefined {
  if (!depths) return undefined;
  const plane = [...along([0, 0, 0], camera.back, -1), camera.depthOf(origin)];
  return { defines: { SLICE: true }, uniforms: { mlDepthOfPlace: plane, mlSliceDepths: depths } };
}

/** They are drawn in the turn of the last of them. */
export const inSlices: Arranger = (runs, view) =>
  runs.flatMap((run) => {
    const draws = toSlice(run.map(({ draw }) => draw));
    const count = view.sample ? MOST_SLICES : slicesInDraft(draws);
    if (!draws.length || count < 2) return [run];
    const { camera } = view;
    // Only where two of them lie at one depth is there anything to put in order.
    const endsAt = (side: number): number[] =>
      draws.map(({ sphere }) => camera.depthOf(sphere.centre) + side * sphere.radius).sort((a, b) => a - b);
    const [from, to] = [Math.max(endsAt(-1)[1], camera.near), endsAt(1).at(-2)!];
    const sliced = run.filter(({ draw }) => draws.includes(draw));
    const slices = Array.from({ length: count }, (_, index) =>
      [...sliced.filter(({ draw }) => !isParticles(draw)), ...sliced.filter(({ draw }) => isParticles(draw))].map(
        ({ pass, draw }): Step => {
          // A cloud's slices lie half a slice deeper, so that a particle has as much of it before it as it should.
          const shift = isParticles(draw) ? 0 : 0.5;
          const depthAt = (line: number): number => from + ((to - from) * (line + shift)) / count;
          const slice: Slice = {
            ...draw,
            depths: [index ? depthAt(index) : camera.near, index < count - 1 ? depthAt(index + 1) : camera.far],
          };
          return { pass: index ? { ...pass, drawer: drawUncounted } : pass, draw: slice };
        },
      ),
    );
    const last = run.indexOf(sliced.at(-1)!);
    return [run.slice(0, last).filter((step) => !sliced.includes(step)), ...slices.reverse(), run.slice(last + 1)];
  });
