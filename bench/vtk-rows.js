import { deflateSync } from 'node:zlib';
import { block, gridPiece, tetrahedra, vtkFile } from '../scripts/models/vtk-file.js';
import { growthRow } from './growth-rows.js';
import { inBrowser } from './in-browser.js';
import { generated, torusFile } from './inputs/files.js';
import { count } from './rows.js';

const STL = 'meshlight, a binary STL of as many triangles';

/** A cube of about that many tetrahedra, with a value at each point, as ParaView saves it. */
const cubeFile = (cells) =>
  generated(`tetrahedra-${cells}.vtu`, () => {
    const side = Math.round(Math.cbrt(cells / 6));
    const grid = tetrahedra(block([side, side, side], (...place) => place));
    const T = grid.points.filter((_, at) => at % 3 === 0).map((x, at) => x + Math.sin(at));
    return [
      vtkFile('UnstructuredGrid', '', (array) => gridPiece(array, { ...grid, pointData: { T } }), {
        compress: deflateSync,
      }),
    ];
  });

export const vtkRows = ({ triangles }) => [
  {
    name: 'load-vtu',
    work: `A zlib .vtu of ${count(triangles)} tetrahedra, from URL to pixels`,
    tolerance: Infinity,
    sides: async () => ({
      meshlight: inBrowser('firstPictureAndFreeze', 'meshlight.obj', await cubeFile(triangles)),
      [STL]: inBrowser('firstPictureAndFreeze', 'meshlight.obj', await torusFile(triangles, 'binary.stl')),
    }),
    comparisons: [{ metric: 'time', peer: STL, atLeast: 1 / 3 }],
  },
  growthRow('cells', 'Tetrahedra from URL to pixels', triangles / 10, ['time', 'addedMemory'], async (size) =>
    inBrowser('firstPicture', 'meshlight.obj', await cubeFile(size)),
  ),
];
