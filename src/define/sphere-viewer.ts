import { SphereViewer } from '../elements/sphere-viewer.js';
import { register } from './register.js';

register('sphere-viewer', SphereViewer);

export { SphereViewer };
