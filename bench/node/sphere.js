import { pathToFileURL } from 'node:url';
import { distFolder } from '../build-under-test.js';
import { median } from '../statistics.js';
import { arraysOf, checkedArea, measure } from './measure.js';

const REPEATS = 11;

/** The first build is what a page pays once; the repeats are what dragging a slider costs. */
async function timeBuilds(segments, build) {
  const [arrays, first] = await measure(build);
  const repeats = [];
  while (repeats.length < REPEATS) repeats.push((await measure(build))[1]);
  return {
    firstTime: first.time,
    time: median(repeats.map(({ time }) => time)),
    cpu: median(repeats.map(({ cpu }) => cpu)),
    memory: first.memory,
    proof: checkedArea(arrays, 2 * segments * (segments - 1)),
  };
}

export async function meshlight({ segments }) {
  const { uvSphere } = await import(pathToFileURL(`${distFolder()}/lib/core.js`));
  return timeBuilds(segments, () => uvSphere({ segments, rings: segments }));
}

export async function three({ segments }) {
  const { SphereGeometry } = await import('three');
  return timeBuilds(segments, () => arraysOf(new SphereGeometry(1, segments, segments)));
}
