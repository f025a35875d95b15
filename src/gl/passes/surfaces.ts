import type { Batch } from '../../core/scene/draw-list.js';
import type { Frame } from '../frame.js';
import { BLEND, CULL_BACK, CULL_FRONT, KEEP_DEPTH } from '../states.js';
import { countPrimitives, faceStates, surfaceCall } from '../surface.js';
import { picturePass } from './picture-pass.js';

/** Whether back faces are left out: by the material's wish, or since none could show. A cut opens the inside to view. */
function cullsBack({ view: { camera } }: Frame, batch: Batch): boolean {
  const { drawable, section, spheres, blended, mirrored } = batch;
  if (section) return false;
  if (drawable.material.singleSided) return true;
  if (!drawable.convex || blended || mirrored) return false;
  return spheres.every(({ centre, radius }) => camera.depthOf(centre) > radius + camera.near);
}

function drawSurface(frame: Frame, batch: Batch): void {
  const call = surfaceCall(frame, batch);
  const culled = cullsBack(frame, batch);
  const states = faceStates(frame, batch);
  if (culled) states.push(CULL_BACK);
  countPrimitives(frame, batch);
  if (!batch.blended) return frame.draw(call, ...states);

  states.push(BLEND, KEEP_DEPTH);
  if (culled || frame.overrides.sortsFragments || batch.drawable.part!.primitive === 'points')
    frame.draw(call, ...states);
  else for (const side of [CULL_FRONT, CULL_BACK]) frame.draw(call, ...states, side);
}

export const drawers = { surface: drawSurface };
export const passes = [picturePass('surfaces', 'surface', 'opaque'), picturePass('transparent', 'surface', 'blended')];
