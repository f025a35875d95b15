// A side's `show(options)` puts its work on the page, and resolves to a function that lists its canvases.
import { clears, finishDrawing } from './gl-watch.js';
import { checkPictures, readPictures } from './pixels.js';
import { SIZE, SMALL_SIZE } from './setting.js';

const PATIENCE_MS = 60_000;
const WARM_UP = { frames: 3, milliseconds: 700 };
const MEASURED = { frames: 4, milliseconds: 2500 };

const nextFrame = () => new Promise(requestAnimationFrame);

/** Some sides say that they have loaded before they have drawn. */
async function firstPictures(canvases) {
  const deadline = performance.now() + PATIENCE_MS;
  let pictures;
  while (!(pictures = readPictures(canvases())).allDrawn && performance.now() < deadline) await nextFrame();
  return pictures;
}

/** For work whose result is not a time. */
export const unclocked = (work, options) => work(options);

/** From adding the tag until its pixels have been read. */
export async function firstPicture(show, options) {
  const start = performance.now();
  const pictures = await firstPictures(await show(options));
  const time = performance.now() - start;
  checkPictures(pictures, SIZE ** 2);
  return { time, proof: pictures.red };
}

/** Returns a function that gives the longest that the page could not run a timer since. */
export function watchForFreeze() {
  let [freeze, last] = [0, performance.now()];
  const beat = () => {
    freeze = Math.max(freeze, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(beat, 4);
  return () => (beat(), clearInterval(timer), freeze);
}

/** As `firstPicture`, and the longest freeze. */
export async function firstPictureAndFreeze(show, options) {
  const stop = watchForFreeze();
  let freeze;
  const result = await firstPicture(async () => {
    const canvases = await show(options);
    // Handing the picture to the page counts as a freeze; our reading it back does not.
    await nextFrame();
    await nextFrame();
    freeze = stop();
    return canvases;
  });
  return { ...result, freeze };
}

/** `load` resolves, as soon as it has drawn, to a function that makes a PNG. Only that is on the clock. */
export async function blobAndFreeze(load, options) {
  const toBlob = await load(options);
  const [start, stop] = [performance.now(), watchForFreeze()];
  const blob = await toBlob();
  const [time, freeze] = [performance.now() - start, stop()];
  const pictures = readPictures([await createImageBitmap(blob)]);
  checkPictures(pictures, SIZE ** 2);
  return { time, freeze, proof: pictures.red };
}

async function runFrames({ frames, milliseconds }) {
  const start = performance.now();
  let count = 0;
  for (; count < frames || performance.now() - start < milliseconds; count++) await nextFrame();
  return count;
}

/** The mean time between frames, with the GPU idle at both ends so that no work is left in its queue. */
export async function animation(show, options) {
  const { viewers } = options;
  const added = performance.now();
  const canvases = await show(options);
  await nextFrame();
  await firstPictures(canvases);
  const time = performance.now() - added;
  await runFrames(WARM_UP);
  const before = readPictures(canvases());
  finishDrawing();

  const [start, clearsBefore] = [performance.now(), clears];
  console.timeStamp('start');
  const frames = await runFrames(MEASURED);
  console.timeStamp('end');
  finishDrawing();
  const frame = (performance.now() - start) / frames;

  const after = readPictures(canvases());
  checkPictures(after, viewers ? viewers * SMALL_SIZE ** 2 : SIZE ** 2);
  if (clears - clearsBefore < frames * (viewers ?? 1)) throw new Error('Some frames were not drawn.');
  if (after.digests.some((digest, index) => digest === before.digests[index]))
    throw new Error('A picture stood still.');
  return { time, frame, frames, proof: after.red };
}

/** A side that only fetches a file. */
export async function download({ url }) {
  const start = performance.now();
  const { byteLength } = await (await fetch(url)).arrayBuffer();
  return { time: performance.now() - start, proof: byteLength };
}
