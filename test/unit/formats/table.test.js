import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, parseMesh } from '../../../src/core/index.js';
import { assertClose, read } from './helpers.js';
import { Gltf } from './writers.js';

const parse = (text, options) => parseMesh(Buffer.from(text), { name: 'table', ...options });
const valuesOf = (mesh) => Object.fromEntries(Object.entries(mesh.values).map(([name, list]) => [name, [...list]]));
const pointsOf = (mesh) => [...mesh.positions].map((value, i) => value + mesh.origin[i % 3]);

const ROWS = [
  [1.5, -2.25, 1300.5, 7],
  [0.125, 5, -6, 8.5],
  [7, 8.75, 9, -1],
];
const POINTS = ROWS.flatMap((row) => row.slice(0, 3));
const HEAD = ['x', 'y', 'z', 'heat'];
const written = (rows, separator = ',', cell = String) =>
  `${rows.map((row) => row.map(cell).join(separator)).join('\n')}\n`;
const CLEAN = written([HEAD, ...ROWS]);
const withCommas = (cell) => String(cell).replace('.', ',');
const beside = (name, cells) => written([[name, ...HEAD], ...ROWS.map((row, i) => [cells[i], ...row])]);

const sameAsClean = {
  ...Object.fromEntries(
    ['\t', ';', '|', ' ', ', ', ' \t  '].map((by) => [`"${by}" between cells`, written([HEAD, ...ROWS], by)]),
  ),
  ...Object.fromEntries(
    ['\t', ';', ' '].map((by) => [`decimal commas and "${by}"`, written([HEAD, ...ROWS], by, withCommas)]),
  ),
  'quoted decimal commas': written([HEAD, ...ROWS], ',', (cell) => `"${withCommas(cell)}"`),
  'quotes after spaces': written([HEAD, ...ROWS], ', ', (cell) => `"${cell}"`),
  'marks for thousands': CLEAN.replace('1300.5', '"1,300.5"'),
  'points for thousands': written([HEAD, ...ROWS], ';', withCommas).replace('1300,5', '1.300,5'),
  'other ways to write numbers': CLEAN.replace('-2.25', '−2.25').replace('0.125', '+.125').replace('8.75', '0.875D+01'),
  'a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'UTF-16': Buffer.from(`\ufeff${written([HEAD, ...ROWS], '\t')}`, 'utf16le'),
  'CR alone, and none at the end': CLEAN.trim().replaceAll('\n', '\r'),
  'a stated separator': `sep=;\n${written([HEAD, ...ROWS], ';')}`,
  titles: `Survey of 3, 4 and 5 May,,,\nBy,A. N. Other,at,home\n\n${CLEAN}`,
  comments: `# A 5" probe, "set at 1, 2, 3\n${CLEAN.replace('\n7,', '\n// moved\n7,')}# end`,
  'a header in a comment': `# from the lab\n# ${written([HEAD, ...ROWS], ' ')}`,
  'a row of units': CLEAN.replace('\n', '\nm,cm,mm,K\n'),
  'units in the names': CLEAN.replace('x,y,z', 'X (m), Y [m] ,Z (m)'),
  'empty rows and columns': `\n,,,,\n${CLEAN.replaceAll('\n', ',\n\n,,,,\n').replace(/^(?=.)/gm, ',')}`,
  'a text column': beside('place', ['"Hall, east"', '"two\nlines"', 'v 1 2 3']),
  'rows that start as those of OBJ and STL do': beside('kind', ['f', 'solid', 'f']).replaceAll(',', '\t'),
  'columns in another order': written([HEAD, ...ROWS].map((row) => row.toReversed())),
  'a repeated header': CLEAN.replace('\n7,', '\nx,y,z,heat\n7,'),
  'other names': CLEAN.replace('x,y,z', 'lon,lat,depth'),
  'row names with no name of their own': beside('', ['"a"', '"b"', '"c"']).slice(1),
};
for (const [name, text] of Object.entries(sameAsClean)) {
  test(`a table with ${name} is the same cloud`, async () => {
    const mesh = await parse(text);
    assert.deepEqual(
      [mesh.mode, pointsOf(mesh), valuesOf(mesh), mesh.warnings],
      ['points', POINTS, { heat: [7, 8.5, -1] }, []],
    );
  });
}

