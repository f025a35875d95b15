// Tables as people save them: nothing is dropped or guessed without a message.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ModelFile } from '../../../src/core/formats/model-file.js';
import { readNumber } from '../../../src/core/formats/table/numbers.js';
import { readTable } from '../../../src/core/formats/table/read-table.js';
import { Mesh, parseMesh } from '../../../src/core/index.js';
import { resolveName } from '../../../src/elements/tags/plots/value-names.js';
import { assertClose } from './helpers.js';

const parse = (text, options) => parseMesh(Buffer.from(text), { name: 'table', ...options });
const axisOf = (mesh, axis) => Array.from({ length: mesh.vertexCount }, (_, i) => mesh.getVertex(i)[axis]);
const valuesOf = (mesh) => Object.fromEntries(Object.entries(mesh.values).map(([name, list]) => [name, [...list]]));
const latin1 = (text) => Buffer.from(text, 'latin1');

/** Each has the file, then what is expected: coordinates, all the values, and all the warnings. */
const cases = {
  'labels that start as comments do': [
    'Sample,x,y,z,v\r\nA1,0,0,0,1\r\n#2,1,1,1,90\r\nA3,2,0,1,3\r\n% recovered,3,0,1,50\r\n',
    { x: [0, 1, 2, 3], values: { v: [1, 90, 3, 50] } },
  ],
  'such labels in the first rows': [
    'n,x,y,z\n# 1,5,0,0\n!b,6,1,1\n//c,7,0,1\nd,8,1,0\n# the end\n',
    { x: [5, 6, 7, 8] },
  ],
  'such labels in every row': ['what,x,y,z\n% oil,5,0,0\n% gas,6,1,1\n', { x: [5, 6] }],
  'such a label and a quoted cell': ['n,x,y,z,note\na,1,2,3,b\n#2,4,5,6,"c, d"\n#3,7,8,9,"e\nf"\n', { x: [1, 4, 7] }],
  'hex colours': ['color,x,y,z\n#ff0000,1,2,3\n#00ff00,4,5,6\n#0000ff,7,8,9\n', { z: [3, 6, 9] }],
  'a row that is commented out': ['x,y,z\n1,2,3\n#4,5,6\n7,8,9\n', { x: [1, 7], warnings: [/line 3: left out 1 row/] }],
  'a comment mark within a cell': ['x,y,z,note\n1,2,3,"one\n# two"\n4,5,6,ok\n7,8,9,ok\n', { x: [1, 4, 7] }],
  'a first row that is mostly notes': [
    'x,y,z,a,b,c,d\n1,2,3,<LOD,<LOD,<LOD,<LOD\n4,5,6,1,2,3,4\n7,8,9,1,2,3,4\n',
    { x: [1, 4, 7], warnings: [/line 2: text among numbers counts as empty in 4 cells/] },
  ],
  'such a row and no header': [
    '1,2,3,<LOD,<LOD,<LOD,<LOD\n4,5,6,1,2,3,4\n7,8,9,1,2,3,4\n',
    { x: [1, 4, 7], warnings: [/columns 1, 2 and 3 are taken/, /line 1: text among numbers/] },
  ],
  'a first row that lacks coordinates': ['x,y,z\n1,,\n4,5,6\n', { x: [4], warnings: [/line 2: left out 1 row/] }],
  'a title with numbers': ['Scale,1,1,1\nx,y,z,v\n1,2,3,4\n5,6,7,8\n', { x: [1, 5], values: { v: [4, 8] } }],
  'a row of totals': [
    'site,x,y,z\nA,1.5,2,3\nB,2.5,3,4\nC,3.5,4,5\nTotal,7.5,9,12\n',
    { x: [1.5, 2.5, 3.5], warnings: [/line 5: left out 1 row of totals/] },
  ],
  'subtotals, a sum and a mean': [
    'id,x,y,z\n1,1,2,3\n2,3,4,5\nSubtotal,4,6,8\n3,2,0,1\n\nSumme:,6,6,9\nMean,2,2,3\n',
    { x: [1, 3, 2], values: { id: [1, 2, 3] }, warnings: [/line 4: left out 3 rows of totals/] },
  ],
  'Total and Max as labels': [
    'who,x,y,z\nAnn,1,2,3\nTotal,2,2,2\nBo,3,1,1\nTotal,4,1,1\nMax,5,0,0\n',
    { x: [1, 2, 3, 4, 5] },
  ],
  'sums under another label': [
    'site,x,y,z\nA,1,2,3\nB,2,3,4\nC,3,4,5\nYhteensä,6,9,12\n',
    { x: [1, 2, 3, 6], warnings: [/line 5: the row holds the sums/] },
  ],
  'numbered survey points': [
    '101,5200.25,3100.50,42.10,PEG\n102,5210.75,3104.25,42.60,PEG\n105,5206.50,3111.75,43.05,TREE\n210,5198.00,3108.00,41.90,WALL\n',
    {
      z: [42.1, 42.6, 43.05, 41.9],
      values: { column1: [101, 102, 105, 210] },
      warnings: [/columns 2, 3 and 4 are taken/],
    },
  ],
  'years as names': [
    'lon,lat,alt,2019,2020,2021,2022\r\n0,0,0,20.0,40.0,60.0,80.0\r\n10,0,7,21.5,43.0,64.5,86.0\r\n',
    { z: [0, 7], values: { 2019: [20, 21.5], 2020: [40, 43], 2021: [60, 64.5], 2022: [80, 86] } },
  ],
  'years as all the names': ['land,2019,2020,2021\nA,1,2,3\nB,4,5,6\n', { x: [1, 4] }],
  'percentages and prices': [
    'Region,x,y,z,Growth,Price\r\nA,0,0,0,12.5%,"$1,200"\r\nB,1,1,1,3.0%,($3.50)\r\nC,2,0,1,-4.2%,$7\r\n',
    { values: { Growth: [12.5, 3, -4.2], Price: [1200, -3.5, 7] } },
  ],
  'percentages beside fractions': [
    'x,y,z,p\n0,0,0,50%\n1,1,1,0.5\n',
    { warnings: [/only some numbers in the column "p"/] },
  ],
  'times since 1970': [
    'stamp,x,y,z\n1790000000.0,-3,0,0\n1790000010.0,-2,0,0\n1790000020.125,-1,0,0\n',
    { values: { stamp: [1790000000, 1790000010, 1790000020.125] } },
  ],
  'thousands that a later cell explains': [
    `x;y;z;n\n${'0;0;0;1.200\n'.repeat(8000)}0,5;0;0;850\n`,
    { values: { n: [...Array(8000).fill(1200), 850] } },
  ],
  'three decimals between semicolons': [
    'x;y;z\n1.250;2.500;3.125\n',
    { x: [1.25], warnings: [/"1.250" may be 1.25 or 1250/] },
  ],
  'a depth that is empty at first': [
    `lon,lat,depth,temp\n${'1.5,2.5,,9\n'.repeat(8000)}1,2,3,4\n`,
    { z: [3], values: { temp: [4] }, warnings: [/line 2: left out 8,000 rows/] },
  ],
  'a value that is text at first': [
    `x,y,z,lead\n${'1,2,3,<LOD\n'.repeat(8000)}1,2,3,4\n`,
    {
      values: { lead: [...Array(8000).fill(NaN), 4] },
      warnings: [/in 8,000 cells, the first of them in the column "lead"/],
    },
  ],
  'names that say nothing': [
    'a,b,c,d\n1,2,3,4\n',
    { z: [3], warnings: [/columns "a", "b" and "c" are taken as x, y and z/] },
  ],
  'an empty column among them': ['a,b,c,d\n1,2,,4\n', { z: [4], warnings: [/"a", "b" and "d" are taken/] }],
  'one vector and a time': [
    't,acc_x,acc_y,acc_z\n9,1,2,3\n',
    { x: [1], warnings: [/"acc_x", "acc_y" and "acc_z" are taken/] },
  ],
  'two heights': ['lon,lat,alt,depth\n1,2,3,4\n', { z: [3], warnings: [/"lon", "lat" and "alt" are taken/] }],
  'r, g and b that are no colour': ['x,y,z,r,g,b\n1,2,3,4,-9.8,6\n', { values: { r: [4], g: [-9.8], b: [6] } }],
  'more comments than the first sample holds': [`${'# a note\n'.repeat(8000)}x,y,z\n1,2,3\n`, { x: [1] }],
};
for (const [name, [text, { values, warnings = [], ...axes }]] of Object.entries(cases)) {
  test(`a table with ${name}`, async () => {
    const mesh = await parse(text, { name: text.length > 2 ** 16 ? 'table.csv' : 'table' });
    for (const [axis, expected] of Object.entries(axes)) assertClose(axisOf(mesh, 'xyz'.indexOf(axis)), expected, 1e-5);
    if (values) assert.deepEqual(valuesOf(mesh), values);
    assert.equal(mesh.warnings.length, warnings.length, mesh.warnings.join('\n'));
    warnings.forEach((warning, i) => assert.match(mesh.warnings[i], warning));
  });
}

