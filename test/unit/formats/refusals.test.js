import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { readMesh } from '../../../src/core/formats/read-model.js';
import { assertClose, read } from './helpers.js';
import { BOX, TRIANGLE } from './shapes.js';
import { binaryPly, binaryStl, Gltf, obj, textPly, textStl } from './writers.js';

const changed = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
const utf16 = (bytes, mark = '') => Buffer.from(mark + bytes, 'utf16le');
const outOfRange = {
  ...BOX,
  triangles: [
    [0, 1, 2],
    [0, 1, 8],
  ],
};

const refusals = {
  'only blanks': [' \r\n\n', /empty/],
  'only comments': ['# nothing\no box\n', /empty/],
  'HTML after a comment': ['\n<!-- x -->\n<html lang="en">', /HTML/],
  prose: ['Not Found\n', /not a 3D model/],
  'other JSON': ['{"error": 404}', /not a 3D model/],
  'truncated gzip': [gzipSync(obj(BOX)).subarray(0, 40), /gzip/],
  ZIP: ['PK\x03\x04rest', /ZIP/],
  FBX: ['Kaydara FBX Binary  \0', /FBX/],
  OFF: ['OFF\n3 1 0\n', /OFF/],
  COLLADA: ['<?xml version="1.0"?>\n<COLLADA>', /COLLADA/],
  'UTF-16 with no mark': [utf16(textStl(BOX)), /save it as UTF-8/],
  'big-endian UTF-16 with no mark': [utf16(textPly(BOX)).swap16(), /save it as UTF-8/],
  'UTF-32': [Buffer.from(Uint32Array.of(0xfeff, ...obj(BOX)).buffer), /UTF-32/],
  'OBJ cut after a slash': [`${obj(TRIANGLE)}vt 0 0\nf 1/1 2/1 3/`, /line 6: .*truncated/],
  'OBJ with a word for a number': ['v 0 0 0\rv 1 x 0\r', /line 2: "x" stands where a number/],
  'OBJ with commas between numbers': ['v 1,2,3\n', /line 1: "1,2,3"/],
  'OBJ with thousands marks': ['v 1,234.5 0 0\n', /line 1: "1,234.5"/],
  'OBJ with a short vertex': ['v 1 2\r\nv 1 2 3\r\n', /line 1: a number is missing/],
  'OBJ cut in a vertex': ['v 0 0 0\nv 1 0', /line 2: .*truncated/],
  'OBJ cut in a face': [obj(BOX).subarray(0, -3), /line 20: .*truncated/],
  'OBJ index 0': [`${obj(TRIANGLE)}f 0 1 2\n`, /line 5: .*count from 1/],
  'OBJ index too far back': [`${obj(TRIANGLE)}f -1 -2 -4\n`, /line 5: the vertex index -4/],
  'OBJ index past 32 bits': [`${obj(TRIANGLE)}f 1 2 4294967299\n`, /line 5: the vertex index 4294967299/],
  'OBJ normal index': [`${obj(TRIANGLE)}vn 0 0 1\nf 1//1 2//1 3//2\n`, /line 6: the normal index 2/],
  'OBJ with no usable vertex': ['v nan 0 0\n', /NaN/],
  'text STL cut in a facet': [textStl(BOX).subarray(0, 200), /line \d+: .*truncated/],
  'text STL with two corners': [changed(textStl(BOX), /vertex.*\n/, ''), /line 6: a facet has 2 vertices/],
  'binary STL cut at a record': [binaryStl(BOX, { header: 'solid' }).subarray(0, 584), /byte 584: .*truncated/],
  'binary STL with a huge count': [binaryStl(BOX, { count: 0xffffffff }), /truncated.*4,294,967,295/],
  'binary STL cut, with no count': [binaryStl(BOX, { count: 0 }).subarray(0, 520), /truncated/],
  'binary STL with no triangles': [Buffer.alloc(84), /empty/],
  'PLY cut in the header': [textPly(BOX).subarray(0, 60), /truncated/],
  'text PLY cut': [textPly(BOX).subarray(0, -12), /line \d+: .*truncated/],
  'binary PLY cut': [binaryPly(BOX).subarray(0, -2), /byte \d+: .*truncated/],
  'text PLY with a huge count': [changed(textPly(BOX), 'vertex 8', 'vertex 4000000000'), /truncated/],
  'binary PLY with a huge count': [changed(binaryPly(BOX), 'face 12', 'face 4000000000'), /truncated/],
  'PLY with too high a count': [changed(textPly(BOX), 'vertex 8', 'vertex 9'), /line 18: .*count/],
  'PLY with too low a count': [changed(textPly(BOX), 'vertex 8', 'vertex 7'), /line 17: .*count/],
  'PLY with an unknown type': [changed(textPly(BOX), 'float y', 'real y'), /line 5: "real"/],
  'PLY with an unknown encoding': [changed(textPly(BOX), 'ascii', 'packed'), /line 2: .*"packed"/],
  'PLY with a no-break space': [
    String(textPly(BOX)).replace('element face', 'element\u00a0face'),
    /line 7: .*plain space/,
  ],
  'OBJ with a no-break space': ['v 0 0 0\nv\u00a01 0 0\n', /line 2: .*plain space/],
  'text PLY index': [textPly(outOfRange), /line 19: the vertex index 8/],
  'binary PLY index': [binaryPly(outOfRange), /byte \d+: the vertex index 8/],
  'glTF index': [new Gltf(outOfRange).glb(), /primitives\[0\]: the vertex index 8/],
  'GLB cut': [new Gltf(BOX).glb().subarray(0, -9), /byte \d+: .*truncated/],
  'glTF cut': [new Gltf(BOX).text().subarray(0, 150), /JSON text is damaged or truncated \(.*position \d+/],
  'glTF with a stray comma': ['{\n"asset": {"version": "2.0"},\n"nodes": [1,]\n}', /JSON text is damaged.*\[1,\]/],
  'glTF 1': ['{"asset": {"version": "1.0"}}', /version "1.0"/],
  'glTF without its buffer': [new Gltf(BOX).text('box%20data.bin'), /"box data.bin".*not found/],
};

for (const [name, [content, message]] of Object.entries(refusals)) {
  test(`refuses ${name}`, () =>
    assert.rejects(read(content), (error) => {
      assert.match(error.message, /^model[,:] /);
      assert.match(error.message, message);
      return true;
    }));
}

test('refuses a file above 1 GiB before looking at it', () =>
  assert.rejects(readMesh(new Uint8Array(2 ** 30 + 1)), /1 GiB/));

test('refuses a crease angle out of range', () => assert.rejects(read(obj(BOX), { creaseAngle: NaN }), /0 to 180/));

test('quotes only a little of a long word', () =>
  assert.rejects(read(`v 1 2 ${'x'.repeat(9000)}\n`), ({ message }) => message.length < 120));

for (const write of [obj, textStl, binaryStl, textPly, binaryPly, (mesh) => new Gltf(mesh).glb()]) {
  test(`${write.name || 'glb'}: a NaN vertex costs only its own triangles, with a warning`, async () => {
    const { measured, warnings } = await read(
      write({ vertices: [...BOX.vertices, [NaN, 0, 0]], triangles: [[0, 1, 8], ...BOX.triangles] }),
    );
    assertClose([measured.triangles, measured.volume], [12, 6]);
    assert.match(warnings.join(), /left out 1 triangle.*NaN/);
  });
}

for (const write of [obj, textStl, textPly]) {
  test(`${write.name}: map coordinates keep their detail`, async () => {
    const vertices = BOX.vertices.map((vertex) => vertex.map((value) => value / 10 + 5412345));
    const { measured } = await read(write({ ...BOX, vertices }));
    assertClose([measured.area, ...measured.min], [0.22, ...vertices[0]], 1e-6);
  });
}

for (const write of [obj, textStl, textPly, (mesh) => new Gltf(mesh).text()]) {
  test(`${write.name || 'gltf'}: UTF-16 with a byte-order mark reads as UTF-8 does`, async () => {
    const marked = utf16(write(BOX), '\ufeff');
    const { streams } = await read(write(BOX));
    for (const bytes of [marked, Buffer.from(marked).swap16()]) assert.deepEqual((await read(bytes)).streams, streams);
  });
}
