import type { Measurements } from '../../../core/geometry/measure.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { volumeParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).VolumeContent);

/** A value at every point of a box, from a scan, a simulation or a formula: as a cloud, as slices or as a level surface. */
export class SceneVolume extends withParams(SpatialElement, volumeParams) {
  /** @internal */
  override content: Content = contentFor(this);

  /** The interpolated value at a point in its own units, before any transform, once its viewer has rendered. It is null outside. */
  valueAt(point: Vec3): number | null {
    return this.content.valueAt?.(point) ?? null;
  }

  /** The bounds of the voxels’ centres or, for a `surface`, the measurements of that surface, once its viewer has rendered. */
  measure(): Measurements {
    return this.content.measure();
  }
}
