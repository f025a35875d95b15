import { zipSync, type Zippable } from 'fflate';

const ALIGNMENT = 64;
/** A file's header without its name, and then the header of the extra field that pads it. */
const HEADER_BYTES = 30 + 4;
/** The number of that field, as OpenUSD writes it. */
const PADDING_FIELD = 0x1986;

/** USDZ is read in place, so each file is stored as it is, at a multiple of 64 bytes. Names must be ASCII. */
export function packUsdz(files: [name: string, bytes: Uint8Array][]): Uint8Array {
  const entries: Zippable = {};
  let offset = 0;
  for (const [name, bytes] of files) {
    offset += HEADER_BYTES + name.length;
    const padding = (ALIGNMENT - (offset % ALIGNMENT)) % ALIGNMENT;
    entries[name] = [bytes, { extra: { [PADDING_FIELD]: new Uint8Array(padding) } }];
    offset += padding + bytes.length;
  }
  return zipSync(entries, { level: 0 });
}
