import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { splitEntries, usualColumns } from '../../src/core/data/choose-columns.ts';
import { cellOf, toCsv } from '../../src/core/data/data-table.ts';
import { tableOf } from '../../src/core/data/from-script.ts';
import { isMatrix, matrixOf } from '../../src/core/data/matrix.ts';
import { readData } from '../../src/core/data/read-data.ts';
import { linesThrough } from '../../src/core/plot/row-strokes.ts';
import { surfaceThrough } from '../../src/core/plot/row-surface.ts';
import { dateTicks, logTicks } from '../../src/core/plot/scales.ts';

const read = async (content, name = 'a.csv') => (await readData(name, new Uint8Array(Buffer.from(content)))).table;
const cellsOf = ({ columns, rowCount }) =>
  Object.fromEntries(
    columns.map((column) => [column.name, Array.from({ length: rowCount }, (_, row) => cellOf(column, row))]),
  );

function npy(descr, shape, data, isFortran = false) {
  const header = `{'descr': ${descr}, 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': (${shape}), }\n`;
  return Buffer.concat([
    Buffer.from([0x93, ...Buffer.from('NUMPY'), 1, 0, header.length, 0]),
    Buffer.from(header),
    Buffer.from(data.buffer ?? data, data.byteOffset, data.byteLength),
  ]);
}

describe('every way in gives the same table', () => {
  const CELLS = {
    day: ['2024-01-31', '2024-02-01T12:30:00Z'],
    place: ['Lyon, "2e"', 'NA town'],
    a: [1.5, null],
    b: [-2, 3e21],
    c: [1, 2],
  };
  const ROWS = [0, 1].map((row) =>
    Object.fromEntries(Object.entries(CELLS).map(([name, cells]) => [name, cells[row]])),
  );
  const ARRAYS = [Object.keys(CELLS), ...ROWS.map(Object.values)];
  const ways = {
    rows: () => tableOf(ROWS),
    columns: () => tableOf({ ...CELLS, day: CELLS.day.map((day) => new Date(day)), c: Int8Array.of(1, 2) }),
    arrays: () => tableOf(ARRAYS),
    'rows of text': () => tableOf(ROWS.map((row) => ({ ...row, a: String(row.a ?? ''), b: String(row.b) }))),
    JSON: () => read(`\ufeff${JSON.stringify(ROWS, null, 2)}`, 'rows'),
    'JSON under gzip': () => read(gzipSync(JSON.stringify(CELLS)), 'a.json.gz'),
    'its own CSV': () => read(toCsv(tableOf(ROWS), 1000)),
  };
  for (const [name, way] of Object.entries(ways)) test(name, async () => assert.deepEqual(cellsOf(await way()), CELLS));
});

describe('.npy', () => {
  const GRID = { column1: [1, 4], column2: [2, 5], column3: [3, -6] };
  const cases = {
    doubles: npy("'<f8'", '2, 3', Float64Array.of(1, 2, 3, 4, 5, -6)),
    'by column': npy("'<f4'", '2, 3', Float32Array.of(1, 4, 2, 5, 3, -6), true),
    'big-endian': npy("'>i2'", '2, 3', Buffer.from(Int16Array.of(1, 2, 3, 4, 5, -6).buffer).swap16()),
    'of 64-bit integers': npy("'<i8'", '2, 3', BigInt64Array.of(1n, 2n, 3n, 4n, 5n, -6n)),
    halves: npy("'<f2'", '2, 3', Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0xc600)),
  };
  for (const [name, bytes] of Object.entries(cases))
    test(name, async () => assert.deepEqual(cellsOf(await read(bytes)), GRID));

  test('with named fields', async () => {
    const bytes = npy("[('n', '<i4'), ('s', '<U2'), ('t', '<M8[D]')]", '1,', Int32Array.of(7, 0x3c0, 0, 365, 0));
    assert.deepEqual(cellsOf(await read(bytes)), { n: [7], s: ['π'], t: ['1971-01-01'] });
  });
});

describe('a clear message for', () => {
  const cases = [
    ['a pickled array', npy("'|O'", '2, 3', new Uint8Array(9)), /pickled Python objects/],
    ['a pickle', Buffer.from([0x80, 4, 0x95]), /Python pickle/],
    ['a truncated array', npy("'<f8'", '2, 3', new Float64Array(5)), /40 bytes of data.*48.*truncated/],
    ['a truncated header', npy("'<f8'", '2, 3', new Float64Array(6)).subarray(0, 30), /truncated/],
    ['an array of three dimensions', npy("'<f8'", '1, 1, 1', new Float64Array(1)), /shape \(1, 1, 1\)/],
    ['complex numbers', npy("'<c16'", '1, 1', new Float64Array(2)), /type "<c16"/],
    ['bad JSON', '[{"a": 1,}]', /not valid JSON/],
    ['JSON that is no table', '{"a": {"0": 1}}', /array of row objects/],
    ['columns of unlike lengths', '{"a": [1, 2], "b": [1]}', /"b" has 1 values/],
    ['a web page', '<!doctype html><p>1,2,3', /web page/],
  ];
  for (const [name, content, message] of cases) test(name, () => assert.rejects(read(content), message));
});

