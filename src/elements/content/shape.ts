import type { Measurements } from '../../core/geometry/measure.js';
import { transformPoint, type Mat4 } from '../../core/math.js';
import { SurfaceNode } from '../../core/scene/surface-node.js';
import type { ContentHost } from './content.js';
import { SurfaceContent } from './surface.js';

/** A unit shape, which the node scales: its size is a uniform, and equal shapes share their buffers. */
export abstract class ShapeContent<Own> extends SurfaceContent<Own> {
  constructor(host: ContentHost) {
    super(host, new SurfaceNode());
    this.node.isConvex = true;
  }

  override measure(): Measurements {
    const unit = super.measure();
    const shape: Mat4 = this.node.shape;
    return {
      ...unit,
      min: transformPoint(shape, unit.min),
      max: transformPoint(shape, unit.max),
      area: unit.area * shape[0] * shape[10],
      volume: unit.volume * shape[0] * shape[5] * shape[10],
    };
  }
}
