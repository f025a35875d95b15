import type { GLTF } from '@gltf-transform/core';
import { decodeText, quote, type ModelFile } from '../model-file.js';
import { unknownFormat } from '../other-formats.js';

const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export interface Container {
  json: GLTF.IGLTF;
  /** The binary chunk of a GLB file. */
  binary?: Uint8Array;
}

export function openGltf(file: ModelFile): Container {
  return { json: parseJson(file, file.bytes) };
}

export function openGlb(file: ModelFile): Container {
  const { bytes } = file;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const truncated = (cause: string): Error => file.error(`the file is truncated: ${cause}`, `byte ${bytes.length}`);
  if (bytes.length < 20) throw truncated('it ends inside the GLB header');
  const version = view.getUint32(4, true);
  if (version !== 2) throw file.error(`it is glTF version ${version}, and only version 2 is read`, 'byte 4');
  if (view.getUint32(16, true) !== JSON_CHUNK) throw file.error('its first chunk is not JSON', 'byte 16');

  // The chunks are trusted over the total length in the header, which some programs get wrong.
  const chunkAt = (at: number): Uint8Array => {
    const end = at + 8 + view.getUint32(at, true);
    if (end > bytes.length) throw truncated(`the chunk at byte ${at} should run to byte ${end}`);
    return bytes.subarray(at + 8, end);
  };
  const text = chunkAt(12);
  const json = parseJson(file, text);
  const afterText = 20 + text.length;
  for (let at = afterText; at + 8 <= bytes.length && at < view.getUint32(8, true); at += 8 + chunkAt(at).length) {
    // A length may leave out the padding after it.
    const start = [at, Math.ceil(at / 4) * 4].find(
      (start) => start + 8 <= bytes.length && view.getUint32(start + 4, true) === BINARY_CHUNK,
    );
    if (start) return { json, binary: chunkAt(start) };
    if (!json.buffers?.length) break;
  }
  return { json };
}

function parseJson(file: ModelFile, bytes: Uint8Array): GLTF.IGLTF {
  let end = bytes.length;
  while (end && bytes[end - 1] <= 32) end--;
  let json: Partial<GLTF.IGLTF> | null;
  try {
    json = JSON.parse(decodeText(bytes.subarray(0, end))) as typeof json;
  } catch (error) {
    throw file.error(`its JSON text is damaged or truncated (${(error as Error).message})`);
  }
  if (!json?.asset && !json?.accessors) throw unknownFormat(file);
  const version = json.asset?.version ?? '2.0';
  if (typeof version === 'object') throw file.error('the version is not text', 'at asset.version');
  if (!/^2\b/.test(version))
    throw file.error(`it is glTF version ${quote(String(version))}, and only version 2 is read`);
  return json as GLTF.IGLTF;
}
