import { along, distance, subtract } from '../../core/math.js';
import { eyeOf, upright } from '../../core/scene/camera.js';
import { trianglesIn } from '../../core/scene/nearby-triangles.js';
import { Walker } from '../../core/scene/walker.js';
import type { CameraController } from '../viewer/camera-controller.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';

export interface WalkHost {
  readonly stage: Stage;
  readonly playback: { readonly time: number };
  readonly cameraController: Pick<CameraController, 'restrain'>;
}

/** Where the camera starts over no floor, its height counts as this fraction of the scene's radius. */
const USUAL_HEIGHT = 0.15;

/** Keeps the reader's camera at the height that it started at, and stops it at surfaces. */
export function attach({ stage, playback, cameraController }: WalkHost): Feature {
  let height: number | undefined;
  cameraController.restrain = (from, to, isFirstMove) => {
    const list = stage.listAt(playback.time);
    const [start, { centre, radius }] = [eyeOf(from), list.reach];
    const walker = new Walker(
      (box) => trianglesIn(list, box),
      upright([0, 1, 0], from.zUp),
      distance(start, centre) + radius,
    );
    if (isFirstMove || !height) height = walker.dropFrom(start);
    if (!height || height === Infinity) height = radius * USUAL_HEIGHT;
    const move = subtract(eyeOf(to), start);
    // Turning the head leaves the eye where it is, but for rounding.
    if (Math.hypot(...move) < radius * 1e-9) return to;
    return { ...to, target: along(to.target, subtract(walker.walk(start, move, height), eyeOf(to)), 1) };
  };
  return { dispose: () => (cameraController.restrain = undefined) };
}
