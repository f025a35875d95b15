import type { ModelFile } from '../model-file.js';
import type { RawModel } from '../raw-model.js';
import { SplatBuilder } from './builder.js';

const RECORD_BYTES = 32;

/** A .splat file has no header. Each record is a position and a scale in floats, and a colour and a rotation in bytes. */
export function readSplat(file: ModelFile): RawModel {
  const { bytes } = file;
  if (bytes.length % RECORD_BYTES)
    throw file.error('the file is truncated, or is not a .splat file: it ends inside a record of 32 bytes');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const splats = new SplatBuilder(file, bytes.length / RECORD_BYTES, 0, 'down');
  for (let at = 0; at < bytes.length; at += RECORD_BYTES) {
    for (let axis = 0; axis < 3; axis++) {
      splats.position[axis] = view.getFloat32(at + axis * 4, true);
      splats.scale[axis] = view.getFloat32(at + 12 + axis * 4, true);
      if (splats.scale[axis] < 0)
        throw file.error('it is damaged, or is not a .splat file: a splat has a negative size', `byte ${at}`);
    }
    for (let i = 0; i < 4; i++) {
      splats.color[i] = bytes[at + 24 + i] / 255;
      splats.rotation[i] = bytes[at + 28 + i] - 128;
    }
    splats.add();
  }
  return splats.finish();
}
