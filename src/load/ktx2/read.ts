import gzippedWasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm';
import type { BlockFormat, TextureImage } from '../../core/scene/material.js';
import { runInWorker } from '../worker-pool.js';
import type { Blocks, BlocksWanted, Pixels } from './transcode.js';

const asImageData = ({ pixels, width, height }: Pixels): ImageData =>
  new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);

/** The page hands the transcoder's WebAssembly to the worker, which then needs no copy of its own. */
const transcode = <Result>(bytes: Uint8Array, signal: AbortSignal, wanted?: BlocksWanted): Promise<Result> =>
  runInWorker<Result>({ kind: 'ktx2', bytes, gzippedWasm, wanted }, signal);

/** Resolves to a compressed texture where the device and the file allow one, and otherwise to plain pixels. */
export async function readKtx2(
  bytes: Uint8Array,
  { maxSide, blockFormat: format }: { maxSide: number; blockFormat?: BlockFormat },
  reduction: number,
  signal: AbortSignal,
): Promise<ImageData | TextureImage> {
  const result = await transcode<Pixels | Blocks>(bytes, signal, format && { format, maxSide, reduction });
  if ('pixels' in result) return asImageData(result);
  const { transparent, ...blocks } = result;
  const decode = async (): Promise<ImageData> => asImageData(await transcode(bytes, new AbortController().signal));
  return { image: { ...blocks, format: format!, decode }, transparent };
}
