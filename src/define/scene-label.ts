import { SceneLabel } from '../elements/scene-label.js';
import { register } from './register.js';

register('scene-label', SceneLabel);

export { SceneLabel };
