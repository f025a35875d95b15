import { toLinear, WHITE } from '../color.js';
import { sharedUvSphere } from '../geometry/shared-shapes.js';
import type { Vec3 } from '../geometry/types.js';
import { along, column, subtract, transformPoint, type BoundingSphere } from '../math.js';
import type { Camera } from './camera.js';
import type { DrawList, Light, Visual } from './draw-list.js';
import { SceneNode } from './node.js';

/** Whether the shader that every page has can do all of it. */
export const isPlainOmni = ({ direction, range, shadows }: Light): boolean => !(direction ?? range ?? shadows);

export class LightNode extends SceneNode implements Visual {
  color = WHITE;
  settings: Pick<Light, 'intensity' | 'kind' | 'angle' | 'shadows' | 'softness'> = { intensity: 0, kind: 'omni' };
  /** In its own space. Without one, it aims at its parent's origin. */
  direction: Vec3 | null = null;
  marker = false;

  protected override ownExtent(): BoundingSphere | undefined {
    return this.marker ? { centre: [0, 0, 0], radius: 0 } : undefined;
  }

  collect(list: DrawList): void {
    const centre = column(this.world, 3);
    const linearColor = toLinear([...this.color.slice(0, 3), 1] as typeof WHITE);
    const { settings, direction } = this;
    const aim = direction ? transformPoint(this.world, direction) : column(this.parent!.world, 3);
    list.lights.push({
      ...settings,
      position: centre,
      linearColor: linearColor.slice(0, 3) as Vec3,
      direction: settings.kind === 'omni' ? undefined : subtract(aim, centre),
    });
    if (!this.marker) return;
    const radius = list.extent.radius * 0.04;
    const mesh = sharedUvSphere(20, 20);
    list.addInstance(
      { mesh, part: mesh.data.parts[0], material: { linearColor, shading: 'bulb' }, key: 'bulb' },
      this,
      [radius, 0, 0, 0, 0, radius, 0, 0, 0, 0, radius, 0, ...centre, 1],
      { centre, radius },
    );
  }
}

/**
 * The built-in light when it has no position: above and to the left of the camera. Its distance and power grow with
 * the content, so that a scene of any size is lit as a unit sphere is.
 */
export function followingLight(
  camera: Camera,
  { centre, radius }: BoundingSphere,
  linearColor: Vec3,
  intensity: number,
): Light {
  const position = along(
    along(along(centre, camera.back, 4.3 * radius), camera.up, 2.2 * radius),
    camera.right,
    -1.9 * radius,
  );
  return { position, linearColor, intensity: intensity * radius * radius };
}