test('an index is no coordinate, and with no header a warning says that it was taken for one', async () => {
  const indexed = (name) => beside(name, [0, 1, 2]).replace('x,y,z', 'a,b,c');
  for (const name of ['', 'ID', '#']) assert.deepEqual(pointsOf(await parse(indexed(name))), POINTS, name);
  const bare = await parse(indexed('').replace(/.*\n/, ''));
  assert.deepEqual([pointsOf(bare), Object.keys(bare.values)], [POINTS, ['column1', 'column5']]);
  assert.match(bare.warnings.join(), /column 1 seems to number the points, so the columns 2, 3 and 4 are taken/);
  assert.deepEqual(pointsOf(await parse(indexed('').replace(/.*/, ',0,1,2,3'))), POINTS);
});

test('columns takes names in any case, numbers, and names with spaces', async () => {
  const text = CLEAN.replace('heat', 'Core heat');
  for (const columns of ['4 Z 1', 'core heat, z, x', '"Core heat" z x', ['Core heat', 3, 'x']]) {
    const mesh = await parse(text, { columns });
    assert.deepEqual([pointsOf(mesh).slice(0, 3), valuesOf(mesh)], [[7, 1300.5, 1.5], { y: [-2.25, 5, 8.75] }]);
  }
});

test('colours and normals are known by their names or, from a scanner, by their numbers', async () => {
  const scanned = (rest, head = '') => parse(`${head}0.5 0 0 ${rest[0]}\n2 1.5 0 ${rest[1]}\n`);
  const colored = [
    await scanned(['255 0 51', '0 102 0']),
    await scanned(['1 0 0.2', '0 0.4 0']),
    await scanned(['-1200 255 0 51', '30 0 102 0'], '2\n'),
    await scanned(['255 0 51 255', '0 102 0 255']),
    await scanned(['51 0 255', '0 102 0'], '//X Y Z B G R\n'),
    await scanned(['0.6 0 0.8 255 0 51', '0 1 0 0 102 0']),
  ];
  for (const mesh of colored) assert.deepEqual([...mesh.colors], [255, 0, 51, 0, 102, 0]);
  assertClose(colored.at(-1).normals, [0.6, 0, 0.8, 0, 1, 0]);
  const plain = await scanned(['-3 0.5 700', '4 1 2']);
  assert.deepEqual([plain.colors.length, Object.keys(plain.values)], [0, ['column4', 'column5', 'column6']]);
});

test('an empty value is NaN, and a row with no place is left out with a warning', async () => {
  const mesh = await parse('x,y,z,t\n1,2,3,\n4,,6,1\n7,8,9,NA\n1,1,1,5\n2,2,2\n3,3,3,hot\n4,4,4,6\nEnd of data\n');
  assert.deepEqual(valuesOf(mesh), { t: [NaN, NaN, 5, NaN, NaN, 6] });
  assert.match(
    mesh.warnings.join('\n'),
    /line 9: left out 1 row without the table's numbers.*\n.*line 3: left out 1 row without three coordinates.*\n.*line 7: text among numbers/,
  );
});

test('far coordinates keep their detail, and a long table its rows and line numbers', async () => {
  const rows = Array.from({ length: 30_000 }, (_, i) => `${5_400_000 + i / 1000},"é ${i}",${i % 7},2\r\n`).join('');
  const mesh = await parse(`x,name,y,z\r\n${rows}`);
  assert.equal(mesh.vertexCount, 30_000);
  assert.ok(pointsOf(mesh).every((value, i) => i % 3 || Math.abs(value - 5_400_000 - i / 3000) < 1e-5));
  await assert.rejects(parse(`x,name,y,z\r\n${rows}1,a,b,3`), /line 30002: "b" in the column "y" is not a number/);
});

