// Writes VTK's XML files. It runs in a browser too, where the caller gives no `compress`.

const TYPES = { Uint8Array: 'UInt8', BigInt64Array: 'Int64' };
const BLOCK = 32768;

const joined = (runs) => {
  const all = new Uint8Array(runs.reduce((sum, { length }) => sum + length, 0));
  runs.reduce((at, run) => (all.set(run, at), at + run.length), 0);
  return all;
};
const textBytes = (text) => new TextEncoder().encode(text);
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/**
 * `body` gives what the dataset's element holds, and gets a function that writes a typed array. `format` is ascii,
 * binary, raw or base64, of which the last two are appended.
 */
export function vtkFile(type, attributes, body, { format = 'raw', compress, wide, bigEndian } = {}) {
  const appended = [];
  function bytesOf(values) {
    const [bytes, width] = [new Uint8Array(values.slice().buffer), values.BYTES_PER_ELEMENT];
    for (let at = 0; bigEndian && at < bytes.length; at += width) bytes.subarray(at, at + width).reverse();
    return bytes;
  }
  const header = (...counts) => bytesOf(wide ? BigUint64Array.from(counts, BigInt) : Uint32Array.from(counts));
  function stored(values) {
    const bytes = bytesOf(values);
    if (!compress) return [joined([header(bytes.length), bytes])];
    const blocks = Array.from({ length: Math.ceil(bytes.length / BLOCK) }, (_, block) =>
      compress(bytes.subarray(block * BLOCK, (block + 1) * BLOCK)),
    );
    return [header(blocks.length, BLOCK, bytes.length % BLOCK, ...blocks.map(({ length }) => length)), joined(blocks)];
  }
  function array(name, values, components = 1) {
    const kind = TYPES[values.constructor.name] ?? values.constructor.name.replace('Array', '');
    const start = `<DataArray type="${kind}" Name="${name}" NumberOfComponents="${components}"`;
    if (format === 'ascii') return `${start} format="ascii">\n${values.join(' ')}\n</DataArray>\n`;
    const encoded = () => stored(values).map(base64).join('');
    if (format === 'binary') return `${start} format="binary">\n${encoded()}\n</DataArray>\n`;
    const offset = appended.reduce((sum, { length }) => sum + length, 0);
    appended.push(format === 'raw' ? joined(stored(values)) : textBytes(encoded()));
    return `${start} format="appended" offset="${offset}"/>\n`;
  }
  const how = `byte_order="${bigEndian ? 'Big' : 'Little'}Endian" header_type="UInt${wide ? 64 : 32}"`;
  const head = `<?xml version="1.0"?>
<VTKFile type="${type}" version="1.0" ${how}${compress ? ' compressor="vtkZLibDataCompressor"' : ''}>
<${type} ${attributes}>\n${body(array)}</${type}>\n`;
  const tail = appended.length
    ? [textBytes(`<AppendedData encoding="${format}">\n_`), ...appended, textBytes('\n</AppendedData>\n')]
    : [];
  return joined([textBytes(head), ...tail, textBytes('</VTKFile>\n')]);
}

/** A piece of an unstructured grid, whose cells all have `type` and `size` points. */
export function gridPiece(array, { points, connectivity, type, size, pointData = {}, cellData = {} }) {
  const [pointCount, cellCount] = [points.length / 3, connectivity.length / size];
  const arrays = (data, count) =>
    Object.entries(data)
      .map(([name, values]) => array(name, Float32Array.from(values), values.length / count))
      .join('');
  return `<Piece NumberOfPoints="${pointCount}" NumberOfCells="${cellCount}">
<PointData>\n${arrays(pointData, pointCount)}</PointData>
<CellData>\n${arrays(cellData, cellCount)}</CellData>
<Points>\n${array('Points', Float32Array.from(points), 3)}</Points>
<Cells>
${array('connectivity', BigInt64Array.from(connectivity, BigInt))}\
${array(
  'offsets',
  new BigInt64Array(cellCount).map((_, cell) => BigInt((cell + 1) * size)),
)}\
${array('types', new Uint8Array(cellCount).fill(type))}</Cells>
</Piece>\n`;
}

/** A block of hexahedra. `place` gives a point from the fractions of the way along i, j and k. */
export function block([columns, rows, layers], place) {
  const [points, connectivity] = [[], []];
  const [row, layer] = [columns + 1, (columns + 1) * (rows + 1)];
  for (let k = 0; k <= layers; k++) {
    for (let j = 0; j <= rows; j++) {
      for (let i = 0; i <= columns; i++) {
        const first = points.push(...place(i / columns, j / rows, k / layers)) / 3 - 1;
        if (i === columns || j === rows || k === layers) continue;
        for (const up of [0, layer]) connectivity.push(...[0, 1, row + 1, row].map((step) => first + up + step));
      }
    }
  }
  return { points, connectivity, type: 12, size: 8 };
}

/** The same block, with six tetrahedra round the diagonal of each hexahedron. */
export function tetrahedra(hexahedra) {
  const corners = [0, 1, 2, 6, 0, 2, 3, 6, 0, 3, 7, 6, 0, 7, 4, 6, 0, 4, 5, 6, 0, 5, 1, 6];
  const connectivity = new Int32Array(hexahedra.connectivity.length * 3).map(
    (_, at) => hexahedra.connectivity[Math.floor(at / 24) * 8 + corners[at % 24]],
  );
  return { ...hexahedra, connectivity, type: 10, size: 4 };
}

/** A .pvd file of `[time, file]` pairs. */
export const collection = (steps) => `<?xml version="1.0"?>
<VTKFile type="Collection" version="0.1">
  <Collection>
${steps.map(([time, file]) => `    <DataSet timestep="${time}" file="${file}"/>\n`).join('')}  </Collection>
</VTKFile>
`;
