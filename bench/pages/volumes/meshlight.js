import '/dist/meshlight.js';
import { addTag, DEGREES_A_SECOND, makeTag, SIZE } from '../setting.js';
import { HALF_HEIGHT, MIDDLE } from './view.js';

async function show(url, more) {
  const camera = { 'camera-position': MIDDLE.with(2, MIDDLE[2] + 2 * HALF_HEIGHT), 'camera-target': MIDDLE };
  const lens = { projection: 'orthographic', fov: (2 * Math.atan(0.5) * 180) / Math.PI, 'render-scale': 1 };
  const volume = makeTag('scene-volume', { src: url, colormap: '#400 red', 'color-range': '0 255' });
  const viewer = addTag('scene-viewer', { ...camera, ...lens, ...more }, SIZE, [volume]);
  await viewer.rendered();
  return () => [viewer.shadowRoot.querySelector('canvas')];
}

export const still = ({ url }) => show(url);
export const turning = ({ url }) => show(url, { 'auto-rotate': '', 'rotate-speed': DEGREES_A_SECOND });
