import { clamp } from '../../core/math.js';
import { pick, type Spot } from '../../gl/pick.js';
import type { Painter } from '../viewer/painter.js';
import type { Grabber, Point, PointerInput } from '../viewer/pointer-input.js';
import type { Stage } from '../viewer/stage.js';
import type { Surroundings } from '../viewer/surroundings.js';
import type { Feature } from './feature.js';

export interface GrabHost {
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly painter: Painter;
  readonly pointer: Pick<PointerInput, 'grabbers'>;
  requestUpdate(): void;
}

/** What is dragged stays this many CSS pixels inside the picture, so that it can be taken hold of again. */
const MARGIN = 12;

/** Lets the pointer drag a light's marker or a cloth, in the plane that faces the camera. */
export function attach(viewer: GrabHost): Feature {
  const { stage, painter, surroundings, pointer } = viewer;
  const spotOf = (point: Point, margin = 0): Spot =>
    surroundings.size.map((side, axis) => {
      const free = side * (painter.viewport?.[axis] ?? 1);
      return (margin ? clamp(point[axis], margin, free - margin) : point[axis]) / side;
    }) as Spot;

  const grabber: Grabber = (at, deliberate) => {
    const hit = painter.view && !painter.error && pick(painter.view, spotOf(at));
    const content = hit ? stage.contentOf(hit.node) : undefined;
    if (!hit || !content?.handle || (content.handle.wide && !deliberate)) return undefined;
    const grip = content.handle.grab(hit.position);
    const depth = painter.view!.camera.depthOf(hit.position);
    const before = content.tag.getAttribute('position');
    stage.framing.changed('drag');
    return {
      move: (to) => grip.move(painter.view!.camera.unproject(...spotOf(to, MARGIN), depth)),
      release() {
        stage.framing.changed('release');
        grip.release();
        if (content.tag.getAttribute('position') !== before) stage.markDragged(content.host, 'position');
        viewer.requestUpdate();
      },
    };
  };
  pointer.grabbers.push(grabber);
  return { dispose: () => pointer.grabbers.splice(pointer.grabbers.indexOf(grabber), 1) };
}
