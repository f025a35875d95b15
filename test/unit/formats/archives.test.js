import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Zip, ZipDeflate, zipSync } from 'fflate';
import { ModelError } from '../../../src/core/formats/model-file.js';
import { readModel } from '../../../src/core/formats/read-model.js';
import { partsOf } from '../../../src/core/geometry/model-parts.js';
import { assertClose, atCorners, bytesOf, read } from './helpers.js';

const zip = (files, options) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])), options);

/** As a writer that streams makes it: the sizes follow the data. */
function streamedZip(files, level = 6) {
  const pieces = [];
  const archive = new Zip((_, piece) => pieces.push(piece));
  for (const [name, content] of Object.entries(files)) {
    const entry = new ZipDeflate(name, { level });
    archive.add(entry);
    entry.push(bytesOf(content), true);
  }
  archive.end();
  return Buffer.concat(pieces);
}

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';
const model = (resources, build = '<item objectid="1"/>', more = '') =>
  `<?xml version="1.0"?><model xmlns="${SCHEMAS}/core/2015/02" xmlns:m="${SCHEMAS}/material/2015/02" xmlns:p="${SCHEMAS}/production/2015/06" ${more}><resources>${resources}</resources><build>${build}</build></model>`;
const CORNERS = ['0 0 0', '6 0 0', '0 6 0', '0 0 6']
  .map((point) => point.replace(/(.) (.) (.)/, '<vertex x="$1" y="$2" z="$3"/>'))
  .join('');
const FACES = ['0 2 1', '0 1 3', '0 3 2', '1 2 3'];
const tetrahedron = (attributes = 'id="1"', properties = []) =>
  `<object ${attributes}><mesh><vertices>${CORNERS}</vertices><triangles>${FACES.map((face, i) => face.replace(/(.) (.) (.)/, `<triangle v1="$1" v2="$2" v3="$3"${properties[i] ? ` ${properties[i]}` : ''}/>`)).join('')}</triangles></mesh></object>`;
const group = (id, ...components) =>
  `<object id="${id}"><components>${components.map((each) => `<component ${each}/>`).join('')}</components></object>`;
const RELATIONSHIPS = `<Relationships><Relationship Target="/3D/main%20part.model" Type="${SCHEMAS}/2013/01/3dmodel"/></Relationships>`;
const filesOf = (xml, more) => ({ '_rels/.rels': RELATIONSHIPS, '3D/main part.model': xml, ...more });
const threeMf = (xml, more) => zip(filesOf(xml, more));

const fixture = (path) => readFileSync(`test/fixtures/failing-cases/${path}`);
const PRUSA = 'Metadata/Slic3r_PE_model.config';
const metadata = (key, value) => `<metadata key="${key}" value="${value}"/>`;
const pathsOf = (model) => partsOf(model).map(({ path, triangles }) => `${path} ${triangles}`);

