import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { block, collection, gridPiece, tetrahedra, vtkFile } from '../../../scripts/models/vtk-file.js';
import { sliceOf } from '../../../src/core/cells/slice.ts';
import { ModelFile } from '../../../src/core/formats/model-file.ts';
import { readModel } from '../../../src/core/formats/read-model.ts';
import { readVtkImage } from '../../../src/core/formats/vtk/read-image.ts';
import { measureModel } from '../../../src/core/geometry/measure-model.ts';
import { modelOf } from '../../../src/core/geometry/model.ts';
import { valuesOf } from '../../../src/core/geometry/values.ts';

const read = (content, options) => readModel(Buffer.from(content), { name: 'a.vtk', ...options });
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);
const legacy = (body, encoding = 'ASCII') => `# vtk DataFile Version 4.2\n\n${encoding}\nDATASET ${body}`;
const oneCell = (type, points, ids = points.map((_, at) => at)) =>
  legacy(`UNSTRUCTURED_GRID\nPOINTS ${points.length} float\n${points.flat().join(' ')}
CELLS 1 ${ids.length + 1}\n${ids.length} ${ids.join(' ')}\nCELL_TYPES 1\n${type}\n`);
const pointsOf = (text) => text.split(' ').map((word) => [...word].map(Number));

/** A box of 1 by 2 by 3 from x = `from`, where T is x + y + z and U is the position. */
function box(from = 0) {
  const grid = tetrahedra(block([9, 9, 9], (i, j, k) => [from + i, 2 * j, 3 * k]));
  const T = grid.points.flatMap((x, at, all) => (at % 3 ? [] : x + all[at + 1] + all[at + 2]));
  return { ...grid, pointData: { T, U: grid.points } };
}
const boxFile = (options, ...starts) =>
  vtkFile(
    'UnstructuredGrid',
    '',
    (array) => (starts.length ? starts : [0]).map((from) => gridPiece(array, box(from))).join(''),
    options,
  );

function checkValues(mesh) {
  const values = valuesOf(mesh);
  values.T.forEach((T, at) => {
    const place = mesh.streams.positions.subarray(at * 3, at * 3 + 3);
    near(T, place[0] + place[1] + place[2]);
    near(values['U.y'][at], place[1]);
  });
}

test('every way to store XML data gives the same solid, with its values', async () => {
  for (const format of ['ascii', 'binary', 'raw', 'base64']) {
    for (let ways = 0; ways < (format === 'ascii' ? 1 : 8); ways++) {
      const model = await read(
        boxFile({ format, compress: ways & 1 && deflateSync, wide: ways & 2, bigEndian: ways & 4 }),
      );
      const { area, volume, watertight } = measureModel(model);
      near(area, 22);
      near(volume, 6);
      assert.ok(watertight);
      checkValues(model.meshes[0]);
    }
  }
});

test('pieces, and the parts of a step, are joined', async () => {
  const series = collection([
    [2, 'later.vtu'],
    [1, 'a.vtu'],
    [1, 'b.vtu'],
  ]);
  const files = { 'a.vtu': boxFile({}, 0), 'b.vtu': boxFile({}, 2) };
  for (const model of [await read(boxFile({}, 0, 2)), await read(series, { readFile: (name) => files[name] })]) {
    near(measureModel(model).volume, 12);
    checkValues(model.meshes[0]);
  }
});

test('pieces that touch are one solid, with no faces between them', async () => {
  const model = await read(boxFile({}, 0, 1));
  const { area, volume, watertight } = measureModel(model);
  near(area, 32);
  near(volume, 12);
  assert.ok(watertight);
  checkValues(model.meshes[0]);
});

test('pieces whose values differ where they touch each keep their own', async () => {
  const piece = (array, from) =>
    gridPiece(array, { ...box(from), pointData: { T: box(from).pointData.T.map(() => from) } });
  const model = await read(vtkFile('UnstructuredGrid', '', (array) => piece(array, 0) + piece(array, 1)));
  const [mesh] = model.meshes;
  const { T } = valuesOf(mesh);
  for (let at = 0; at < mesh.indices.length; at += 3)
    assert.equal(new Set([0, 1, 2].map((corner) => T[mesh.indices[at + corner]])).size, 1);
});

