// Writes Gaussian splats, given with y up as { position, scale, rotation: [w, x, y, z], color, opacity, harmonics }.
// `harmonics` has a red, green and blue for each one beyond the constant.
const CONSTANT_HARMONIC = 0.5 / Math.sqrt(Math.PI);
/** What half a turn about x does to each harmonic. */
const TURNED = [-1, -1, 1, -1, 1, 1, -1, 1, -1, 1, -1, -1, 1, -1, 1];

const numbered = (name, length) => Array.from({ length }, (_, i) => `${name}_${i}`);
const constantOf = (color) => color.map((value) => (value - 0.5) / CONSTANT_HARMONIC);

/** As the original method writes it, with y down. */
export function splatPly(splats) {
  const rest = numbered('f_rest', (splats[0].harmonics?.length ?? 0) * 3);
  const names = [...'xyz', ...numbered('f_dc', 3), ...rest, 'opacity', ...numbered('scale', 3), ...numbered('rot', 4)];
  const properties = names.map((name) => `property float ${name}\n`).join('');
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex ${splats.length}\n${properties}end_header\n`;
  const rows = new Float32Array(splats.length * names.length);
  splats.forEach(({ position: [x, y, z], scale, rotation: [w, i, j, k], color, opacity, harmonics = [] }, index) => {
    const turned = [0, 1, 2].flatMap((channel) => harmonics.map((rgb, at) => rgb[channel] * TURNED[at]));
    const logit = Math.log(opacity / (1 - opacity));
    rows.set(
      [x, -y, -z, ...constantOf(color), ...turned, logit, ...scale.map(Math.log), w, i, -j, -k],
      index * names.length,
    );
  });
  const bytes = new Uint8Array(header.length + rows.byteLength);
  bytes.set(new TextEncoder().encode(header));
  bytes.set(new Uint8Array(rows.buffer), header.length);
  return bytes;
}

/** SPZ of version 2, before its gzip. */
export function splatSpz(splats) {
  const fixed = (value) => [0, 8, 16].map((shift) => (Math.round(value * 4096) >> shift) & 255);
  const degree = Math.sqrt((splats[0].harmonics?.length ?? 0) + 1) - 1;
  const streams = [
    ({ position }) => position.flatMap(fixed),
    ({ opacity }) => opacity * 255,
    ({ color }) => constantOf(color).map((value) => (value * 0.15 + 0.5) * 255),
    ({ scale }) => scale.map((value) => (Math.log(value) + 10) * 16),
    ({ rotation: [w, ...xyz] }) => xyz.map((value) => ((w < 0 ? -value : value) + 1) * 127.5),
    ({ harmonics = [] }) => harmonics.flat().map((value) => (value + 1) * 128),
  ];
  const header = [...new TextEncoder().encode('NGSP'), ...new Uint8Array(Uint32Array.of(2, splats.length).buffer)];
  const numbers = [header, degree, 12, 0, 0, ...streams.map((stream) => splats.flatMap(stream))].flat();
  return new Uint8Array(new Uint8ClampedArray(numbers).buffer);
}
