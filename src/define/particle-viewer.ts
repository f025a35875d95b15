import { ParticleViewer } from '../elements/particle-viewer.js';
import { register } from './register.js';

register('particle-viewer', ParticleViewer);

export { ParticleViewer };