test('coordinates are known by the names that programs give them', async () => {
  const headers = [
    'pos_x,pos_y,pos_z',
    '"Points:0","Points:1","Points:2"',
    'Points_0,Points_1,Points_2',
    'coords[0],coords[1],coords[2]',
    'PositionX,PositionY,PositionZ',
    'X Coordinate (m),Y Coordinate (m),Z Coordinate (m)',
    'x_mm,y_mm,z_mm',
    'pos_x_m,pos_y_m,pos_z_m',
    'Longitude,Latitude,Depth (km)',
    'Easting,Northing,Elevation',
  ];
  for (const header of headers) {
    const mesh = await parse(`time,U:0,U:1,U:2,${header}\n9,8,7,6,1,2,3\n`);
    assert.deepEqual([mesh.getVertex(0), mesh.warnings], [[1, 2, 3], []], header);
  }
  assert.deepEqual((await parse('lat,lon,alt\n1,2,3\n')).getVertex(0), [2, 1, 3]);
});

const refusals = [
  ['x;y;z;Einwohner\r\n0;0;0;850\r\n1;1;1;1.200\r\n2;0;1;35.000\r\n', /line 3: "1.200" may be 1.2 or 1200/],
  ['x\ty\tz\tn\n0\t0\t0\t850\n1\t1\t1\t1.200\n', /line 3: "1.200" may be/],
  ['x,y,z\n1,2,3\n4,5,6\ny,x,z\n7,8,9\n', /line 4: a second header/],
  ['x,y,z,v\n1,2,,4\n', /the column "z" is empty/],
  ['x,y,z\n1,2,3\n4,5,6\n7,8,0x1F\n', /line 4: "0x1F" in the column "z"/],
  [`x,y,z\n1,2,3\n4,5,6\n7,8,${'1'.repeat(30_000)}x\n`, /line 4: "1{40}…" in the column "z" is not a number/],
];
for (const [text, message] of refusals) {
  test(`a table is refused: ${message.source}`, () => assert.rejects(parse(text), message));
}

