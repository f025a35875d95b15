import '/dist/meshlight.js';
import { addTag, DEGREES_A_SECOND, FOV, makeTag, SIZE } from '../setting.js';
import { DISTANCE } from './view.js';

async function show(url, more) {
  const camera = { 'camera-position': [0, 0, DISTANCE], 'camera-target': [0, 0, 0], fov: FOV, 'render-scale': 1 };
  const viewer = addTag('scene-viewer', { ...camera, ...more }, SIZE, [makeTag('scene-mesh', { src: url })]);
  await viewer.rendered();
  return () => [viewer.shadowRoot.querySelector('canvas')];
}

export const still = ({ url }) => show(url);
export const turning = ({ url }) => show(url, { 'auto-rotate': '', 'rotate-speed': DEGREES_A_SECOND });
