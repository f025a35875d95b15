const POINT_BYTES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
const HEADER_BYTES = { 2: 227, 3: 235, 4: 375 };

const ascii = (text) => new TextEncoder().encode(text);

/** The record that gives a system of coordinates as well-known text. */
export const wktRecord = (text) => ({ id: 2112, bytes: ascii(`${text}\0`) });

/** The same as GeoTIFF keys, by their numbers. */
export function geoKeysRecord(keys) {
  const rows = Object.entries(keys).map(([key, value]) => [Number(key), 0, 1, value]);
  return { id: 34735, bytes: new Uint8Array(Uint16Array.from([1, 1, 0, rows.length, ...rows.flat()]).buffer) };
}

/** `pointAt(index)` gives `{ place, intensity, returnNumber, classification, time, color }`, of which only the first is needed. */
export function lasFile(count, pointAt, options = {}) {
  const {
    format = 0,
    scale = [0.01, 0.01, 0.01],
    offset = [0, 0, 0],
    records = [],
    extended = [],
    extra = 0,
  } = options;
  const { minor = format > 5 ? 4 : format > 3 ? 3 : 2 } = options;
  const sizeOf = (list, head) => list.reduce((sum, { bytes }) => sum + head + bytes.length, 0);
  const [stride, start] = [POINT_BYTES[format] + extra, HEADER_BYTES[minor] + sizeOf(records, 54)];
  const end = start + count * stride;
  const file = new Uint8Array(end + sizeOf(extended, 60));
  const view = new DataView(file.buffer);
  const writeRecords = (list, at, head) => {
    for (const { id, bytes } of list) {
      file.set(ascii('LASF_Projection'), at + 2);
      view.setUint16(at + 18, id, true);
      view.setUint16(at + 20, bytes.length, true);
      file.set(bytes, at + head);
      at += head + bytes.length;
    }
  };
  file.set(ascii('LASF'));
  file.set([1, minor], 24);
  view.setUint16(94, HEADER_BYTES[minor], true);
  view.setUint32(96, start, true);
  view.setUint32(100, records.length, true);
  file[104] = format;
  view.setUint16(105, stride, true);
  if (format < 6) view.setUint32(107, count, true);
  if (minor === 4) {
    view.setUint32(235, extended.length && end, true);
    view.setUint32(243, extended.length, true);
    view.setUint32(247, count, true);
  }
  writeRecords(records, HEADER_BYTES[minor], 54);
  writeRecords(extended, end, 60);

  const timeAt = format > 5 ? 22 : format !== 0 && format !== 2 && 20;
  const colorAt = { 2: 20, 3: 28, 5: 28, 7: 30, 8: 30, 10: 30 }[format];
  const [min, max] = [Infinity, -Infinity].map((value) => [value, value, value]);
  for (let index = 0, at = start; index < count; index++, at += stride) {
    const { place, intensity = 0, returnNumber = 1, classification = 0, time = 0, color = [] } = pointAt(index);
    for (let axis = 0; axis < 3; axis++) {
      const steps = Math.round((place[axis] - offset[axis]) / scale[axis]);
      view.setInt32(at + axis * 4, steps, true);
      min[axis] = Math.min(min[axis], steps * scale[axis] + offset[axis]);
      max[axis] = Math.max(max[axis], steps * scale[axis] + offset[axis]);
      if (colorAt) view.setUint16(at + colorAt + axis * 2, color[axis] ?? 0, true);
    }
    view.setUint16(at + 12, intensity, true);
    file[at + 14] = returnNumber | (returnNumber << (format > 5 ? 4 : 3));
    file[at + (format > 5 ? 16 : 15)] = classification;
    if (timeAt) view.setFloat64(at + timeAt, time, true);
  }
  [...scale, ...offset, ...max.flatMap((high, axis) => [high, min[axis]])].forEach((value, index) =>
    view.setFloat64(131 + index * 8, value, true),
  );
  return file;
}
