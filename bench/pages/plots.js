import '/dist/meshlight.js';
import { GROUP_REDS, REDS, slide } from './plot-setting.js';
import { addTag, makeTag, SIZE } from './setting.js';

/** The height that the bar of steps takes from the picture. */
const STEP_BAR = 56;
const COLORED = { colormap: REDS.join(), 'color-by': 'z', legend: '' };
const WAVE = { of: 'sin(k x) cos(y)', range: 'x: -pi..pi; y: -pi..pi' };
const GYROID = {
  of: 'sin(x) cos(y) + sin(y) cos(z) + sin(z) cos(x) = k - 1',
  range: 'x: -pi..pi; y: -pi..pi; z: -pi..pi',
};

async function show(tag, attributes, slides, copies = 1, steps = 0) {
  const variable = makeTag('scene-var', { name: 'k', value: 1 });
  const plots = Array.from({ length: copies }, () => makeTag(tag, { ...COLORED, ...attributes }));
  const axes = makeTag('scene-axes', { box: '', aspect: 1 }, plots);
  const tour = Array.from({ length: steps }, (_, index) => makeTag('scene-step', { set: `k: ${index + 1}` }));
  const viewer = addTag('scene-viewer', { up: 'z', 'render-scale': 1 }, SIZE, [variable, axes, ...tour]);
  if (steps) viewer.style.height = `${SIZE + STEP_BAR}px`;
  await viewer.rendered();
  if (slides) slide((value) => (variable.value = value));
  return () => [viewer.shadowRoot.querySelector('canvas')];
}

export const surface = ({ cells }) => show('scene-surface', { ...WAVE, segments: cells });
export const slider = ({ cells }) => show('scene-surface', { ...WAVE, segments: cells }, true);
export const gyroid = ({ cells }) => show('scene-surface', { ...GYROID, segments: cells }, true);
export const formula = ({ tag, attributes, copies, steps }) => show(tag, attributes, false, copies, steps);
export const table = ({ url }) => show('scene-mesh', { src: url, 'color-by': 'heat' });

const BY_GROUP = { 'color-by': 'group', colormap: GROUP_REDS.join(), size: 3 };
export const groups = ({ url }) => show('scene-scatter', { src: url, ...BY_GROUP });
export const years = ({ url }) =>
  show('scene-scatter', { src: url, ...BY_GROUP, where: 'year == mod(round(1000 k), 10)' }, true);
export const matrix = ({ url }) => show('scene-surface', { src: url });

export async function sphere() {
  const viewer = addTag('sphere-viewer', { color: 'red', 'render-scale': 1 }, SIZE);
  await viewer.rendered();
  return () => [viewer.shadowRoot.querySelector('canvas')];
}
