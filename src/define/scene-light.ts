import { SceneLight } from '../elements/scene-light.js';
import { register } from './register.js';

register('scene-light', SceneLight);

export { SceneLight };
