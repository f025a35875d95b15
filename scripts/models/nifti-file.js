const TYPES = { Uint8: 2, Int16: 4, Float32: 16, Float64: 64, Uint16: 512 };

/**
 * A NIfTI file in millimetres. `rows` are the three rows of its sform. `quaternion` has the six numbers of a qform, and
 * `pixdim` its handedness and its spacings.
 */
export function niftiFile({ size, voxels, rows, quaternion, pixdim, scaling = [1, 0], version = 1, isLittle = true }) {
  const start = version === 1 ? 352 : 544;
  const bytes = new Uint8Array(start + voxels.byteLength);
  const view = new DataView(bytes.buffer);
  const put = (first, second, values) => {
    const [at, kind] = version === 1 ? first : second;
    const width = /\d+/.exec(kind)[0] / 8;
    values.forEach((value, index) =>
      view[`set${kind}`](at + index * width, kind === 'BigInt64' ? BigInt(value) : value, isLittle),
    );
  };
  const type = voxels.constructor.name.replace('Array', '');
  const spacings = rows?.map((_, axis) => Math.hypot(...rows.map((row) => row[axis]))) ?? [1, 1, 1];
  put([0, 'Int32'], [0, 'Int32'], [start - 4]);
  put([344, 'Uint8'], [4, 'Uint8'], new TextEncoder().encode(version === 1 ? 'n+1\0' : 'n+2\0\r\n\x1a\n'));
  put([40, 'Int16'], [16, 'BigInt64'], [size.length, ...size, 1, 1, 1, 1].slice(0, 8));
  put([70, 'Int16'], [12, 'Int16'], [TYPES[type], voxels.BYTES_PER_ELEMENT * 8]);
  put([76, 'Float32'], [104, 'Float64'], pixdim ?? [1, ...spacings]);
  put([108, 'Float32'], [168, 'BigInt64'], [start]);
  put([112, 'Float32'], [176, 'Float64'], scaling);
  put([123, 'Uint8'], [500, 'Int32'], [2]);
  put([252, 'Int16'], [344, 'Int32'], [quaternion ? 1 : 0, rows ? 1 : 0]);
  put([256, 'Float32'], [352, 'Float64'], quaternion ?? []);
  put([280, 'Float32'], [400, 'Float64'], rows?.flat() ?? []);
  if (isLittle) bytes.set(new Uint8Array(voxels.buffer), start);
  else put([start, type], [start, type], voxels);
  return bytes;
}