describe('a matrix', () => {
  const BODY = ['5,7,6,9', '8,,2,1', '3,4,4,0'];
  const cases = {
    'with a separator at the end of each line': [BODY.map((row) => `${row},`), [0, 1, 2, 3], [0, 1, 2]],
    bare: [BODY, [0, 1, 2, 3], [0, 1, 2]],
    'with names': [
      ['V1,V2,V3,V4', ...BODY],
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
    'from pandas': [
      [',0,1,2,3', ...BODY.map((row, y) => `${y},${row}`)],
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
    'from pandas with no index': [
      ['0,1,2,3', ...BODY],
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
    'from R': [
      ['"","V1","V2","V3","V4"', ...BODY.map((row, y) => `"${y + 1}",${row}`)],
      [0, 1, 2, 3],
      [1, 2, 3],
    ],
    'with coordinates': [
      [',0.5,1,2,4', ...BODY.map((row, y) => `${30 - y * 10},${row}`)],
      [0.5, 1, 2, 4],
      [30, 20, 10],
    ],
    'with a titled corner': [
      ['y/x,10,20,30,40', ...BODY.map((row, y) => `${y + 5},${row}`)],
      [10, 20, 30, 40],
      [5, 6, 7],
    ],
    'with named rows': [
      ['site,a,b,c,d', ...BODY.map((row, y) => `s${y},${row}`)],
      [0, 1, 2, 3],
      [0, 1, 2],
    ],
  };
  for (const [name, [lines, x, y]] of Object.entries(cases)) {
    test(name, async () => {
      const table = await read(lines.join('\n'));
      const matrix = matrixOf(table);
      assert.ok(isMatrix(table));
      assert.deepEqual(
        [matrix.x, matrix.y, [...matrix.heights[0]], [...matrix.heights[1]]],
        [x, y, [5, 8, 3], [7, NaN, 4]],
      );
    });
  }

  test('is refused where it is ragged, and is none with x, y and z', async () => {
    const ragged = await read('1,2,3,4,5\n1,2,3,4\n1,2,3,4,5\n5,4,3,2,1');
    assert.throws(() => matrixOf(ragged), /ragged: line 2/);
    assert.throws(
      () =>
        matrixOf(
          tableOf([
            [1, 2, 3, 4],
            [1, 2, 3],
          ]),
        ),
      /ragged: row 2/,
    );
    assert.ok(!isMatrix(await read('x,y,z,heat\n1,2,3,4')));
  });
});

test('columns are split at commas or spaces, and chosen by their names', () => {
  const split = (text) => splitEntries(text).map((entry) => entry.text);
  assert.deepEqual(['a b  "c d"', 'hypot(a, b), Mass (kg), `x y` / 2'].map(split), [
    ['a', 'b', 'c d'],
    ['hypot(a, b)', 'Mass (kg)', '`x y` / 2'],
  ]);
  const chosen = (names, count) => usualColumns(tableOf([names.split(' '), names.split(' ').map(() => 1)]), count);
  assert.deepEqual(
    [chosen('t z y x', 3), chosen('id a b c', 3), chosen('u v w x y z', 6)],
    [
      [3, 2, 1],
      [1, 2, 3],
      [3, 4, 5, 0, 1, 2],
    ],
  );
});

describe('rows make', () => {
  const axesOf = (points) => [0, 1, 2].map((axis) => Float64Array.from(points, (point) => point[axis]));
  const all = (points) => Uint32Array.from(points.keys());

  test('a grid in any order, with holes, or else triangles that face up', () => {
    const grid = [2, 0, 1].flatMap((x) => [0, 3, 1].map((y) => [x, y, 1]));
    const cases = [
      [grid, all(grid), 6],
      [grid, all(grid).slice(1), 5.5],
      [[...grid, [0.3, 0.4, 1]], Uint32Array.from({ length: 10 }, (_, row) => row), 6],
    ];
    for (const [points, rows, area] of cases) {
      const { plot } = surfaceThrough(axesOf(points), rows);
      assert.ok(Math.abs(plot.measure().area - area) < 1e-6);
      assert.ok(plot.indices.every((vertex) => plot.normals[vertex * 3 + 2] > 0.99));
    }
  });

  test('a line for each group, with a gap at a row that is left out', () => {
    const points = Array.from({ length: 10 }, (_, row) => [row, 0, 0]);
    const { runs } = linesThrough(
      axesOf(points),
      all(points).filter((row) => row !== 4),
      [Float64Array.from(points, ([row]) => row % 2)],
    );
    assert.deepEqual(
      runs.map((run) => run.map(([x]) => x)),
      [
        [0, 2],
        [1, 3, 5, 7, 9],
        [6, 8],
      ],
    );
  });
});

test('ticks lie at powers of ten and at round dates', () => {
  const texts = (ticks) => ticks.map(({ text }) => text).join(' ');
  const logs = [
    [-1.2, 2.5],
    [4.5, 9.1],
    [0.2, 1.4],
    [-20, 0],
  ].map(([from, to]) => texts(logTicks(from, to, 6)));
  assert.deepEqual(logs, ['0.1 1 10 100', '10⁵ 10⁶ 10⁷ 10⁸ 10⁹', '2 5 10 20', '10⁻¹⁸ 10⁻¹⁵ 10⁻¹² 10⁻⁹ 10⁻⁶ 10⁻³ 10⁰']);
  const dates = [
    ['2019-06-01', '2023-02-01'],
    ['2024-01-15', '2024-05-02'],
    ['2024-03-01T10:00Z', '2024-03-02T08:00Z'],
  ];
  assert.deepEqual(
    dates.map((ends) => texts(dateTicks(...ends.map(Date.parse), 6))),
    ['2020 2021 2022 2023', '2024-02 2024-03 2024-04 2024-05', '2024-03-01 12:00 18:00 2024-03-02 00:00 06:00'],
  );
});
