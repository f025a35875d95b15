import '/dist/meshlight.js';
import { readPictures } from '../pixels.js';
import { addTag } from '../setting.js';
import { watchForFreeze } from '../timing.js';

const nextFrame = () => new Promise(requestAnimationFrame);

/** Until the first points show, and until all of them do. */
export async function open({ url }) {
  const [start, stop] = [performance.now(), watchForFreeze()];
  const viewer = addTag('mesh-viewer', { src: url, colormap: 'red red', 'render-scale': 1 });
  const rendered = viewer.rendered();
  const canvases = () => [viewer.shadowRoot.querySelector('canvas')];
  do await nextFrame();
  while (!viewer.stats?.points);
  readPictures(canvases());
  const firstTime = performance.now() - start;
  await rendered;
  await nextFrame();
  await nextFrame();
  const freeze = stop();
  readPictures(canvases());
  return { firstTime, time: performance.now() - start, freeze, proof: viewer.measure().points };
}

export async function whole(options) {
  const { time, proof } = await open(options);
  return { firstTime: time, proof };
}
