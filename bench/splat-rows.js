import { splatPly } from '../scripts/models/splat-files.js';
import { bytesFetched, inBrowser } from './in-browser.js';
import { generated } from './inputs/files.js';

/** A rippled, striped ball of flat splats, turned every way, and with a sheen unless it is matt. */
const ball = (count, isMatt) =>
  Array.from({ length: count }, (_, index) => {
    const y = (2 * (index + 0.5)) / count - 1;
    const [x, z] = [Math.cos, Math.sin].map((wave) => Math.sqrt(1 - y * y) * wave(index * 2.399963));
    const radius = 0.9 + 0.1 * Math.sin(7 * x) * Math.sin(7 * y) * Math.sin(7 * z);
    return {
      position: [x, y, z].map((value) => value * radius),
      scale: [3, 2, 0.4].map((size) => size / Math.sqrt(count)),
      rotation: [1, 2, 3, 5].map((rate) => Math.sin(index * rate + 1)),
      color: [0.75, 0.35 + 0.25 * Math.sin(20 * y + 5 * x), 0.15],
      opacity: 0.6 + 0.3 * Math.sin(index),
      harmonics: isMatt ? [] : [y, z, x].map((value) => [0.2 * value, 0.2 * value, 0]),
    };
  });

export function splatRows({ triangles }) {
  const count = triangles < 1e5 ? 20_000 : 500_000;
  const file = (isMatt = false) =>
    generated(`${isMatt ? 'matt-' : ''}splats-${count}.ply`, () => [splatPly(ball(count, isMatt))]);
  const sidesOf = async (sampler, show) => ({
    meshlight: sampler(`splats/meshlight.${show}`, await file()),
    Spark: sampler(`splats/spark.${show}`, await file()),
  });
  const timed = (timing) => (side, options) => inBrowser(timing, side, options);
  const weighed = (side, options) =>
    bytesFetched(/meshlight/.test(side) ? '/dist/' : '/cache/code/splats/', side, options);
  return [
    {
      name: 'splats-picture',
      work: `${count.toLocaleString('en')} Gaussian splats against Spark’s picture, over the pixels that they cover`,
      async sides() {
        const { url } = await file();
        const compared = (ours) => inBrowser('unclocked', 'splats/compare.difference', { url, ours });
        return { meshlight: compared(url), 'meshlight, without harmonics': compared((await file(true)).url) };
      },
      samples: 1,
      comparisons: [{ metric: 'difference', peer: 'meshlight, without harmonics', atMost: 6 }],
    },
    {
      name: 'splats-load',
      work: 'Those splats as PLY, from URL to pixels',
      sides: () => sidesOf(timed('firstPicture'), 'still'),
      comparisons: [{ metric: 'time', peer: 'Spark', atLeast: 2 }],
    },
    {
      name: 'splats-frame',
      work: 'The same splats turning',
      sides: () => sidesOf(timed('animation'), 'turning'),
      comparisons: [{ metric: 'frame', peer: 'Spark', atLeast: 1 }],
    },
    {
      name: 'splats-bytes',
      work: 'The code for those splats',
      sides: () => sidesOf(weighed, 'still'),
      samples: 1,
      comparisons: [{ metric: 'bytes', peer: 'Spark', atMost: 160 }],
    },
  ];
}
