import { inBrowser } from './in-browser.js';
import { generated, torusFile } from './inputs/files.js';
import { boxesObj } from './inputs/formats.js';
import { count } from './rows.js';

const SLOW_LINK = 50e6;
const DOWNLOAD = 'the download alone';
const FEW = 'meshlight, a tenth of them';

const toPixels = (name, work, makeFile, format, comparisons) => ({
  name,
  work: `${work}, from URL to pixels`,
  async sides() {
    const file = await makeFile();
    return {
      meshlight: inBrowser('firstPictureAndFreeze', 'meshlight.obj', file),
      'three.js': inBrowser('firstPictureAndFreeze', `three/meshes.${format}`, file),
    };
  },
  comparisons: comparisons.map((comparison) => ({ peer: 'three.js', ...comparison })),
});

export const loadRows = ({ triangles, objects }) => [
  toPixels('load-obj', `An OBJ of ${count(triangles)} triangles`, () => torusFile(triangles, 'obj'), 'obj', [
    { metric: 'time', atLeast: 4 },
    { metric: 'freeze', atLeast: 4 },
  ]),
  {
    name: 'load-slow',
    work: `The same OBJ over a link of ${SLOW_LINK / 1e6} Mbit/s`,
    async sides() {
      const file = { ...(await torusFile(triangles, 'obj')), bitsPerSecond: SLOW_LINK };
      return {
        meshlight: inBrowser('firstPicture', 'meshlight.obj', file),
        [DOWNLOAD]: inBrowser('unclocked', 'timing.download', file),
      };
    },
    drawsLess: DOWNLOAD,
    comparisons: [{ metric: 'time', peer: DOWNLOAD, atLeast: 1 / 1.15 }],
  },
  toPixels(
    'load-stl',
    `A binary STL of ${count(triangles)} triangles`,
    () => torusFile(triangles, 'binary.stl'),
    'stl',
    [{ metric: 'time', atLeast: 1.2 }],
  ),
  {
    name: 'load-first',
    work: 'The first viewer of a page, a sphere',
    sides: () => ({
      meshlight: inBrowser('firstPictureAndFreeze', 'meshlight.sphere', {}),
      'three.js': inBrowser('firstPictureAndFreeze', 'three/meshes.sphere', {}),
    }),
    comparisons: [
      { metric: 'freeze', peer: 'three.js', atMost: 170 },
      { metric: 'time', peer: 'three.js' },
    ],
  },
  {
    name: 'load-tags',
    work: `${count(objects * 10)} \`<scene-mesh>\` tags, from markup to pixels`,
    async sides() {
      const file = await generated('boxes-1.obj', () => boxesObj(1));
      return {
        meshlight: inBrowser('firstPicture', 'meshlight.meshTags', { ...file, count: objects * 10 }),
        [FEW]: inBrowser('firstPicture', 'meshlight.meshTags', { ...file, count: objects }),
      };
    },
    comparisons: [{ metric: 'time', peer: FEW, atMost: 1500 }],
  },
];
