/** Deflate expands a thousandfold at most, so one slice never asks for much memory. */
const SLICE_BYTES = 65_536;

/** The bytes as a stream of small slices. A decompressor unpacks all that it is given at once. */
export function slicesOf(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) controller.close();
      else controller.enqueue(bytes.slice(at, (at += SLICE_BYTES)));
    },
  });
}
