import type { Model } from '../geometry/types.js';
import { along, encloseSpheres } from '../math.js';
import { LoadedModel } from './loaded-model.js';
import type { PlacedModel } from './placed-model.js';

/** What a model is fitted by. */
export type Extent = Pick<PlacedModel, 'origin' | 'boundingSphere' | 'sphere'>;

/** One shape of a model that changes. It is fitted by `extent`, so that it does not shrink or shift as it changes. */
export function steadyModel(model: Model, extent: Extent): LoadedModel {
  const loaded = new LoadedModel(model);
  const shift = along(extent.origin, model.origin, -1);
  const [boundingSphere, sphere] = [extent.boundingSphere, extent.sphere].map(({ centre, radius }) => ({
    centre: along(centre, shift, 1),
    radius,
  }));
  return Object.assign(loaded, { boundingSphere, sphere: encloseSpheres([sphere, loaded.sphere]) });
}
