import { SceneGroup } from '../elements/scene-group.js';
import { register } from './register.js';

register('scene-group', SceneGroup);

export { SceneGroup };
