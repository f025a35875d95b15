import type { Batch } from '../../core/scene/draw-list.js';
import type { Pass } from '../graph.js';
import { BLEND, CULL_BACK, KEEP_DEPTH } from '../states.js';
import { countPrimitives, drawSurface, showsOnlyOutside, sidesOf } from '../surface.js';

export const surfaces: Pass<Batch> = {
  name: 'surfaces',
  reads: [],
  writes: ['color', 'depth'],
  draw(frame, batch) {
    drawSurface(frame, batch, ...(showsOnlyOutside(frame, batch) ? [CULL_BACK] : []));
    countPrimitives(frame, batch);
  },
};

export const transparent: Pass<Batch> = {
  name: 'transparent',
  reads: ['color', 'depth'],
  writes: ['color'],
  draw(frame, batch) {
    // A surface that is see-through only in places, by its texture or shader, must still hide its own far parts.
    const states = batch.copies[15] < 1 ? [BLEND, KEEP_DEPTH] : [BLEND];
    if (batch.style.part!.primitive === 'points') drawSurface(frame, batch, ...states);
    else for (const side of sidesOf(batch)) drawSurface(frame, batch, ...states, side);
    countPrimitives(frame, batch);
  },
};
