import type { Content } from '../../content/content.js';
import { onDemand } from '../../content/on-demand.js';
import { withParams } from '../../param-element.js';
import { ViewerElement } from '../../viewer/viewer-element.js';
import { particleParams } from './params.js';

const contentFor = onDemand(async () => (await import('./content.js')).ParticlesContent);

/** A scene with one emitter and one light. */
export class ParticleViewer extends withParams(ViewerElement, particleParams) {
  /** @internal */
  override content: Content = contentFor(this);
}
