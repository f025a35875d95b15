import type { ModelFile } from '../model-file.js';
import type { HeadStart, RawModel, StartOptions } from '../raw-model.js';
import { cutShort, readHeader } from './header.js';
import { PlainReader } from './plain.js';
import { Scan } from './scan.js';

export async function readLas(file: ModelFile, options: StartOptions): Promise<RawModel> {
  const header = readHeader(file);
  if (header.isCompressed) return (await import('./compressed.js')).readLaz(file, header, options);
  const held = Math.floor((Math.min(file.bytes.length, header.end) - header.start) / header.stride);
  if (held < header.count) throw cutShort(file, header, held);
  const reader = new PlainReader(new Scan(header, options.preview));
  reader.take(file.bytes);
  return reader.finish(file);
}

export async function startLas(head: ModelFile, _: number, options: StartOptions): Promise<HeadStart | undefined> {
  const header = readHeader(head);
  if (header.isCompressed) return (await import('./compressed.js')).startLaz(head, header, options);
  return new PlainReader(new Scan(header, options.preview));
}
