import { SceneViewer } from '../elements/scene-viewer.js';
import { register } from './register.js';

register('scene-viewer', SceneViewer);

export { SceneViewer };
