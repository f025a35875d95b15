import { SceneSphere } from '../elements/scene-sphere.js';
import { register } from './register.js';

register('scene-sphere', SceneSphere);

export { SceneSphere };
