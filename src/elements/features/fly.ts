import type { Vec3 } from '../../core/geometry/types.js';
import { along, unit } from '../../core/math.js';
import { listen } from '../dom.js';
import type { Flight, KeyHost } from '../viewer/key-input.js';
import type { Feature } from './feature.js';

export interface FlyHost extends KeyHost {
  readonly canvas?: HTMLCanvasElement;
  readonly keys: { flight?: Flight };
  redraw(): void;
}

/** To the right, up, and back. Keyed by place on the keyboard, so that the cluster is the same in every layout. */
const FLIGHT: Record<string, Vec3 | undefined> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};
/** To the right and down, as a drag would go. */
const LOOK: Record<string, [number, number] | undefined> = { KeyJ: [-1, 0], KeyL: [1, 0], KeyI: [0, -1], KeyK: [0, 1] };

const LOOK_RATE = 70;
const HURRY = 3;

/** Moves a flying or walking camera by the keys that are held. */
export function attach(viewer: FlyHost): Feature {
  const { settings, stage, cameraController, keys } = viewer;
  const held = new Set<string>();
  let hurrying = false;
  let flownAt = 0;

  /** By the time that the keys have been held, however few frames there were in it. */
  function fly(): void {
    const now = performance.now();
    const seconds = Math.min((now - flownAt) / 1000, 1);
    flownAt = now;
    if (!held.size) return;
    const codes = [...held];
    const direction = unit(codes.reduce<Vec3>((sum, code) => along(sum, FLIGHT[code] ?? [0, 0, 0], 1), [0, 0, 0]));
    const step = (settings.flySpeed ?? stage.summarize().extent.radius * 0.4) * seconds * (hurrying ? HURRY : 1);
    cameraController.steer((rig) => {
      rig.shift(direction[0] * step, 0, direction[2] * step, direction[1] * step);
      for (const turn of codes.map((code) => LOOK[code]))
        if (turn) rig.look(-turn[0] * LOOK_RATE * seconds, turn[1] * LOOK_RATE * seconds);
    }, true);
  }

  keys.flight = {
    get flying() {
      return held.size > 0;
    },
    press({ code, shiftKey }) {
      fly();
      hurrying = shiftKey;
      if (!(FLIGHT[code] ?? LOOK[code])) return false;
      held.add(code);
      viewer.redraw();
      return true;
    },
    fly,
  };
  const canvas = viewer.canvas!;
  const stops = [
    listen(canvas, 'keydown', (event: KeyboardEvent) => {
      // With Meta down, macOS sends no keyup for the other keys.
      if (event.ctrlKey || event.metaKey || event.altKey) held.clear();
    }),
    listen(canvas, 'keyup', (event: KeyboardEvent) => {
      fly();
      hurrying = event.shiftKey;
      held.delete(event.code);
    }),
    listen(canvas, 'blur', () => held.clear()),
  ];
  return {
    dispose() {
      keys.flight = undefined;
      for (const stop of stops) stop();
    },
  };
}
