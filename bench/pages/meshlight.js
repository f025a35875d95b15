import { Mesh } from '/dist/meshlight.js';
import { readPictures } from './pixels.js';
import { addTag, BALL, DEGREES_A_SECOND, FOUNTAIN, FOUNTAIN_VIEW, FOV, makeTag } from './setting.js';
import { MODEL_VIEW, PLANE_VIEW, SIZE, SMALL_SIZE } from './setting.js';
import { wave } from './wave.js';

const fixed = ({ position, target }) => ({
  'camera-position': position,
  'camera-target': target,
  fov: FOV,
  'render-scale': 1,
});

async function whenDrawn(...viewers) {
  await Promise.all(viewers.map((viewer) => viewer.rendered()));
  return () => viewers.map((viewer) => viewer.shadowRoot.querySelector('canvas'));
}

/** With no attribute that could change what is fetched: the canvas is dyed afterwards, to be recognised. */
export async function bare() {
  const viewer = addTag('sphere-viewer');
  await viewer.rendered();
  viewer.color = 'red';
  return whenDrawn(viewer);
}

export const glb = ({ url }) => whenDrawn(addTag('mesh-viewer', { src: url, ...fixed(MODEL_VIEW) }));

const TURNING = { 'auto-rotate': '', 'rotate-speed': DEGREES_A_SECOND };

export const turningGlb = ({ url }) => whenDrawn(addTag('mesh-viewer', { src: url, ...TURNING, ...fixed(MODEL_VIEW) }));

export const underSky = ({ url, sky, shading = 'smooth' }) =>
  whenDrawn(addTag('mesh-viewer', { src: url, environment: sky, shading, ...fixed(MODEL_VIEW) }));

export const obj = ({ url }) => whenDrawn(addTag('mesh-viewer', { src: url, color: 'red', ...fixed(MODEL_VIEW) }));

export const step = ({ url }) => whenDrawn(addTag('mesh-viewer', { src: url, up: 'y', ...fixed(MODEL_VIEW) }));

export async function objAsPng(options) {
  await obj(options);
  return () => document.querySelector('mesh-viewer').toBlob();
}

export const sphere = () =>
  whenDrawn(addTag('sphere-viewer', { ...BALL, rings: BALL.segments, color: 'red', ...fixed(MODEL_VIEW) }));

export function spinning({ viewers }) {
  const attributes = { ...BALL, rings: BALL.segments, color: 'red', ...TURNING, ...fixed(MODEL_VIEW) };
  return whenDrawn(...Array.from({ length: viewers }, () => addTag('sphere-viewer', attributes, SMALL_SIZE)));
}

export function particles({ count }) {
  const allBorn = { time: FOUNTAIN.lifetime };
  return whenDrawn(
    addTag('particle-viewer', { count, color: 'red', ...FOUNTAIN, ...allBorn, ...fixed(FOUNTAIN_VIEW) }),
  );
}

export function plane({ segments }) {
  const { positions, indices, move } = wave(segments);
  const mesh = Mesh.from({ positions, indices });
  const surface = Object.assign(makeTag('scene-mesh', { color: 'red' }), { mesh });
  requestAnimationFrame(function update(now) {
    requestAnimationFrame(update);
    move(now / 1000);
    mesh.changed('positions');
    mesh.computeNormals();
  });
  return whenDrawn(addTag('scene-viewer', fixed(PLANE_VIEW), SIZE, [surface]));
}

/** A turning square of small spheres, which cover as much of the picture however many they are. */
export function objects({ count }) {
  const side = Math.ceil(Math.sqrt(count));
  const spheres = Array.from({ length: count }, (_, index) => {
    const position = [(index % side) / side - 0.5, Math.floor(index / side) / side - 0.5, 0];
    return makeTag('scene-sphere', { position, radius: 0.7 / side, segments: 8, rings: 6, color: 'red' });
  });
  const group = makeTag('scene-group', { spin: [0, 0, DEGREES_A_SECOND] }, spheres);
  return whenDrawn(addTag('scene-viewer', fixed(MODEL_VIEW), SIZE, [group]));
}

/** A square of copies of one file, made by the HTML parser. */
export function meshTags({ url, count }) {
  const side = Math.ceil(Math.sqrt(count));
  const tags = Array.from({ length: count }, (_, index) => {
    const position = `${(index % side) / side - 0.5} ${Math.floor(index / side) / side - 0.5} 0`;
    return `<scene-mesh src="${url}" position="${position}" scale="${1.2 / side}" color="red" fit></scene-mesh>`;
  });
  const viewer = addTag('scene-viewer', fixed(MODEL_VIEW));
  viewer.innerHTML = tags.join('\n');
  return whenDrawn(viewer);
}

/** The longest of the picks along a line across the model, after the first, which also compiles a shader. */
export async function picks({ url, first }) {
  const viewer = addTag('mesh-viewer', { src: url, ...fixed(MODEL_VIEW) });
  await viewer.rendered();
  readPictures([viewer.shadowRoot.querySelector('canvas')]);
  const [times, hits] = [[], []];
  for (let x = 0; x < SIZE; x += SIZE / 20) {
    const start = performance.now();
    hits.push(await viewer.pick(x, SIZE / 2));
    times.push(performance.now() - start);
  }
  return { freeze: first ? times[0] : Math.max(...times.slice(1)), proof: hits.filter(Boolean).length };
}