const refusals = [
  [CLEAN, { columns: 'x y depth' }, /no column "depth"\. Its columns are "x", "y", "z", "heat"/],
  [written(ROWS), { columns: '1 2 5' }, /no column "5"\. It has no header, so its columns go by number, from 1 to 4/],
  [CLEAN, { columns: 'x y' }, /must name three/],
  [beside('place', [...'abc']), { columns: 'place y z' }, /"place" holds text/],
  ['x,y\n1,2\n3,4\n', {}, /2 columns of numbers, and points need three/],
  ['x,y,z\n', { name: 'a.csv' }, /no rows of numbers/],
  [
    'x,y,z\n1,5,2,5,3,5\n',
    {},
    /line 2: the row has 6 cells, and the header names 3 columns\. Numbers with decimal commas/,
  ],
  ['1,2,3\n4,5,6\n7,8,5,9\n', {}, /line 3: the row has 4 cells/],
  ['1 2 3 4\n9 5 6 7\n7 8 5\n', {}, /line 3: the row has 3 cells/],
  ['x,y,z\n1,2,oops\n4,5,6\n7,8,9\n', {}, /line 2: "oops" in the column "z"/],
  ['x\ty\tz\n1,234\t2\t3\n', {}, /line 2: "1,234" may be 1.234 or 1234/],
  [`${CLEAN}1,2,3,"4\n5,6,7,8\n`, {}, /line 5: a quotation mark opens a cell/],
  [`${'1,'.repeat(1000)}1\n`, {}, /limit of 1,000 columns/],
];
for (const [text, options, message] of refusals) {
  test(`a table is refused: ${message.source.replaceAll('\\', '')}`, () =>
    assert.rejects(parse(text, options), message));
}

test('an OBJ file is not taken for a table, whatever its name, nor a molecule for an OBJ file', async () => {
  const obj = await parse('# 1, 2, 3\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', { name: 'a.csv' });
  assert.equal(obj.mode, 'triangles');
  const molecule = await parse('3\nfluoride\nS 0 0 0\nF 1.5 0 0\nF 0 1.5 0\n', { name: 'a.obj' });
  assert.deepEqual(pointsOf(molecule), [0, 0, 0, 1.5, 0, 0, 0, 1.5, 0]);
});

test('a PLY file’s other properties are values, which stay with their vertices through creases', async () => {
  const properties = ['x', 'y', 'z', 'Heat'].map((name) => `property float ${name}`).join('\n');
  const ply = `ply\nformat ascii 1.0\nelement vertex 4\n${properties}\nelement face 2\nproperty list uchar int vertex_indices\nend_header
0 0 0 0\n1 0 0 1\n0 1 0 2\n0 0 1 nan\n3 0 1 2\n3 1 0 3\n`;
  const { positions, values } = await parse(ply, { creaseAngle: 10 });
  assert.equal(positions.length, 18);
  assert.deepEqual(
    [...values.Heat],
    Array.from(values.Heat, (_, i) => (positions[i * 3 + 2] ? NaN : positions[i * 3] + 2 * positions[i * 3 + 1])),
  );
});

test('a glTF attribute that starts with _ is a value, and NaN in a mesh that lacks it', async () => {
  const gltf = new Gltf({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
  gltf.json.meshes.push(structuredClone(gltf.json.meshes[0]));
  gltf.json.scenes[0].nodes.push(gltf.json.nodes.push({ mesh: 1 }) - 1);
  gltf.primitive.attributes._HEAT = gltf.accessor('SCALAR', Uint16Array.of(3, 4, 500));
  assert.deepEqual([...(await read(gltf.glb()))['value:_HEAT']], [3, 4, 500, NaN, NaN, NaN]);
});

test('Mesh.from keeps values as they are, checks their length, and pads them for new vertices', () => {
  const heat = Float32Array.of(1, 2);
  const mesh = Mesh.from({ positions: [0, 0, 0, 1, 1, 1], values: { heat }, mode: 'points' });
  assert.equal(mesh.values.heat, heat);
  mesh.addVertex([2, 2, 2]);
  assert.deepEqual([...mesh.data.streams['value:heat']], [1, 2, NaN]);
  assert.throws(() => Mesh.from({ positions: [0, 0, 0], values: { heat } }), /heat has 2 numbers, not 1 for each of 1/);
});
