// A row's `sides()` makes its inputs and gives a sampler for each side, ours first. Every sample has a `proof` (an
// area, a stretch, or the share of the picture that is covered), on which the sides must agree within `tolerance`.
// A comparison's ratio is the peer's median over ours, so more is better.
import { bytesFetched, inBrowser } from './in-browser.js';
import { inNode } from './in-node.js';
import { ballFile, torusFile } from './inputs/files.js';

export const count = (number) => number.toLocaleString('en');

const parseRow = (triangles, ending, { peers, atLeast } = { atLeast: 1 }) => ({
  name: `parse-${ending.split('.').reverse().join('-')}`,
  work: `Parse a ${ending.replace(/\.(.*)/, (_, format) => ` ${format.toUpperCase()}`)} of ${count(triangles)} triangles`,
  async sides() {
    const file = await torusFile(triangles, ending);
    const sides = Object.entries({ meshlight: 'meshlight', 'three.js': 'three', ...peers });
    return Object.fromEntries(sides.map(([name, side]) => [name, inNode('parse', side, file)]));
  },
  tolerance: 0.001,
  comparisons: [
    { metric: 'cpu', peer: 'three.js', atLeast },
    { metric: 'memory', peer: 'three.js' },
    ...Object.keys(peers ?? {}).map((peer) => ({ metric: 'cpu', peer })),
  ],
});