test('a slice has the area of the cut, and the field there', async () => {
  const { grid } = await read(boxFile());
  for (const [plane, area] of [
    [[0, 0, 1, -1], 2],
    [[2, -1, 0, 0.0], 3 * Math.sqrt(5)],
  ]) {
    const slice = sliceOf(grid, plane, [0, 0, 0]);
    near(measureModel(modelOf(slice)).area, area);
    checkValues(slice);
  }
});

test('each solid cell is closed, faces outwards and can be cut', async () => {
  const cube = '000 200 220 020 002 202 222 022';
  const cubeEdges = '100 210 120 010 102 212 122 012 001 201 221 021';
  const wedge = '000 200 020 002 202 022 100 110 010 102 112 012 001 201 021';
  const faces = [6, 4, 0, 1, 2, 3, 4, 4, 5, 6, 7, 4, 0, 1, 5, 4, 4, 1, 2, 6, 5, 4, 2, 3, 7, 6, 4, 3, 0, 4, 7];
  for (const [type, points, volume, cut, ids] of [
    [10, '000 200 020 002', 8 / 6, 1.125],
    [11, '000 200 020 220 002 202 022 222', 8, 4],
    [12, cube, 8, 4],
    [12, '000 200 020 002 202 022', 4, 2, [0, 1, 2, 2, 3, 4, 5, 5]],
    [13, '000 020 200 002 022 202', 4, 2],
    [14, '000 200 220 020 112', 8 / 3, 2.25],
    [15, '000 200 220 130 020 002 202 222 132 022', 10, 5],
    [16, '100 200 310 220 120 010 102 202 312 222 122 012', 8, 4],
    [24, '000 200 020 002 100 110 010 001 101 011', 8 / 6, 1.125],
    [25, `${cube} ${cubeEdges}`, 8, 4],
    [26, wedge, 4, 2],
    [27, '000 400 440 040 222 200 420 240 020 111 311 331 131', 32 / 3, 9],
    [29, `${cube} ${cubeEdges} 011 211 101 121 110 112 111`, 8, 4],
    [32, `${wedge} 101 111 011`, 4, 2],
    [42, cube, 8, 4, faces],
  ]) {
    const model = await read(oneCell(type, pointsOf(points), ids));
    assert.ok(measureModel(model).watertight, `type ${type}`);
    near(measureModel(model).volume, volume);
    near(measureModel(modelOf(sliceOf(model.grid, [0, 0, 1, -0.5], [0, 0, 0]))).area, cut);
  }
});

test('a polyhedron in XML is read in the old layout and the new', async () => {
  for (const lists of [
    { faces: [4, 3, 0, 1, 3, 3, 1, 2, 3, 3, 2, 0, 3, 3, 0, 2, 1], faceoffsets: [17] },
    {
      face_connectivity: [0, 1, 3, 1, 2, 3, 2, 0, 3, 0, 2, 1],
      face_offsets: [3, 6, 9, 12],
      polyhedron_to_faces: [0, 1, 2, 3],
      polyhedron_offsets: [4],
    },
  ]) {
    const cell = { points: pointsOf('000 100 010 001').flat(), connectivity: [0, 1, 2, 3], type: 42, size: 4 };
    const more = (array) =>
      Object.entries(lists)
        .map(([name, list]) => array(name, Int32Array.from(list)))
        .join('');
    const file = vtkFile('UnstructuredGrid', '', (array) =>
      gridPiece(array, cell).replace('</Cells>', `${more(array)}</Cells>`),
    );
    near(measureModel(await read(file)).volume, 1 / 6);
  }
});

const SQUARES = legacy(`POLYDATA
FIELD FieldData 1\nTIME 1 1 double\n0.5
POINTS 6 float\n0 0 0 1 0 0 2 0 0 0 1 0 1 1 0 2 1 0
METADATA\nCOMPONENT_NAMES\n\nY\n\nINFORMATION 0\n
POLYGONS 3 8\nOFFSETS vtktypeint64\n0 4 8\nCONNECTIVITY vtktypeint64\n0 1 4 3 1 2 5 4
CELL_DATA 2\nFIELD FieldData 2\nmy%20id 1 2 int\n7 9\nS 4 2 float\n1 1 1 1 0 3 4 0
`);

