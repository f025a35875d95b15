import { SceneParticles } from '../elements/scene-particles.js';
import { register } from './register.js';

register('scene-particles', SceneParticles);

export { SceneParticles };
