import { ScenePlane } from '../elements/scene-plane.js';
import { register } from './register.js';

register('scene-plane', ScenePlane);

export { ScenePlane };
