import { hdrBytes, sunny } from '../test/browser/support/skies.js';
import { inBrowser } from './in-browser.js';
import { generated } from './inputs/files.js';
import { layeredBallGlb, LAYERS, metalBallGlb } from './inputs/layered-balls.js';
import { mappedBallGlb } from './inputs/mapped-ball.js';
import { count } from './rows.js';

const mappedBall = (side) => generated(`mapped-ball-${side}.glb`, async () => [await mappedBallGlb(side)]);

const sunnySky = async () => (await generated('sunny.hdr', () => [hdrBytes(sunny, 512)])).url;

/** Beside the same ball without the extension, which shows how much the extension changes. */
const layerRow = (name) => ({
  name: `sky-${name}`,
  work: `A ball with KHR_materials_${name} under that sky, against three.js`,
  async sides() {
    const ball = async (isOn) =>
      (await generated(`${name}-${isOn}.glb`, async () => [await layeredBallGlb(name, isOn)])).url;
    const options = { url: await ball(true), sky: await sunnySky() };
    return {
      meshlight: inBrowser('unclocked', 'three/sky.difference', options),
      'meshlight, without it': inBrowser('unclocked', 'three/sky.difference', { ...options, ours: await ball(false) }),
    };
  },
  samples: 1,
  comparisons: [{ metric: 'difference', peer: 'meshlight, without it', atMost: 6 }],
});

const metalRow = {
  name: 'sky-metal',
  work: 'A metal ball of roughness 0.5 under that sky, against the sum of its BRDF over the sky',
  async sides() {
    const { url } = await generated('metal-ball.glb', async () => [await metalBallGlb()]);
    const options = { url, sky: await sunnySky() };
    return {
      meshlight: inBrowser('unclocked', 'three/sky.oursFromSum', options),
      'three.js': inBrowser('unclocked', 'three/sky.threeFromSum', options),
    };
  },
  samples: 1,
  comparisons: [{ metric: 'difference', peer: 'three.js', atMost: 6 }],
};

export const materialRows = ({ triangles }) => {
  const side = triangles < 1e5 ? 256 : 2048;
  return [
    {
      name: 'sky',
      work: 'A ball with five maps under a sunny .hdr sky, against three.js, over the pixels that it covers',
      async sides() {
        const options = { url: (await mappedBall(256)).url, sky: await sunnySky() };
        return {
          meshlight: inBrowser('unclocked', 'three/sky.difference', options),
          'meshlight, Lambert': inBrowser('unclocked', 'three/sky.difference', { ...options, shading: 'lambert' }),
        };
      },
      samples: 1,
      comparisons: [{ metric: 'difference', peer: 'meshlight, Lambert', atMost: 6 }],
    },
    ...Object.keys(LAYERS).map(layerRow),
    metalRow,
    {
      name: 'maps',
      work: `A turning ball with five maps of ${count(side)} pixels`,
      async sides() {
        const file = await mappedBall(side);
        return {
          meshlight: inBrowser('animation', 'meshlight.turningGlb', file),
          'model-viewer': inBrowser('animation', 'model-viewer.turningGlb', file),
        };
      },
      comparisons: [
        { metric: 'frame', peer: 'model-viewer', atLeast: 1 },
        { metric: 'time', peer: 'model-viewer' },
      ],
    },
  ];
};
