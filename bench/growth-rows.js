import { exploding } from './assembly-rows.js';
import { inBrowser } from './in-browser.js';
import { inNode } from './in-node.js';
import { groupedFile, tableFile, torusFile, wormFile } from './inputs/files.js';
import { count } from './rows.js';

const FACTOR = 10;
const NOISE = 1.2;

/** Us against ourselves at ten times the size, which may cost ten times as much. */
export const growthRow = (name, work, size, metrics, side) => ({
  name: `growth-${name}`,
  work: `${work}: ${count(size)} and ${count(size * FACTOR)}`,
  sides: async () => ({ meshlight: await side(size), 'ten times as many': await side(size * FACTOR) }),
  // What moves covers a little more or less of the picture, by the moment at which it stops.
  tolerance: 0.25,
  comparisons: metrics.map((metric) => ({ metric, peer: 'ten times as many', ratioAtMost: FACTOR * NOISE })),
});

// The OBJ has positions alone: with normals and texture coordinates, 10M triangles pass the limit of 1 GiB.
export const growthRows = ({ triangles, viewers, objects }) => [
  growthRow('parse', 'Triangles parsed from OBJ', triangles, ['cpu', 'memory'], async (size) =>
    inNode('parse', 'meshlight', await torusFile(size, 'plain.obj')),
  ),
  growthRow('load', 'Triangles from URL to pixels', triangles, ['time', 'freeze', 'addedMemory'], async (size) =>
    inBrowser('firstPictureAndFreeze', 'meshlight.obj', await torusFile(size, 'plain.obj')),
  ),
  growthRow('viewers', 'Spinning viewers', viewers, ['time', 'frame', 'script', 'addedMemory'], (size) =>
    inBrowser('animation', 'meshlight.spinning', { viewers: size }),
  ),
  growthRow('formulas', 'Objects placed by formulas', objects, ['time', 'script'], (size) =>
    inBrowser('animation', 'formulas.spheres', { count: size }),
  ),
  growthRow('joints', 'Joints of a skin that a clip moves', 256, ['time', 'frame', 'script'], async (size) =>
    inBrowser('animation', 'clips.playing', await wormFile(size)),
  ),
  growthRow('samples', 'Samples of a surface under a slider', objects * 40, ['time', 'script', 'addedMemory'], (size) =>
    inBrowser('animation', 'plots.slider', { cells: Math.round(Math.sqrt(size)) }),
  ),
  growthRow('variables', 'Variables that each follow the one before', objects, ['time', 'script'], (size) =>
    inBrowser('animation', 'formulas.chain', { count: size }),
  ),
  growthRow('parts', 'Parts of an exploding model', objects * 5, ['time', 'script', 'addedMemory'], exploding),
  growthRow('rows', 'Rows of a table, from URL to pixels', objects * 100, ['time', 'addedMemory'], async (size) =>
    inBrowser('firstPicture', 'plots.table', await tableFile(size)),
  ),
  growthRow(
    'scatter',
    'Rows of a scatter by category, from URL to pixels',
    objects * 100,
    ['time', 'addedMemory'],
    async (size) => inBrowser('firstPicture', 'plots.groups', await groupedFile(size)),
  ),
  growthRow('labels', 'Labels round a turning ball', objects * 0.3, ['time', 'mainThread'], (size) =>
    inBrowser('animation', 'pictures.labels', { count: size }),
  ),
  growthRow('objects', 'Objects in a scene', objects, ['time', 'frame', 'script', 'addedMemory'], (size) =>
    inBrowser('animation', 'meshlight.objects', { count: size }),
  ),
];
