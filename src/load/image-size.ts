import { imageDimensionsFromData } from 'image-dimensions';

export interface ImageSize {
  width: number;
  height: number;
}

const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;

/** TGA has no signature, but no image that a browser reads starts with such a colour map flag and type. */
export const isTga = ([, hasColorMap, type]: Uint8Array): boolean =>
  hasColorMap <= 1 && [1, 2, 3, 9, 10, 11].includes(type);

export const isKtx2 = (bytes: Uint8Array): boolean => startsWith(bytes, '\xabKTX 20\xbb');

/** The size that an image's header gives. A few compressed kilobytes can stand for gigabytes of pixels. */
export function sizeOfImage(bytes: Uint8Array): ImageSize | undefined {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 28) return imageDimensionsFromData(bytes);
  if (isTga(bytes)) return { width: header.getUint16(12, true), height: header.getUint16(14, true) };
  if (isKtx2(bytes)) return { width: header.getUint32(20, true), height: header.getUint32(24, true) };
  // The BMP header of 12 bytes is from before compression.
  if (startsWith(bytes, 'BM') && header.getUint32(14, true) > 12) {
    return { width: header.getInt32(18, true), height: Math.abs(header.getInt32(22, true)) };
  }
  return imageDimensionsFromData(bytes);
}