describe('3MF', () => {
  test('a slicer’s project, whose mesh is in another part', async () => {
    const { measured } = await read(readFileSync('test/fixtures/failing-cases/3mf/slicer-project.3mf'));
    assertClose([...measured.min, ...measured.max, measured.volume], [121, 120, 0, 127, 126, 6, 36]);
  });

  test('is the same however its XML is spelt or packed', async () => {
    const plain = model(tetrahedron());
    const spellings = [
      `\ufeff${plain.replaceAll('><', '>\r\n\t<').replaceAll('"', "'")}`,
      plain.replace(/x="(.)" y="(.)" z="(.)"\/>/g, 'z = "$3.0e0"  x="+$1" y="$2"></vertex>'),
      plain.replace(
        '<vertices>',
        '<vertices><!-- <vertex x="9" y="9" z="9"/> --><s:vertex xmlns:s="other" x="1" y="1"/>',
      ),
      plain.replace(
        '<resources>',
        `<metadata name="a>b"><![CDATA[<object>]]>${'é'.repeat(40_000)}</metadata><resources>`,
      ),
    ];
    const expected = (await read(threeMf(plain))).positions;
    const archives = [...spellings.map((xml) => zip(filesOf(xml), { level: 0 })), streamedZip(filesOf(plain))];
    for (const archive of archives) assert.deepEqual((await read(archive)).positions, expected);
  });

  test('places items and components, in the root’s unit, and leaves modifiers out', async () => {
    const turned = 'objectid="1" transform="0 1 0 -1 0 0 0 0 1 10 0 0"';
    const inCentimetres = 'objectid="1" p:path="/3D/cm.model" transform="-1 0 0 0 1 0 0 0 1 0 0 0"';
    const resources =
      tetrahedron('id="1" name="R&amp;D"') + tetrahedron('id="2" type="other"') + group(3, turned, 'objectid="2"');
    const bytes = threeMf(
      model(resources, `<item objectid="3" transform="1 0 0 0 1 0 0 0 1 0 0 100"/><item ${inCentimetres}/>`),
      {
        '3D/cm.model': model(tetrahedron('id="1" name="large"'), '', 'unit="centimeter"'),
      },
    );
    const parts = partsOf(await readModel(bytes)).map(({ name, min, max }) => [
      name,
      ...[...min, ...max].map((value) => value + 0),
    ]);
    assert.deepEqual(parts, [
      ['R&D', 4, 0, 100, 10, 6, 106],
      ['large', -60, 0, 0, 0, 60, 60],
    ]);
    assertClose((await read(bytes)).measured.volume, 36 + 36_000, 1e-3);
  });

  test('has base materials, colours by corner, and textures', async () => {
    const resources = `<basematerials id="5"><base name="PLA" displaycolor="#FF000080"/></basematerials>
      <m:colorgroup id="6"><m:color color="#00FF00"/><m:color color="#0000FF"/></m:colorgroup>
      <m:texture2d id="7" path="/3D/Textures/a.png" tilestyleu="mirror" filter="nearest"/>
      <m:texture2dgroup id="8" texid="7"><m:tex2coord u="0.25" v="1"/></m:texture2dgroup>
      ${tetrahedron('id="1" pid="5" pindex="0"', ['', 'pid="6" p1="0" p2="1" p3="0"', 'pid="6" p1="1" p2="0"', 'pid="8" p1="0"'])}`;
    const data = await read(threeMf(model(resources), { '3D/Textures/a.png': 'image' }));
    const [base, colored, textured] = data.parts.map(({ material }) => material);
    assert.deepEqual(
      [base.name, base.color, base.opacity, colored],
      ['PLA', [1, 0, 0], 128 / 255, { srgbVertexColors: true }],
    );
    assert.deepEqual(
      atCorners(data, 'colors')
        .slice(3, 9)
        .map((color) => color.indexOf(1)),
      [1, 2, 1, 2, 2, 2],
    );
    const { image, wrap, magFilter } = textured.maps.color;
    assert.deepEqual(
      [`${Buffer.from(image.bytes)}`, wrap, magFilter, atCorners(data, 'texCoords')[9]],
      ['image', ['mirror', 'repeat'], 'nearest', [0.25, 1]],
    );
  });

  test('mixes composites and layers in linear light', async () => {
    const bases = '<basematerials id="5"><base displaycolor="#FF0000"/><base displaycolor="#0000FF"/></basematerials>';
    const mixes = [
      '<m:compositematerials id="6" matid="5" matindices="0 1"><m:composite values="1 1"/></m:compositematerials>',
      '<m:colorgroup id="7"><m:color color="#0000FF80"/></m:colorgroup><m:multiproperties id="6" pids="5 7"><m:multi pindices="0"/></m:multiproperties>',
    ];
    for (const mix of mixes) {
      const { parts } = await read(threeMf(model(bases + mix + tetrahedron('id="1" pid="6" pindex="0"'))));
      assertClose(parts[0].material.color, [0.735, 0, 0.735], 0.003);
    }
  });

  test('leaves out a slicer’s modifier, with a warning', async () => {
    const { measured, warnings } = await read(fixture('3mf/prusa-modifier.3mf'));
    assertClose([measured.triangles, measured.volume, measured.max[0] - measured.min[0]], [12, 1000, 10]);
    assert.deepEqual(warnings, ['model: 1 modifier or other helper volume is left out.']);
  });

  test('takes its names from a slicer’s settings', async () => {
    assert.deepEqual(pathsOf(await readModel(fixture('3mf/names-in-settings.3mf'))), ['Tray 12', 'Lid 12']);
  });

  test('has a part for each solid volume, in either family of slicers', async () => {
    const types = [
      ['NegativeVolume', 'negative_part'],
      ['ModelPart', 'normal_part'],
      ['SupportBlocker', 'support_blocker'],
      ['ModelPart', 'normal_part'],
    ];
    const settings = (pieces) =>
      `<config><object id="9">${metadata('name', 'Box')}${pieces.join('')}</object><plate>${metadata('name', 'Plate')}</plate></config>`;
    const runs = types.map(
      ([type], i) =>
        `<volume firstid="${i}" lastid="${i}">${metadata('name', `v${i}`)}${metadata('volume_type', type)}</volume>`,
    );
    const components = types.map(([, type], i) => `<part id="1" subtype="${type}">${metadata('name', `v${i}`)}</part>`);
    const build = '<item objectid="9"/>';
    const files = [
      [1, model(tetrahedron('id="9"'), build), { [PRUSA]: settings(runs) }],
      [
        4,
        model(tetrahedron() + group(9, ...Array(4).fill('objectid="1"')), build),
        { 'Metadata/model_settings.config': settings(components) },
      ],
    ];
    for (const [triangles, xml, more] of files) {
      const parsed = await readModel(threeMf(xml, more));
      assert.deepEqual(pathsOf(parsed), [`Box/v1 ${triangles}`, `Box/v3 ${triangles}`]);
      assert.deepEqual(parsed.warnings, ['The model file: 1 modifier or other helper volume is left out.']);
    }
    const overlapping = threeMf(files[0][1], { [PRUSA]: settings([runs[0], runs[0]]) });
    await assert.rejects(read(overlapping), /slicer settings do not fit the triangles of object 9/);
  });

  describe('with negative volumes', () => {
    const QUADS = ['0231', '4576', '0154', '2673', '0462', '1375'];
    /** An object of boxes, each given by two corners. `paint` gives a triangle's attributes. */
    function boxes(attributes, list, paint = () => '') {
      const vertices = list.flatMap((ends) =>
        [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
          const [x, y, z] = [0, 1, 2].map((axis) => ends[(corner >> axis) & 1][axis]);
          return `<vertex x="${x}" y="${y}" z="${z}"/>`;
        }),
      );
      const triangles = list
        .flatMap((_, box) => QUADS.map((quad) => [...quad].map((corner) => box * 8 + Number(corner))))
        .flatMap(([a, b, c, d]) => [
          [a, b, c],
          [a, c, d],
        ])
        .map(([a, b, c], index) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${paint(index)}/>`);
      return `<object ${attributes}><mesh><vertices>${vertices.join('')}</vertices><triangles>${triangles.join('')}</triangles></mesh></object>`;
    }
    const CUBE = [
      [0, 0, 0],
      [10, 10, 10],
    ];
    const SHAFT = [
      [4, 4, -1],
      [6, 7, 11],
    ];
    const prusa = (types, resources, build) => {
      const runs = types.map(
        (type, i) => `<volume firstid="${i * 12}" lastid="${i * 12 + 11}">${metadata('volume_type', type)}</volume>`,
      );
      return threeMf(model(resources, build), { [PRUSA]: `<config><object id="1">${runs.join('')}</object></config>` });
    };

    test('has holes in the solids that are listed before them', async () => {
      const plug = [
        [4.5, 4.5, 0],
        [5.5, 5.5, 2],
      ];
      const { measured, warnings } = await read(
        prusa(['ModelPart', 'NegativeVolume', 'ModelPart'], boxes('id="1"', [CUBE, SHAFT, plug])),
      );
      assertClose([measured.volume, ...measured.min, ...measured.max], [1000 - 60 + 2, 0, 0, 0, 10, 10, 10]);
      assert.deepEqual([measured.watertight, warnings], [true, []]);
    });

    test('has them where its components are placed, once for all copies', async () => {
      const resources =
        boxes('id="1"', [
          [
            [0, 0, 0],
            [1, 1, 1],
          ],
        ]) +
        group(
          9,
          'objectid="1" transform="10 0 0 0 10 0 0 0 10 0 0 0"',
          'objectid="1" transform="-2 0 0 0 3 0 0 0 20 6 4 5"',
        );
      const build = '<item objectid="9"/><item objectid="9" transform="0 1 0 -1 0 0 0 0 1 50 0 0"/>';
      const settings =
        '<config><object id="9"><part id="1" subtype="normal_part"/><part id="1" subtype="negative_part"/></object></config>';
      const file = threeMf(model(resources, build), { 'Metadata/model_settings.config': settings });
      assertClose([(await read(file)).measured.volume], [2 * (1000 - 30)]);
      assert.equal((await readModel(file)).meshes.length, 1);
    });

    test('keeps the materials and the colours of what is left', async () => {
      const groups =
        '<basematerials id="5"><base name="Red" displaycolor="#FF0000"/></basematerials><m:colorgroup id="6"><m:color color="#00FF00"/></m:colorgroup>';
      // The second and third triangle are the top.
      const paint = (index) => (index >> 1 === 1 ? 'pid="6" p1="0"' : '');
      const file = prusa(
        ['ModelPart', 'NegativeVolume'],
        groups + boxes('id="1" pid="5" pindex="0"', [CUBE, SHAFT], paint),
      );
      const [{ parts, indices, streams, origin }] = (await readModel(file)).meshes;
      const top = parts.find(({ material }) => material.name !== 'Red');
      assert.deepEqual([parts.length, top.count], [2, 8 * 3]);
      for (const vertex of indices.subarray(top.start, top.start + top.count))
        assertClose(
          [streams.positions[vertex * 3 + 2] + origin[2], ...streams.colors.subarray(vertex * 3, vertex * 3 + 3)],
          [10, 0, 1, 0],
        );
      assertClose([(await read(file)).measured.volume], [940]);
    });

    test('shows a solid that is not closed as it is, and says so', async () => {
      const open = boxes('id="1"', [CUBE, SHAFT]).replace('v1="0" v2="2" v3="3"', 'v1="0" v2="2" v3="7"');
      const { measured, warnings } = await read(prusa(['ModelPart', 'NegativeVolume'], open));
      assert.equal(measured.triangles, 12);
      assert.match(warnings.join(), /1 part lacks the holes .* is not closed/);
    });
  });

  test('shows a material of alpha 0, and one that is given to the object above', async () => {
    const bases = '<basematerials id="5"><base name="Steel" displaycolor="#FF000000"/></basematerials>';
    const above = tetrahedron('id="2"') + group(1, 'objectid="2"').replace('id="1"', 'id="1" pid="5" pindex="0"');
    for (const objects of [tetrahedron('id="1" pid="5" pindex="0"'), above]) {
      const { parts } = await read(threeMf(model(bases + objects)));
      assert.deepEqual(parts[0].material, { name: 'Steel', color: [1, 0, 0], vertexColors: false });
    }
  });

  test('keeps the colours under a texture, and says when it drops a layer', async () => {
    const layeredAs = async (layers, indices = ['0 0', '0 0']) => {
      const resources = `<m:colorgroup id="6"><m:color color="#00FF00"/><m:color color="#0000FF"/></m:colorgroup>
        <m:texture2d id="7" path="/a.png" tilestyleu="none"/>
        <m:texture2dgroup id="8" texid="7"><m:tex2coord u="0" v="0"/></m:texture2dgroup>
        <m:multiproperties id="9" ${layers}>${indices.map((each) => `<m:multi pindices="${each}"/>`).join('')}</m:multiproperties>
        ${tetrahedron('id="1"', Array(4).fill('pid="9" p1="0" p2="1" p3="0"'))}`;
      const { parts, warnings, colors } = await read(threeMf(model(resources), { 'a.png': 'image' }));
      const { color, decal } = parts[0].material;
      return [color?.map(Math.round) ?? (colors && 'by vertex'), decal?.clip, warnings.length];
    };
    assert.deepEqual(await layeredAs('pids="6 8"'), [[0, 1, 0], [true, false], 0]);
    assert.deepEqual(await layeredAs('pids="6 8"', ['0 0', '1 0']), ['by vertex', [true, false], 0]);
    assert.deepEqual(await layeredAs('pids="6 8" blendmethods="multiply"'), [[0, 1, 0], undefined, 0]);
    assert.deepEqual(await layeredAs('pids="8 6" blendmethods="multiply"'), [[0, 1, 0], undefined, 0]);
    assert.deepEqual(await layeredAs('pids="6 8 8"'), [[0, 1, 0], [true, false], 1]);
  });

  test('unpacks no part that its build does not lead to', async () => {
    assert.equal((await read(threeMf(model(tetrahedron()), { '3D/unused.model': '<cut' }))).measured.triangles, 4);
  });

  test('with any one bit flipped is refused, or gives the same model', async () => {
    await assert.rejects(read(fixture('archives/flipped-bit.3mf')), /damaged or truncated, at "3D\/3dmodel.model"/);
    const whole = fixture('3mf/prusa-modifier.3mf');
    const { positions } = await read(whole);
    for (let bit = 0; bit < whole.length * 8; bit += Number(process.env.STEP ?? 37)) {
      const bytes = Uint8Array.from(whole);
      bytes[bit >> 3] ^= 1 << (bit & 7);
      await read(bytes).then(
        (data) => assert.deepEqual(data.positions, positions, `bit ${bit}`),
        (error) => assert.ok(error instanceof ModelError, error.stack),
      );
    }
  });

  const multi = (pids) =>
    `<m:colorgroup id="6"><m:color color="#00FF00"/></m:colorgroup><m:multiproperties id="9" pids="${pids}"><m:multi/></m:multiproperties>`;
  const doubling = Array.from({ length: 40 }, (_, i) => group(i + 2, ...Array(2).fill(`objectid="${i + 1}"`))).join('');
  const refusals = {
    'a cycle': [model(group(1, 'objectid="2"') + group(2, 'objectid="1"')), /cycle: objects 1 → 2 → 1/],
    'a missing part': [
      model('', '<item objectid="1" p:path="/../../3D/x.model"/>'),
      /part "\/..\/..\/3D\/x.model" is missing/,
    ],
    'a missing object': [model(''), /lacks the object 1/],
    'a missing property': [model(tetrahedron('id="1"', ['pid="4" p1="0"'])), /property 0 of the group 4/],
    'a wrong index': [model(tetrahedron().replace('v3="3"', 'v3="4"')), /object 1: the vertex index 4 is out of range/],
    'a decimal comma': [model(tetrahedron().replace('x="6"', 'x="6,5"')), /"6,5" is not a number/],
    'cut XML': [model(tetrahedron()).slice(0, -30), /XML is damaged or truncated/],
    'tags that do not match': [model(tetrahedron().replace('</vertices>', '</triangles>')), /XML is damaged/],
    'endless nesting': [model('<a>'.repeat(2000)), /nests deeper than the limit/],
    'thousands of layers': [model(multi('6 '.repeat(5000))), /limit of 32 layers/],
    'a layer that holds itself': [model(multi('6 9')), /multi-property as a layer/],
    'a million unused objects': [model('<object/>'.repeat(1e6) + tetrahedron()), /limit of 1,000,000 objects/],
    'a DOCTYPE': ['<!DOCTYPE model [<!ENTITY a "b">]><model/>', /DOCTYPE/],
    'a lattice': [
      model('', '', `xmlns:b="${SCHEMAS}/beamlattice/2017/02" requiredextensions="b"`),
      /requires the extension "beamlattice/,
    ],
    'a trillion copies': [model(tetrahedron() + doubling, '<item objectid="41"/>'), /limit of 50 million/],
  };
  for (const [name, [xml, message]] of Object.entries(refusals)) {
    test(`refuses ${name} by name`, () => assert.rejects(read(threeMf(xml)), message));
  }

  test('gives a model or a refusal of ours, however it is damaged', () => {
    const xml = model(tetrahedron('id="2"') + group(1, 'objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 0"'));
    const damage = (bytes, [at, byte]) => Uint8Array.from(bytes).fill(byte, at % bytes.length, (at % bytes.length) + 1);
    const check = async (change, inside) => {
      const bytes = inside ? threeMf(damage(bytesOf(xml), change)) : damage(threeMf(xml), change);
      await read(bytes).catch((error) => assert.ok(error instanceof ModelError, error.stack));
    };
    return fc.assert(fc.asyncProperty(fc.tuple(fc.nat(), fc.nat(255)), fc.boolean(), check), { seed: 3, numRuns: 150 });
  });
});

describe('an archive', () => {
  const OBJ = 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';
  const mtl = (map) => `newmtl m\nKd 1 0 0\nmap_Kd ${map}\n`;

  test('gives its model with its side files, wherever a site has put them', async () => {
    const files = {
      '__MACOSX/._a.obj': 'x',
      'source/a.obj': OBJ,
      'source/A.MTL': mtl('C:\\maps\\oak.png'),
      'textures/Oak.png': 'image',
    };
    for (const bytes of [zip(files), zip({ 'inner.zip': zip(files), 'readme.txt': 'x' })]) {
      const { parts, warnings, asked } = await read(bytes);
      assert.deepEqual(
        [parts[0].material.color, `${Buffer.from(parts[0].material.maps.color.image.bytes)}`, warnings, asked],
        [[1, 0, 0], 'image', [], []],
      );
    }
  });

  test('gives a glTF file its buffer', async () => {
    const json = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: 'a.bin', byteLength: 36 }],
    };
    const positions = new Uint8Array(Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0).buffer);
    assert.equal((await read(zip({ 'x/a.gltf': JSON.stringify(json), 'x/a.bin': positions }))).measured.area, 2);
  });

  test('lets no path out, and says when it holds several models', async () => {
    for (const path of ['../../secret.png', 'https://example.com/secret.png']) {
      const { warnings, asked } = await read(zip({ 'a.obj': OBJ, 'a.mtl': mtl(path), 'x/b.stl': 'x' }), {
        files: { [path]: 'secret' },
      });
      assert.deepEqual([asked, warnings.length], [[], 2]);
      assert.match(warnings.join(), /holds 2 models.*"a.obj" is open.*secret.png" is left out/);
    }
  });

  test('under gzip has its side files beside it', async () => {
    const { parts } = await read(gzipSync(OBJ), { name: 'a.obj.gz', files: { 'a.mtl': 'newmtl m\nKd 0 1 0\n' } });
    assert.deepEqual(parts[0].material.color, [0, 1, 0]);
  });

  test('is read by its directory, whatever its data looks like', async () => {
    // An archive that is stored in a streamed one puts headers of every kind in the middle of an entry.
    const inner = Buffer.from(zip({ 'a.obj': OBJ, 'b.txt': 'PK\x01\x02\x14\0\x14\0\x01\0 PK\x07\x08' }, { level: 0 }));
    assert.equal((await read(streamedZip({ 'inner.zip': inner }, 0))).measured.area, 0.5);
    assert.equal((await read(fixture('archives/part-in-jar.zip'))).measured.triangles, 3000);
  });

  test('finds a name in UTF-8 that is not marked as such', async () => {
    const { parts, warnings } = await read(fixture('archives/names-infozip.zip'));
    assert.deepEqual([parts[0].material.color, warnings], [[1, 0, 0], []]);
  });

  test('may hold a table', async () => {
    assert.equal((await read(zip({ 'scan.csv': 'x,y,z\n1,2,3\n4,5,6\n' }))).measured.points, 2);
  });

  function withDirectory(edit, content = OBJ) {
    const bytes = Buffer.from(zip({ 'a.obj': content }));
    edit(bytes.subarray(bytes.lastIndexOf('PK\x01\x02')));
    return bytes;
  }
  const refusals = {
    'is encrypted': [withDirectory((entry) => (entry[8] |= 1)), /encrypted/],
    // Three megabytes that do not shrink could really stand for two gigabytes.
    'would unpack past the limit': [
      withDirectory((entry) => entry.writeUInt32LE(2 ** 31, 24), randomBytes(3e6)),
      /limit of 1 GiB/,
    ],
    'holds more than it says': [
      withDirectory((entry) => entry.writeUInt32LE(9, 24)),
      /damaged or truncated, at "a.obj"/,
    ],
    'is cut short': [zip({ 'a.obj': OBJ }).subarray(0, 60), /damaged or truncated/],
    'holds no model': [zip({ 'a.fbx': 'x' }), /no model.*"a.fbx"/],
    'has a wrong CRC': [withDirectory((entry) => (entry[16] ^= 1)), /damaged or truncated, at "a.obj"/],
    'is a gzip with a flipped bit': [
      gzipSync(OBJ, { level: 0 }).map((byte, at) => (at === 20 ? byte ^ 1 : byte)),
      /gzip, but damaged/,
    ],
    'is a cut gzip': [gzipSync(OBJ).subarray(0, 40), /gzip, but damaged or truncated/],
    'is packed again and again': [gzipSync(gzipSync(gzipSync(gzipSync(OBJ)))), /packed more than 3 times/],
  };
  for (const [name, [bytes, message]] of Object.entries(refusals)) {
    test(`that ${name} is refused by name`, () => assert.rejects(read(bytes), message));
  }
});