test('numbers are read as Fortran, spreadsheets and typists write them', () => {
  const numbers = {
    '0.31-101': 0.31e-101,
    '-1.5+120': -1.5e120,
    '1.0D5': 1e5,
    '1.234,50 €': 1234.5,
    '-$5': -5,
    'CHF 1’000.25': 1000.25,
    '12,34,567.5': 1234567.5,
    '12,5 %': 12.5,
    '(1,200.50)': -1200.5,
    '0.1234567890123456789': 0.12345678901234568,
  };
  for (const [text, value] of Object.entries(numbers)) assert.equal(readNumber(text)?.value, value, text);
  for (const text of ['1-100', '10.5-200', '(1)', '1d5', '1.2.3', '-', '1e999', '5 kg'])
    assert.equal(readNumber(text), undefined, text);
  for (let i = 1; i < 20_000; i++) {
    const text = (Math.sin(i) * 10 ** (i % 7)).toFixed(i % 13);
    assert.equal(readNumber(text).value, Number(text));
  }
});

test('Windows-1252 names are read, as Excel saves them', async () => {
  const bytes = latin1('Länge;Breite;Höhe;Wärme (°C)\r\n1,5;2,5;3,5;20,5\r\n2,5;1,5;4,5;21,5\r\n3,5;0,5;5,5;22,5\r\n');
  const mesh = await parse(bytes, { columns: 'Länge Breite Höhe' });
  assert.deepEqual(
    [axisOf(mesh, 2), valuesOf(mesh), mesh.warnings],
    [[3.5, 4.5, 5.5], { 'Wärme (°C)': [20.5, 21.5, 22.5] }, []],
  );
});

