import { SceneControl } from '../elements/scene-control.js';
import { register } from './register.js';

register('scene-control', SceneControl);

export { SceneControl };
