import '/dist/meshlight.js';
import { addTag, DEGREES_A_SECOND, makeTag, SIZE } from './setting.js';

const SURFACES = ['sin(x) cos(y)', 'x y / 6', 'cos(x + y) / 2 + x / 5'];
const canvasOf = (viewer) => () => [viewer.shadowRoot.querySelector('canvas')];

async function surfaces({ opacity }, attributes) {
  const tags = SURFACES.map((of) => makeTag('scene-surface', { of, segments: 100, color: 'red', opacity }));
  const viewer = addTag('scene-viewer', { up: 'z', 'render-scale': 1, ...attributes }, SIZE, tags);
  await viewer.rendered();
  return viewer;
}

export const turning = async (options) =>
  canvasOf(await surfaces(options, { 'auto-rotate': '', 'rotate-speed': DEGREES_A_SECOND }));

/** Calls `change` in every frame, and waits for the final picture each time. */
function everyFrame(viewer, change) {
  let frames = 0;
  requestAnimationFrame(async function next() {
    change(++frames);
    await viewer.rendered();
    requestAnimationFrame(next);
  });
  return canvasOf(viewer);
}

export async function atRest(options) {
  const viewer = await surfaces(options);
  return everyFrame(
    viewer,
    (frame) => (viewer.cameraPosition = [14 * Math.sin(frame / 20), -14 * Math.cos(frame / 20), 5]),
  );
}

/** Labels on a spiral round a ball. */
export async function labels({ count }) {
  const tags = Array.from({ length: count }, (_, index) => {
    const height = (2 * index) / count - 1;
    const across = Math.sqrt(1 - height ** 2);
    const position = [across * Math.cos(index * 2.4), height, across * Math.sin(index * 2.4)];
    return makeTag('scene-label', { position }, [`${index}`]);
  });
  const attributes = { 'render-scale': 1, 'auto-rotate': '', 'rotate-speed': DEGREES_A_SECOND };
  const viewer = addTag('scene-viewer', attributes, SIZE, [makeTag('scene-sphere', { color: 'red' }), ...tags]);
  await viewer.rendered();
  return canvasOf(viewer);
}
