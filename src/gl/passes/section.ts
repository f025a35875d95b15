import type { DrawConfig } from 'regl';
import type { SectionDraw } from '../../core/scene/surface-node.js';
import type { Pass } from '../graph.js';
import { BLEND } from '../states.js';
import { drawSurface } from '../surface.js';

// Along a ray through the opening, the faces that enter and leave the solid do not cancel.
const COUNT_CROSSINGS: DrawConfig = {
  colorMask: [false, false, false, false],
  depth: { enable: false },
  stencil: {
    enable: true,
    opFront: { fail: 'keep', zfail: 'keep', zpass: 'increment wrap' },
    opBack: { fail: 'keep', zfail: 'keep', zpass: 'decrement wrap' },
  },
};

const WHERE_OPEN: DrawConfig = { stencil: { enable: true, func: { cmp: 'notequal', ref: 0, mask: 255 } } };

export const section: Pass<SectionDraw> = {
  name: 'section',
  reads: ['depth'],
  writes: ['color', 'depth'],
  draw(frame, { solid, lid }) {
    frame.device.regl.clear({ stencil: 0 });
    for (const batch of solid) drawSurface(frame, batch, COUNT_CROSSINGS);
    drawSurface(frame, lid, WHERE_OPEN, BLEND);
  },
};
