import { measureData, type Measurements } from '../../../core/geometry/measure.js';
import type { Mesh } from '../../../core/geometry/mesh.js';
import { shared } from '../../../core/geometry/shared-shapes.js';
import { unitBox, unitCone, unitCylinder, unitTorus } from '../../../core/geometry/solids.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { scaling } from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import type { SurfaceSettings } from '../../../core/scene/drawables.js';
import { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { ContentHost } from '../../content/content.js';
import { SurfaceContent } from '../../content/surface.js';
import type { boxParams, roundParams, torusParams } from './params.js';

interface Solid {
  /** Shared by all solids that differ only in scale. */
  mesh: Mesh;
  scale: Vec3;
  /** Of a sphere about the origin that holds it. */
  radius: number;
}

abstract class SolidContent<Own> extends SurfaceContent<Own> {
  constructor(host: ContentHost) {
    super(host, new SurfaceNode());
    this.node.isConvex = !(this instanceof TorusContent);
  }

  protected abstract solid(): Solid;

  override measure(): Measurements {
    const { mesh, scale } = this.solid();
    const positions = mesh.positions.map((value, index) => value * scale[index % 3]);
    return measureData({ ...mesh.data, streams: { positions }, bounds: undefined });
  }

  protected updateShape(): Partial<SurfaceSettings> {
    const { mesh, scale, radius } = this.solid();
    Object.assign(this.node, { mesh, shape: scaling(scale), sphere: { centre: [0, 0, 0], radius } });
    return {};
  }
}

export class BoxContent extends SolidContent<Values<typeof boxParams>> {
  protected solid(): Solid {
    const { size } = this.values;
    return { mesh: shared('box', unitBox), scale: size, radius: Math.hypot(...size) / 2 };
  }
}

export class CylinderContent extends SolidContent<Values<typeof roundParams>> {
  protected solid(): Solid {
    const { radius, height, segments, open } = this.values;
    const mesh = shared(`cylinder ${segments} ${open}`, () => unitCylinder(segments, open));
    return { mesh, scale: [radius, height, radius], radius: Math.hypot(radius, height / 2) };
  }
}

export class ConeContent extends SolidContent<Values<typeof roundParams>> {
  protected solid(): Solid {
    const { radius, height, segments, open } = this.values;
    const mesh = shared(`cone ${height / radius} ${segments} ${open}`, () => unitCone(height / radius, segments, open));
    return { mesh, scale: [radius, radius, radius], radius: Math.hypot(radius, height / 2) };
  }
}

export class TorusContent extends SolidContent<Values<typeof torusParams>> {
  protected solid(): Solid {
    const { radius, tube, segments } = this.values;
    const mesh = shared(`torus ${tube / radius} ${segments}`, () => unitTorus(tube / radius, segments));
    return { mesh, scale: [radius, radius, radius], radius: radius + tube };
  }
}
