import { oncePer } from '../../core/identity.js';
import type { Draw } from '../../core/scene/draw-list.js';
import { floorOf } from '../../core/scene/floor.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';

export interface GroundShadowHost {
  readonly stage: Stage;
  readonly cameraController: { readonly zUp: boolean };
}

/** Puts the floor at the lowest that the content gets, so that what rises leaves its shadow behind. */
export function attach({ stage, cameraController }: GroundShadowHost): Feature {
  const { list, framing } = stage;
  // By axis. A list has new draws each time that it is filled.
  const known = oncePer<Draw[], number[]>(() => []);
  const lowestNow = (axis: number): number => (known(list.draws)[axis] ??= floorOf(list, axis));
  const [swept, held]: number[][] = [[], []];

  stage.onSweep = (time) => {
    stage.listAt(time);
    for (const axis of [1, 2]) swept[axis] = Math.min(lowestNow(axis), time ? swept[axis] : Infinity);
  };
  // The clock must be swept again, now that the floor listens.
  if (framing.swept) stage.reframe();
  list.floor = () => {
    const { zUp } = cameraController;
    const axis = zUp ? 2 : 1;
    const lowest = [lowestNow(axis), framing.swept && swept[axis], framing.isPinned ? held[axis] : undefined];
    return { zUp, height: (held[axis] = Math.min(...lowest.map((height) => height ?? Infinity))) };
  };
  return {
    dispose() {
      list.floor = undefined;
      stage.onSweep = undefined;
    },
  };
}
