import type { ModelFile } from '../model-file.js';
import type { HeadStart, RawModel, StartOptions } from '../raw-model.js';
import { chunkSizeOf, layeredChunk, likelyChunkStart, tableOf, type Chunk } from './chunks.js';
import { Decoder } from './decoder.js';
import { cutShort, type Header } from './header.js';
import { Scan } from './scan.js';

const finish = (file: ModelFile, scan: Scan): RawModel =>
  scan.finish(file, file.bytes.subarray(scan.header.extended.start));

/** Refuses, before any decoding, a file that cannot hold its count. Returns the chunks, where they can be told apart. */
function checkedChunks(file: ModelFile, header: Header, size: number): Chunk[] | undefined {
  const table = tableOf(file, header);
  if (header.format < 6) {
    if (size && table.count * size < header.count) throw cutShort(file, header);
    return undefined;
  }
  const chunks: Chunk[] = [];
  const body = file.bytes.subarray(0, table.start);
  let held = 0;
  for (let at = header.start + 8; held < header.count && at < table.start;) {
    const chunk = layeredChunk(header, body, at);
    if (!chunk) throw cutShort(file, header);
    chunks.push({ ...chunk, count: Math.min(chunk.count, header.count - held) });
    [held, at] = [held + chunk.count, chunk.end];
  }
  if (held < header.count) throw cutShort(file, header, held);
  return chunks;
}

export async function readLaz(file: ModelFile, header: Header, { asset, preview }: StartOptions): Promise<RawModel> {
  const chunks = checkedChunks(file, header, chunkSizeOf(file, header));
  const scan = new Scan(header, preview);
  const decoder = await Decoder.start(file, scan, asset);
  try {
    if (chunks) for (const chunk of chunks) decoder.readChunk(chunk);
    else decoder.readFile(file.bytes);
  } catch {
    throw file.error('it is truncated or damaged: its compressed points cannot be decoded');
  }
  return finish(file, scan);
}

/** Decodes each chunk once it has come, but for the last, which waits until the table has borne out the others. */
export async function startLaz(head: ModelFile, header: Header, options: StartOptions): Promise<HeadStart | undefined> {
  const size = chunkSizeOf(head, header);
  const { format, stride } = header;
  if (format < 6 && !size) return undefined;
  const scan = new Scan(header, options.preview);
  const decoder = await Decoder.start(head, scan, options.asset);
  let [start, searched, done] = [header.start + 8, 0, 0];

  const nextChunk = (bytes: Uint8Array): Chunk | undefined => {
    if (format >= 6) return layeredChunk(header, bytes, start);
    const end = likelyChunkStart(header, bytes, Math.max(start + stride + 4, searched));
    searched = end < 0 ? bytes.length - 12 : 0;
    return end < 0 ? undefined : { pieces: [bytes.subarray(start, end)], format, stride, count: size, end };
  };
  return {
    advance(bytes) {
      for (let chunk; (chunk = nextChunk(bytes)) && chunk.count < scan.points.missing; done++) {
        decoder.readChunk(chunk);
        start = chunk.end;
      }
    },
    finish(file) {
      const chunks = checkedChunks(file, header, size);
      const table = tableOf(file, header);
      const last = chunks?.[done] ?? { pieces: [file.bytes.subarray(start, table.start)], format, stride, end: 0 };
      // A start that was mistaken for a chunk's would leave the true last one over.
      const isLast = chunks || likelyChunkStart(header, last.pieces[0], stride + 4) < 0;
      if (!isLast || done !== (chunks?.length ?? table.count) - 1) return undefined;
      try {
        decoder.readChunk({ ...last, count: scan.points.missing });
      } catch {
        return undefined;
      }
      return finish(file, scan);
    },
  };
}
