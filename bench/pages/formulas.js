import '/dist/meshlight.js';
import { addTag, FOV, makeTag, MODEL_VIEW, SIZE } from './setting.js';

/** A square of small objects, of which the first `moving` sway with one variable and the rest depend on another. */
async function swaying({ count = 0, moving = count, isStill }, objectAt, more = []) {
  const side = Math.ceil(Math.sqrt(count));
  const objects = Array.from({ length: count }, (_, index) => {
    const [x, y] = [(index % side) / side - 0.5, Math.floor(index / side) / side - 0.5];
    return objectAt(`(${x} + 0.1 sin(${index < moving ? 'k' : 'still'} + ${4 * y}), ${y}, 0)`, 1 / side, [x, y]);
  });
  const variables = ['k', 'still'].map((name) => makeTag('scene-var', { name }));
  const camera = { 'camera-position': MODEL_VIEW.position, 'camera-target': MODEL_VIEW.target, fov: FOV };
  const viewer = addTag('scene-viewer', { ...camera, 'render-scale': 1 }, SIZE, [...variables, ...more, ...objects]);
  if (!isStill)
    requestAnimationFrame(function update(now) {
      requestAnimationFrame(update);
      variables[0].value = now / 1000;
    });
  await viewer.rendered();
  return () => [viewer.shadowRoot.querySelector('canvas')];
}

export const spheres = (options) =>
  swaying(options, (place, size) =>
    makeTag('scene-sphere', { position: `=${place}`, radius: 0.7 * size, segments: 8, rings: 6, color: 'red' }),
  );

export const arrows = (options) =>
  swaying(options, (place, size, [x, y]) =>
    makeTag('scene-arrow', { from: [x, y - size, 0], to: `=${place}`, color: 'red' }),
  );

/** The spheres of `spheres`, from one tag. */
export function repeated({ count, isStill }) {
  const side = Math.ceil(Math.sqrt(count));
  const position = `=(i / ${side} - 0.5 + 0.1 sin(k + 4(j / ${side} - 0.5)), j / ${side} - 0.5, 0)`;
  const sphere = makeTag('scene-sphere', { position, radius: 0.7 / side, segments: 8, rings: 6, color: 'red' });
  const repeat = makeTag('scene-repeat', { range: `j: 0..${side - 1}; i: 0..${side - 1}` });
  repeat.append(sphere);
  return swaying({ isStill }, undefined, [repeat]);
}

/** Columns whose height and place follow the variable, as in a Riemann sum: from one tag, or from one for each. */
export function columns({ count, repeats, isStill }) {
  const side = Math.ceil(Math.sqrt(count));
  const box = (x, y) => {
    const height = `(0.3 + 0.05 sin(k + 20 ${x} + 20 ${y}))`;
    return makeTag('scene-box', {
      position: `=(${x}, ${height} / 2, ${y})`,
      size: `=(1 / ${side}, ${height}, 1 / ${side})`,
      color: 'red',
    });
  };
  if (!repeats) return swaying({ count, isStill }, (_, __, [x, y]) => box(`(${x})`, `(${y})`));
  const repeat = makeTag('scene-repeat', { range: `j: 0..${side - 1}; i: 0..${side - 1}` });
  repeat.append(box(`(i / ${side} - 0.5)`, `(j / ${side} - 0.5)`));
  return swaying({ isStill }, undefined, [repeat]);
}

/** A surface whose formula is written out, or is a function's. */
export function surface({ cells, declares }) {
  const formula = 'sin(8 hypot(x, y) - k) exp(-x² - y²) / 8';
  const tags = [
    makeTag('scene-var', { name: declares ? 'f(x, y)' : 'unused', value: declares ? `=${formula}` : 0 }),
    makeTag('scene-surface', {
      of: declares ? 'f(x, y)' : formula,
      range: 'x: -0.6..0.6; y: -0.6..0.6',
      segments: cells,
      color: 'red',
    }),
  ];
  return swaying({}, undefined, tags);
}

/** One sphere at the end of a chain of variables. */
export function chain({ count }) {
  const links = Array.from({ length: count }, (_, index) =>
    makeTag('scene-var', { name: `v${index}`, value: `=${index ? `v${index - 1}` : 'k'} + 0.001` }),
  );
  const sphere = () =>
    makeTag('scene-sphere', { position: `=(0.2 sin(v${count - 1}), 0, 0)`, radius: 0.5, color: 'red' });
  return swaying({ count: 1 }, sphere, links);
}
