import type { DrawConfig } from 'regl';
import { multiply } from '../../core/math.js';
import type { Draw } from '../../core/scene/draw-list.js';
import frag from '../../shaders/pick.frag.glsl';
import vert from '../../shaders/pick.vert.glsl';
import type { View } from '../frame.js';
import type { Pass, PassCamera } from '../graph.js';
import { offscreen } from '../targets.js';

/** A place in the picture, as fractions of its width and height from the top left. */
export type Spot = [x: number, y: number];

/** What pick.frag.glsl can tell. */
export const CHANNELS = { distance: 0, id: 1, normal: 2, albedo: 3, shown: 4 };

export interface Question {
  spot: Spot;
  channel: keyof typeof CHANNELS;
  /** For a distance: the plane that takes a position, measured from the eye, to a number from 0 to 1. */
  plane?: number[];
}

const VARIANT = { chunks: [{ name: 'pick', vert, frag }], defines: { OUTPUT: true } };
const SOLID: DrawConfig = { blend: { enable: false }, depth: { mask: true } };

/** A point is dropped whole when its middle leaves the viewport, so that reaches `margin` pixels beyond the one kept. */
function cameraFor(view: View, { spot: [x, y], channel, plane }: Question, pixel: number, margin: number): PassCamera {
  const side = margin * 2 + 1;
  const [width, height] = [view.width / side, view.height / side];
  const zoom = [width, 0, 0, 0, 0, height, 0, 0, 0, 0, 1, 0, (1 - 2 * x) * width, (2 * y - 1) * height, 0, 1];
  return {
    clip: multiply(zoom, view.camera.clip),
    viewport: { x: pixel - margin, y: -margin, width: side, height: side },
    scissor: { x: pixel, y: 0, width: 1, height: 1 },
    uniforms: { mlChannel: CHANNELS[channel], mlDistancePlane: plane ?? [0, 0, 0, 0] },
  };
}

/**
 * Draws again into one pixel for each question, so that the answer is whatever the shaders really did. An id counts the
 * instances of all the draws in their order.
 */
export function pickPass(draws: Draw[], questions: Question[], margin = 0, minWidth = 0): Pass {
  const firstIds = new Map<Draw, number>();
  draws.reduce((id, draw) => (firstIds.set(draw, id), id + draw.nodes.length), 0);
  return {
    name: 'pick',
    target: offscreen({ name: 'answers', size: () => [questions.length, 1] }),
    cameras: (view) => questions.map((question, pixel) => cameraFor(view, question, pixel, margin)),
    draws: () => draws,
    uniformsOf: (draw) => ({ mlFirstId: firstIds.get(draw) }),
    variant: VARIANT,
    state: SOLID,
    minWidth,
  };
}

/** The number that pick.frag.glsl has written to a pixel. */
export const wholeNumber = (pixel: Uint8Array): number => pixel[0] + pixel[1] * 256 + pixel[2] * 65536;

export function instanceWithId(draws: Draw[], id: number): [draw: Draw, instance: number] {
  const draw = draws.find(({ nodes }) => (id -= nodes.length) < 0)!;
  return [draw, id + draw.nodes.length];
}
