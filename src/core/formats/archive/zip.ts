import {
  ERR_ENCRYPTED_CENTRAL_DIRECTORY,
  WARNING_MISMATCHED_LOCAL_FILE_HEADER_FILENAME,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  ZipReader,
  type FileEntry,
  type Reader,
  type ZipReaderConstructorOptions,
} from '@zip.js/zip.js/lib/zip-core-reader.js';
import { MAX_FILE_BYTES, UNPACKS_TOO_LARGE } from '../limits.js';
import { ModelError, quotePath, type ModelFile } from '../model-file.js';
import { slicesOf } from './slices.js';

const MAX_ENTRIES = 50_000;
const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 'it is an encrypted archive. Unpack it, or pack it without a password';
/** Folders, and the hidden twin that macOS adds for each file. */
const NOT_CONTENT = /[/\\]$|(^|\/)(__MACOSX\/|\._)/;

// Nothing is written to disk, so odd names and headers do no harm. The CRC vouches for the data.
const OPTIONS: ZipReaderConstructorOptions = { checkCrc32: true, strictness: 'tolerant', useWebWorkers: false };

/** A path in one spelling, from the archive's root. Undefined, if it leads out of the archive. */
export function pathKey(path: string): string | undefined {
  const steps: string[] = [];
  for (const step of path.toLowerCase().normalize().split(/[/\\]/)) {
    if (step === '..' && !steps.pop()) return undefined;
    if (step && step !== '.' && step !== '..') steps.push(step);
  }
  return steps.join('/');
}

const readerOf = (bytes: Uint8Array): Reader<Uint8Array> =>
  ({
    size: bytes.length,
    readUint8Array: (at, length) => bytes.slice(at, at + length),
    createReadable: ({ offset = 0, size = Infinity } = {}) => slicesOf(bytes.subarray(offset, offset + size)),
  }) as Reader<Uint8Array>;

const damaged = (file: ModelFile, name?: string): ModelError =>
  file.error(`it is a ZIP archive that is damaged or truncated${name ? `, at ${quotePath(name)}` : ''}`);

/** A ZIP file, read by its central directory. Entries are unpacked only when they are asked for. */
export class Zip {
  readonly #entries = new Map<string | undefined, FileEntry>();
  #unpacked = 0;

  private constructor(readonly file: ModelFile) {}

  static async open(file: ModelFile): Promise<Zip> {
    const zip = new Zip(file);
    const reader = new ZipReader(readerOf(file.bytes), OPTIONS);
    let count = 0;
    try {
      for await (const entry of reader.getEntriesGenerator()) {
        if (++count > MAX_ENTRIES) throw file.error(`it holds more than the limit of ${MAX_ENTRIES} files`);
        const key = pathKey(entry.filename);
        if (key && !NOT_CONTENT.test(entry.filename)) zip.#entries.set(key, entry as FileEntry);
      }
    } catch (error) {
      if (error instanceof ModelError) throw error;
      throw (error as Error).message === ERR_ENCRYPTED_CENTRAL_DIRECTORY ? file.error(ENCRYPTED) : damaged(file);
    }
    // The directory has more entries than it counts, so some files would be missed.
    if (reader.warnings?.some(({ reason }) => reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA)) throw damaged(file);
    return zip;
  }

  get names(): string[] {
    return [...this.#entries.values()].map(({ filename }) => filename);
  }

  /** As the archive spells it. */
  nameOf(path: string): string | undefined {
    return this.#entries.get(pathKey(path))?.filename;
  }

  /** No CRC covers a name, but each is stored twice. A file whose name is damaged would otherwise just seem absent. */
  async checkNames(): Promise<void> {
    for (const entry of this.#entries.values()) {
      // This reads the entry's header and none of its data. Any other fault matters only if the entry is unpacked.
      await entry
        .getData(new WritableStream(), { checkOverlappingEntryOnly: true, checkLocalFilename: true })
        .catch(() => {});
      if (entry.warnings?.some(({ reason }) => reason === WARNING_MISMATCHED_LOCAL_FILE_HEADER_FILENAME))
        throw damaged(this.file, entry.filename);
    }
  }

  /** `name` is one that the archive has. */
  async read(name: string): Promise<Uint8Array> {
    const entry = this.#reserve(name);
    const bytes = new Uint8Array(entry.uncompressedSize);
    let at = 0;
    await this.#unpack(entry, (piece) => bytes.set(piece, (at += piece.length) - piece.length));
    return bytes;
  }

  /** Hands out an entry piece by piece, without holding it whole. The pieces can be trusted only once this resolves. */
  async stream(name: string, take: (piece: Uint8Array) => void): Promise<void> {
    return this.#unpack(this.#reserve(name), take);
  }

  /** Counts an entry against the limit before any memory is spent on it. */
  #reserve(name: string): FileEntry {
    const entry = this.#entries.get(pathKey(name))!;
    if (entry.encrypted) throw this.file.error(ENCRYPTED);
    if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
      throw this.file.error(`${quotePath(name)} is packed by a method that is not read. Pack it as a plain ZIP`);
    }
    if ((this.#unpacked += entry.uncompressedSize) > MAX_FILE_BYTES) throw this.file.error(UNPACKS_TOO_LARGE);
    return entry;
  }

  async #unpack(entry: FileEntry, take: (piece: Uint8Array) => void): Promise<void> {
    let failure: Error | undefined;
    // Damaged data may upset `take` before the CRC is reached. Unpacking goes on, so that the true cause is named.
    const write = (piece: Uint8Array): void => {
      try {
        if (!failure) take(piece);
      } catch (error) {
        failure = error as Error;
      }
    };
    await entry.getData(new WritableStream({ write })).catch(() => {
      throw damaged(this.file, entry.filename);
    });
    if (failure) throw failure;
  }
}
