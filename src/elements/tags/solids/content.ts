import { measureData, type Measurements } from '../../../core/geometry/measure.js';
import type { Mesh } from '../../../core/geometry/mesh.js';
import { shared } from '../../../core/geometry/shared-shapes.js';
import { unitBox, unitCone, unitCylinder, unitTorus } from '../../../core/geometry/solids.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { oncePer } from '../../../core/identity.js';
import { scaling } from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import type { SurfaceSettings } from '../../../core/scene/drawables.js';
import { SurfaceNode, type Lathed, type UnitShape } from '../../../core/scene/surface-node.js';
import type { ContentHost } from '../../content/content.js';
import { SurfaceContent } from '../../content/surface.js';
import type { boxParams, roundParams, torusParams } from './params.js';

interface Solid {
  /** Shared by all solids that differ only in scale. */
  mesh: Mesh;
  scale: Vec3;
  primitive: UnitShape;
  /** Of a sphere about the origin that holds it. */
  radius: number;
}

const lathedOf = oncePer((_: Mesh, shape: Lathed) => shape);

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
    const { mesh, scale, radius, primitive } = this.solid();
    Object.assign(this.node, { mesh, primitive, shape: scaling(scale), sphere: { centre: [0, 0, 0], radius } });
    return {};
  }
}

export class BoxContent extends SolidContent<Values<typeof boxParams>> {
  protected solid(): Solid {
    const { size } = this.values;
    return { mesh: shared('box', unitBox), primitive: 'box', scale: size, radius: Math.hypot(...size) / 2 };
  }
}

export class CylinderContent extends SolidContent<Values<typeof roundParams>> {
  protected solid(): Solid {
    const { radius, height, segments, open } = this.values;
    const mesh = shared(`cylinder ${segments} ${open}`, () => unitCylinder(segments, open));
    const primitive = lathedOf(mesh, { kind: 'cylinder', size: 1, open });
    return { mesh, primitive, scale: [radius, height, radius], radius: Math.hypot(radius, height / 2) };
  }
}

export class ConeContent extends SolidContent<Values<typeof roundParams>> {
  protected solid(): Solid {
    const { radius, height, segments, open } = this.values;
    const mesh = shared(`cone ${height / radius} ${segments} ${open}`, () => unitCone(height / radius, segments, open));
    const primitive = lathedOf(mesh, { kind: 'cone', size: height / radius, open });
    return { mesh, primitive, scale: [radius, radius, radius], radius: Math.hypot(radius, height / 2) };
  }
}

export class TorusContent extends SolidContent<Values<typeof torusParams>> {
  protected solid(): Solid {
    const { radius, tube, segments } = this.values;
    const mesh = shared(`torus ${tube / radius} ${segments}`, () => unitTorus(tube / radius, segments));
    const primitive = lathedOf(mesh, { kind: 'torus', size: tube / radius });
    return { mesh, primitive, scale: [radius, radius, radius], radius: radius + tube };
  }
}
