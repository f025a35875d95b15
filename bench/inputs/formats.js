// Each writer yields the pieces of a file.
const decimals = (numbers) => numbers.map((number) => number.toFixed(6)).join(' ');
const floats = (numbers) => Buffer.from(Float32Array.from(numbers).buffer);
const integers = (numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

function* each(count, piece) {
  for (let index = 0; index < count; index++) yield piece(index);
}

function* obj({ vertexCount, faceCount, vertex, face }) {
  yield* each(vertexCount, (index) => `v ${decimals(vertex(index).position)}\n`);
  yield* each(vertexCount, (index) => `vt ${decimals(vertex(index).uv)}\n`);
  yield* each(vertexCount, (index) => `vn ${decimals(vertex(index).normal)}\n`);
  const corner = (index) => `${index + 1}/${index + 1}/${index + 1}`;
  yield* each(faceCount, (index) => `f ${face(index).map(corner).join(' ')}\n`);
}

function* plainObj({ vertexCount, faceCount, vertex, face }) {
  yield* each(vertexCount, (index) => `v ${decimals(vertex(index).position)}\n`);
  const counted = (index) => index + 1;
  yield* each(faceCount, (index) => `f ${face(index).map(counted).join(' ')}\n`);
}

function facet({ vertex, face }, index) {
  const corners = face(index).map(vertex);
  return [corners[0].normal, ...corners.map(({ position }) => position)];
}

function* binaryStl(shape) {
  yield Buffer.concat([Buffer.alloc(80), integers([shape.faceCount])]);
  yield* each(shape.faceCount, (index) => Buffer.concat([floats(facet(shape, index).flat())], 50));
}

function* textStl(shape) {
  yield 'solid torus\n';
  yield* each(shape.faceCount, (index) => {
    const [normal, ...corners] = facet(shape, index).map(decimals);
    const vertices = corners.map((corner) => `vertex ${corner}\n`).join('');
    return `facet normal ${normal}\nouter loop\n${vertices}endloop\nendfacet\n`;
  });
  yield 'endsolid torus\n';
}

function* ply(format, { vertexCount, faceCount, vertex, face }, writeVertex, writeFace) {
  const properties = ['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `property float ${name}\n`).join('');
  yield `ply\nformat ${format} 1.0\nelement vertex ${vertexCount}\n${properties}`;
  yield `element face ${faceCount}\nproperty list uchar int vertex_indices\nend_header\n`;
  yield* each(vertexCount, (index) => {
    const { position, normal } = vertex(index);
    return writeVertex([...position, ...normal]);
  });
  yield* each(faceCount, (index) => writeFace(face(index)));
}

/** By the end of the file's name. */
export const WRITERS = {
  obj,
  'plain.obj': plainObj,
  'binary.stl': binaryStl,
  'text.stl': textStl,
  'binary.ply': (shape) =>
    ply('binary_little_endian', shape, floats, (corners) => Buffer.concat([Buffer.of(3), integers(corners)])),
  'text.ply': (shape) =>
    ply(
      'ascii',
      shape,
      (numbers) => `${decimals(numbers)}\n`,
      (corners) => `3 ${corners.join(' ')}\n`,
    ),
};