export const peerRows = ({ triangles, viewers, particles, segments }) => [
  {
    name: 'bytes',
    work: 'A bare `<sphere-viewer>`',
    sides: async () => ({
      meshlight: bytesFetched('/dist/', 'meshlight.bare'),
      'model-viewer': bytesFetched('/peers/', 'model-viewer.glb', await ballFile({ textured: false })),
      'three.js': bytesFetched('/cache/code/three/', 'three/bare.bare'),
    }),
    samples: 1,
    tolerance: Infinity,
    comparisons: [
      { metric: 'bytes', peer: 'model-viewer', atMost: 105 },
      { metric: 'bytes', peer: 'three.js', atMost: 105 },
    ],
  },
  {
    name: 'glb',
    work: 'A small textured GLB, from tag to pixels',
    async sides() {
      const file = await ballFile({ textured: true });
      return {
        meshlight: inBrowser('firstPicture', 'meshlight.glb', file),
        'model-viewer': inBrowser('firstPicture', 'model-viewer.glb', file),
      };
    },
    comparisons: [{ metric: 'time', peer: 'model-viewer', atLeast: 10 }],
  },
  {
    name: 'parse-obj',
    work: `Parse an OBJ of ${count(triangles)} triangles`,
    async sides() {
      const file = await torusFile(triangles, 'obj');
      return {
        meshlight: inNode('parse', 'meshlight', file),
        'three.js': inNode('parse', 'three', file),
        'loaders.gl': inNode('parse', 'loadersGl', file),
      };
    },
    tolerance: 0.001,
    comparisons: ['three.js', 'loaders.gl'].flatMap((peer) => [
      { metric: 'cpu', peer, atLeast: peer === 'three.js' ? 10 : 6 },
      { metric: 'memory', peer, atLeast: 4 },
    ]),
  },
  {
    name: 'blob-freeze',
    work: `A PNG of an OBJ of ${count(triangles)} triangles, asked for as soon as it is drawn`,
    async sides() {
      const file = await torusFile(triangles, 'obj');
      return {
        meshlight: inBrowser('blobAndFreeze', 'meshlight.objAsPng', file),
        'three.js': inBrowser('blobAndFreeze', 'three/meshes.objAsPng', file),
      };
    },
    comparisons: [
      { metric: 'freeze', peer: 'three.js', atMost: 200 },
      { metric: 'time', peer: 'three.js' },
    ],
  },
  {
    name: 'pick',
    work: `A pick on an OBJ of ${count(triangles)} triangles, as the ruler and the readout make under the pointer`,
    async sides() {
      const file = await torusFile(triangles, 'obj');
      return {
        meshlight: inBrowser('unclocked', 'meshlight.picks', file),
        'meshlight, the first pick': inBrowser('unclocked', 'meshlight.picks', { ...file, first: true }),
      };
    },
    comparisons: [{ metric: 'freeze', peer: 'meshlight, the first pick' }],
  },
  // STLLoader only copies the facets, so the target for this format is in the row from URL to pixels.
  parseRow(triangles, 'binary.stl', { peers: { 'three.js with toCreasedNormals': 'threeCreased' } }),
  ...['text.stl', 'binary.ply', 'text.ply'].map((ending) => parseRow(triangles, ending)),
  {
    name: 'sphere',
    work: `Build a ${2 * segments} × ${2 * segments} sphere`,
    sides: () => ({
      meshlight: inNode('sphere', 'meshlight', { segments: 2 * segments }),
      'three.js': inNode('sphere', 'three', { segments: 2 * segments }),
    }),
    tolerance: 0.001,
    comparisons: [
      { metric: 'time', peer: 'three.js', atLeast: 15 },
      ...['firstTime', 'cpu', 'memory'].map((metric) => ({ metric, peer: 'three.js' })),
    ],
  },
  {
    name: 'viewers',
    work: `${viewers} spinning viewers of 200 pixels`,
    async sides() {
      const options = { viewers, ...(await ballFile({ textured: false })) };
      return {
        meshlight: inBrowser('animation', 'meshlight.spinning', options),
        'model-viewer': inBrowser('animation', 'model-viewer.spinning', options),
        'three.js, one canvas': inBrowser('animation', 'three/viewers.scissored', options),
        'three.js, copied to each': inBrowser('animation', 'three/viewers.copied', options),
      };
    },
    comparisons: [
      { metric: 'frame', peer: 'model-viewer', atLeast: 3 },
      { metric: 'frame', peer: 'three.js, one canvas', atLeast: 1 },
      { metric: 'frame', peer: 'three.js, copied to each', atLeast: 1 },
    ],
  },
  {
    name: 'particles',
    work: `${count(particles)} particles`,
    sides: () => ({
      meshlight: inBrowser('animation', 'meshlight.particles', { count: particles }),
      'three.js, shader': inBrowser('animation', 'three/particles.inShader', { count: particles }),
      'three.js, CPU': inBrowser('animation', 'three/particles.onCpu', { count: particles }),
      'meshlight, 1,000': inBrowser('animation', 'meshlight.particles', { count: 1000 }),
    }),
    drawsLess: 'meshlight, 1,000',
    comparisons: [
      { metric: 'frame', peer: 'three.js, shader', atLeast: 1 / 1.1 },
      { metric: 'frame', peer: 'three.js, CPU' },
      { metric: 'script', peer: 'three.js, shader' },
      { metric: 'script', peer: 'three.js, CPU' },
      // "The same", with room for noise: work for each particle would make this 0.001.
      { metric: 'script', peer: 'meshlight, 1,000', atLeast: 0.5 },
    ],
  },
  {
    name: 'plane',
    work: `A ${segments} × ${segments} plane with new positions and normals`,
    sides: () => ({
      meshlight: inBrowser('animation', 'meshlight.plane', { segments }),
      'three.js': inBrowser('animation', 'three/meshes.plane', { segments }),
    }),
    comparisons: [
      { metric: 'script', peer: 'three.js', atLeast: 3 },
      ...['mainThread', 'frame'].map((metric) => ({ metric, peer: 'three.js' })),
    ],
  },
  {
    name: 'cloth',
    work: 'One second of 64 × 64 cloth, at equal stretch',
    sides: () => ({ meshlight: inNode('cloth', 'meshlight'), Verlet: inNode('cloth', 'verlet') }),
    comparisons: [
      { metric: 'time', peer: 'Verlet', atLeast: 3 },
      ...['cpu', 'memory'].map((metric) => ({ metric, peer: 'Verlet' })),
    ],
  },
];
