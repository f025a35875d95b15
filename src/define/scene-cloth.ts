import { SceneCloth } from '../elements/scene-cloth.js';
import { register } from './register.js';

register('scene-cloth', SceneCloth);

export { SceneCloth };