test('cell arrays are flat, and only the sides of cells are edges', async () => {
  for (const text of [SQUARES, SQUARES.replaceAll('\n', '\r\n')]) {
    const [mesh] = (await read(text)).meshes;
    const atCorners = (name) => [...mesh.indices].map((vertex) => valuesOf(mesh)[name][vertex]).join('');
    assert.deepEqual(['my id', 'S', 'S.1'].map(atCorners), ['777777999999', '222222555555', '111111333333']);
    assert.equal(mesh.borders.sharp.length, 7);
  }
});

test('lattices of each kind lie where their file says', async () => {
  const floats = (...numbers) => Buffer.from(Float32Array.from(numbers).buffer).swap32();
  const planes = [
    [1, 2, 4],
    [0, 2],
    [0, 1],
  ].flatMap((own, axis) => [`\n${'XYZ'[axis]}_COORDINATES ${own.length} float\n`, floats(...own)]);
  for (const file of [
    Buffer.concat([legacy('RECTILINEAR_GRID\nDIMENSIONS 3 2 2', 'BINARY'), ...planes].map((run) => Buffer.from(run))),
    legacy('STRUCTURED_POINTS\nDIMENSIONS 4 2 2\nORIGIN 4 0 0\nSPACING -1 2 1\n'),
    legacy(
      `STRUCTURED_GRID\nDIMENSIONS 2 2 2\nPOINTS 8 int\n${pointsOf('100 400 120 420 101 401 121 421').flat().join(' ')}`,
    ),
  ]) {
    const { min, max, volume } = measureModel(await read(file));
    assert.deepEqual(
      [min, max],
      [
        [1, 0, 0],
        [4, 2, 1],
      ],
    );
    near(volume, 6);
  }
});

test('the pieces of an image are one volume, placed by its extent and direction', async () => {
  const piece = (array, x) =>
    `<Piece Extent="${x} ${x + 1} 0 1 0 1"><CellData>${array('c', Int16Array.of(x * 10))}</CellData></Piece>`;
  const attributes = 'WholeExtent="1 3 0 1 0 1" Origin="5 0 0" Spacing="2 1 1" Direction="0 -1 0 1 0 0 0 0 1"';
  const bytes = vtkFile('ImageData', attributes, (array) => piece(array, 2) + piece(array, 1));
  const { size, affine, values } = await readVtkImage(new ModelFile('a.vti', bytes));
  assert.deepEqual(
    [size, [...values], [...affine].slice(12, 15)],
    [
      [2, 1, 1],
      [10, 20],
      [4.5, 3, 0.5],
    ],
  );
  near(measureModel(await read(bytes)).area, 18);
  await assert.rejects(readVtkImage(new ModelFile('a.vtu', boxFile())), /holds no image data/);
});

test('what is not read is named, and what cannot be is refused', async () => {
  const corners = pointsOf('000 100 010 001');
  const packed = Buffer.from(boxFile({ compress: deflateSync }));
  const changed = (from, to) => Buffer.from(packed.toString('latin1').replace(from, to), 'latin1');
  for (const [file, message] of [
    [oneCell(71, corners), /1 cell of the type 71 \(Lagrange tetrahedron\)/],
    [oneCell(10, corners, [0, 1, 2, 4]), /index 4 is out of range/],
    [oneCell(12, corners), /has 4 points, but its type, 12, has 8/],
    [legacy('POLYDATA\nPOINTS 99999999999 float\n0 0 0'), /too short for/],
    [legacy('STRUCTURED_POINTS\nDIMENSIONS 9999 9999 9999'), /limit of 20,000,000 points/],
    [changed('ZLib', 'LZ4'), /vtkLZ4DataCompressor/],
    [changed('NumberOfPoints="1000"', 'NumberOfPoints="999999999"'), /has 3,000 numbers, but needs/],
    [packed.subarray(0, -60), /truncated/],
    [packed.subarray(0, 400), /truncated/],
    [SQUARES.slice(0, -4), /truncated/],
    [collection([[0, 'gone.vtu']]), /"gone.vtu" cannot be read/],
  ])
    await assert.rejects(read(file), message);
  const mixed = oneCell(10, corners).replace('CELLS 1 5', 'CELLS 2 7\n1 0').replace('TYPES 1', 'TYPES 2\n41');
  assert.match((await read(mixed)).warnings[0], /left out: 1 cell of the type 41/);
});
