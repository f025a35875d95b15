// Each writes { vertices, triangles } as a file. `spelling` is how a text format is typed.
const PLAIN = { end: '\n', gap: ' ', number: String, keyword: (word) => word, start: '', last: '\n' };

function text(lines, spelling) {
  const { end, gap, number, keyword, start, last } = { ...PLAIN, ...spelling };
  const write = (word) => (Array.isArray(word) ? word.map(number).join(gap) : keyword(String(word)));
  return Buffer.from(start + lines.map((line) => line.map(write).join(gap)).join(end) + last);
}

export function obj({ vertices, triangles }, spelling = {}) {
  const index = (i) => (spelling.relative ? i - vertices.length : i + 1);
  return text([...vertices.map((v) => ['v', v]), ...triangles.map((t) => ['f', ...t.map(index)])], spelling);
}

export function textStl({ vertices, triangles }, spelling) {
  const facet = (t) => [
    ['facet', 'normal', [0, 0, 0]],
    ['outer', 'loop'],
    ...t.map((i) => ['vertex', vertices[i]]),
    ['endloop'],
    ['endfacet'],
  ];
  return text([['solid', 'a'], ...triangles.flatMap(facet), ['endsolid', 'a']], spelling);
}

export function binaryStl({ vertices, triangles }, { header = '', count = triangles.length, words = [] } = {}) {
  const bytes = Buffer.alloc(84 + triangles.length * 50);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(count, 80);
  triangles.forEach((triangle, t) => {
    triangle.flatMap((i) => vertices[i]).forEach((value, i) => bytes.writeFloatLE(value, 96 + t * 50 + i * 4));
    bytes.writeUInt16LE(words[t] ?? 0, 132 + t * 50);
  });
  return bytes;
}

function plyHeader({ vertices, triangles }, encoding, { coordinate = 'float', length = 'uchar', index = 'int' } = {}) {
  return [
    ['ply'],
    ['format', encoding, '1.0'],
    ['element', 'vertex', vertices.length],
    ...['x', 'y', 'z'].map((axis) => ['property', coordinate, axis]),
    ['element', 'face', triangles.length],
    ['property', 'list', length, index, 'vertex_indices'],
    ['end_header'],
  ];
}

export function textPly(mesh, spelling) {
  return text(
    [...plyHeader(mesh, 'ascii'), ...mesh.vertices.map((v) => [v]), ...mesh.triangles.map((t) => [t.length, ...t])],
    spelling,
  );
}

const PLY_TYPES = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};

export function binaryPly(
  mesh,
  { bigEndian = false, end = '\n', coordinate = 'float', length = 'uchar', index = 'int' } = {},
) {
  const value = (type) => (number) => {
    const bytes = Buffer.from(PLY_TYPES[type].of(number).buffer);
    return bigEndian ? bytes.reverse() : bytes;
  };
  return Buffer.concat([
    text(plyHeader(mesh, `binary_${bigEndian ? 'big' : 'little'}_endian`, { coordinate, length, index }), {
      end,
      last: end,
    }),
    ...mesh.vertices.flat().map(value(coordinate)),
    ...mesh.triangles.flatMap((t) => [value(length)(t.length), ...t.map(value(index))]),
  ]);
}

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

/** A glTF document with one node and one primitive, for a test to change before it is written. */
export class Gltf {
  binary = Buffer.alloc(0);
  primitive = { attributes: {} };
  json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [this.primitive] }],
    accessors: [],
    bufferViews: [],
  };

  constructor({ vertices, triangles }) {
    this.primitive.attributes.POSITION = this.accessor('VEC3', new Float32Array(vertices.flat()));
    if (triangles) this.primitive.indices = this.accessor('SCALAR', new Uint32Array(triangles.flat()));
  }

  view(values, fields) {
    const byteOffset = this.binary.length;
    this.binary = Buffer.concat([this.binary, Buffer.from(values.buffer), Buffer.alloc(-values.byteLength & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: values.byteLength, ...fields }) - 1;
  }

  accessor(type, values, fields) {
    const count = values.length / (Number(type[3]) || 1);
    const componentType = COMPONENT_TYPES[values.constructor.name];
    return this.json.accessors.push({ bufferView: this.view(values), type, componentType, count, ...fields }) - 1;
  }

  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return Buffer.from(JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.binary.length }] }, null, 1));
  }

  glb() {
    const json = JSON.stringify({ ...this.json, buffers: [{ byteLength: this.binary.length }] });
    const padded = Buffer.from(json + ' '.repeat(-json.length & 3));
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const head = words(0x46546c67, 2, 28 + padded.length + this.binary.length, padded.length, 0x4e4f534a);
    return Buffer.concat([head, padded, words(this.binary.length, 0x004e4942), this.binary]);
  }
}
