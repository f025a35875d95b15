import '/dist/meshlight.js';
import { readPictures } from '../pixels.js';
import { addTag } from '../setting.js';
import { watchForFreeze } from '../timing.js';

const nextFrame = () => new Promise(requestAnimationFrame);

/** Until the first points show, until all have been read, and until all of them show. */
export async function open({ url, points }) {
  const [start, stop] = [performance.now(), watchForFreeze()];
  const viewer = addTag('mesh-viewer', { src: url, colormap: 'red red', 'render-scale': 1 });
  const rendered = viewer.rendered();
  const canvases = () => [viewer.shadowRoot.querySelector('canvas')];
  do await nextFrame();
  while (!viewer.stats?.points);
  readPictures(canvases());
  const firstTime = performance.now() - start;
  while (viewer.measure().points < points) await nextFrame();
  const readTime = performance.now() - start;
  await rendered;
  await nextFrame();
  await nextFrame();
  const freeze = stop();
  readPictures(canvases());
  return { firstTime, readTime, time: performance.now() - start, freeze, proof: viewer.measure().points };
}

export async function whole(options) {
  const { time, proof } = await open(options);
  return { firstTime: time, proof };
}
