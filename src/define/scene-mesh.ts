import { SceneMesh } from '../elements/scene-mesh.js';
import { register } from './register.js';

register('scene-mesh', SceneMesh);

export { SceneMesh };
