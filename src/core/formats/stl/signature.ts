import { HEAD_BYTES } from '../stand-in.js';

/** The header of a binary STL file may say anything, but its length gives it away. */
export function hasStlLength(bytes: Uint8Array): boolean {
  if (bytes.length < 84) return false;
  return 84 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true) * 50 === bytes.length;
}

/** Whether most of the first records would be triangles of a believable size with a normal, as other bytes are not. */
export function hasStlRecords(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let balance = 0;
  for (let record = 84; record + 50 <= Math.min(bytes.length, HEAD_BYTES); record += 50) {
    let size = 0;
    for (let at = record + 12; at < record + 48; at += 4) size += Math.abs(view.getFloat32(at, true));
    const normal = Math.hypot(...[0, 4, 8].map((offset) => view.getFloat32(record + offset, true)));
    balance += size > 1e-12 && size < 1e12 && (normal === 0 || Math.abs(normal - 1) < 0.01) ? 1 : -1;
  }
  return balance > 0;
}