test('UTF-8 stays UTF-8 among English words, and an unsure encoding shows its numbers with a message', async () => {
  const english = await parse(
    `x,y,z,T (°C),note\n${'1,2,3,4,the end of the station and the start of the road\n'.repeat(50)}`,
  );
  assert.deepEqual(Object.keys(english.values), ['T (°C)']);
  // 長さ, 幅 and 高さ in Shift JIS.
  const japanese = await parse(latin1('\x92\xb7\x82\xb3,\x95\x9d,\x8d\x82\x82\xb3\n1,2,3\n'));
  assert.deepEqual(japanese.getVertex(0), [1, 2, 3]);
  assert.match(japanese.warnings.join(), /not UTF-8, and its encoding is a guess.*Save it as UTF-8/);
});

test('a table has typed columns, and needs no coordinates', async () => {
  const text =
    'land,day,pop,none\n"Chad, ""north""",2024-02-29,5,\n\nPeru,2024-03-01 12:00+01:00,,\nFiji,2024-02-30,7,\n';
  const { columns, rowCount, lineOf } = await readTable(new ModelFile('table', Buffer.from(text)));
  assert.deepEqual(
    columns.map(({ name, type }) => `${name} ${type}`),
    ['land text', 'day date', 'pop number', 'none empty'],
  );
  assert.deepEqual(columns[0].cells, ['Chad, "north"', 'Peru', 'Fiji']);
  assert.deepEqual([...columns[1].values], [Date.UTC(2024, 1, 29), Date.UTC(2024, 2, 1, 11), NaN]);
  assert.deepEqual([[...columns[2].values], rowCount, lineOf(1)], [[5, NaN, 7], 3, 4]);
});

test('values keep 64 bits from code and from a PLY file', async () => {
  const stamp = 1790000010.5;
  assert.equal(Mesh.from({ positions: [0, 0, 0], values: { t: [stamp] }, mode: 'points' }).values.t[0], stamp);
  const properties = [...'xyzt'].map((name) => `property double ${name}\n`).join('');
  const ply = await parse(`ply\nformat ascii 1.0\nelement vertex 1\n${properties}end_header\n0 0 0 ${stamp}\n`);
  assert.equal(ply.values.t[0], stamp);
});

test('color-by never picks between two columns that a name may mean', () => {
  const names = ['Temp (°C)', 'Temp (K)', 'Depth [m]'];
  assert.equal(resolveName('depth', names).name, 'Depth [m]');
  assert.match(resolveName('Temp', names).fault, /any of Temp \(°C\), Temp \(K\)/);
  assert.equal(resolveName('Depth [ft]', names).name, undefined);
  assert.match(resolveName('2 site', names, [['site', 'holds text']]).fault, /"site" holds text/);
});

test('a file of another format is refused by that format’s name', async () => {
  const nifti = Buffer.alloc(2000);
  nifti.writeInt32LE(348);
  nifti.write('n+1', 344);
  const floats = Buffer.from(Float32Array.from({ length: 800 }, (_, i) => 2 + Math.sin(i)).buffer);
  const atom = 'ATOM      1  N   MET A   1      27.340  24.430   2.614  1.00  9.67           N\n';
  const files = [
    [nifti, 'blob', /a NIfTI volume, which is not a mesh. Show it with <scene-volume>/],
    [atom.repeat(3), 'blob', /a PDB molecule/],
    ['NRRD0004\ntype: short\nsizes: 30 30 30\n', 'blob', /an NRRD volume/],
    ['water\n\n\n  3  2  0  0  0  0  0  0  0  0999 V2000\n 0.0 0.0 0.0 O\n', 'blob', /a MOL or SDF molecule/],
    ['$MeshFormat\n2.2 0 8\n', 'blob', /a Gmsh mesh/],
    ['water\n3\n1SOL OW 1 0.126 1.624 1.679\n', 'water.gro?v=2', /a GROMACS file/],
    [floats, 'robot.ksplat', /Gaussian splats/],
    [floats, 'blob', /not a 3D model/],
  ];
  for (const [bytes, name, message] of files) await assert.rejects(parse(bytes, { name }), message);
});
