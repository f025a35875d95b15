import { MeshViewer } from '../elements/mesh-viewer.js';
import { register } from './register.js';

register('mesh-viewer', MeshViewer);

export { MeshViewer };
