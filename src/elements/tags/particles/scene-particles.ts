import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { particleParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).ParticlesContent);

/** An emitter of sprites or meshes. */
export class SceneParticles extends withParams(SpatialElement, particleParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
