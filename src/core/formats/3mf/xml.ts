import { SaxesParser } from 'saxes';
import type { Zip } from '../archive/zip.js';
import { ModelFile } from '../model-file.js';

export type Attributes = Record<string, string | undefined>;

export interface XmlListener {
  open(name: string, attributes: Attributes): void;
  close?(name: string): void;
  /** May take any number of whole, empty tags from `at`, which the parser then never sees. Returns where it stopped. */
  skim?(text: string, at: number): number;
}

/** The parser holds a tag or a comment until it is whole, and every tag until it is closed. */
const MAX_BETWEEN_TAGS = 4_000_000;
const MAX_DEPTH = 1000;

/** The tags of an XML file that arrives in pieces. Workers have no DOMParser, and it could not stream. */
class XmlStream {
  readonly #file: ModelFile;
  readonly #listener: XmlListener;
  readonly #decoder = new TextDecoder();
  readonly #parser = new SaxesParser();
  #depth = 0;
  /** Characters that the parser has been given since the end of the last tag. */
  #sinceTag = 0;

  constructor(file: ModelFile, listener: XmlListener) {
    [this.#file, this.#listener] = [file, listener];
    this.#parser.on('opentag', ({ name, attributes }) => {
      if (++this.#depth > MAX_DEPTH) throw file.error(`its XML nests deeper than the limit of ${MAX_DEPTH}`);
      this.#sinceTag = 0;
      listener.open(name, attributes);
    });
    this.#parser.on('closetag', ({ name }) => {
      this.#depth--;
      this.#sinceTag = 0;
      listener.close?.(name);
    });
    this.#parser.on('doctype', () => {
      throw file.error('it has a DOCTYPE, which 3MF forbids');
    });
    this.#parser.on('error', ({ message }) => {
      // The parser's line and column would not count what was skimmed.
      throw file.error(`its XML is damaged or truncated (${message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 80)})`);
    });
  }

  /** The parser is fed up to each `>` in turn, so that the listener skims only from the end of a real tag. */
  push(piece: Uint8Array): void {
    const text = this.#decoder.decode(piece, { stream: true });
    for (let at = 0; at < text.length;) {
      const end = text.indexOf('>', at) + 1 || text.length;
      this.#sinceTag += end - at;
      if (this.#sinceTag > MAX_BETWEEN_TAGS) throw this.#file.error('it has a tag or a text that does not end');
      this.#parser.write(text.slice(at, end));
      at = this.#sinceTag ? end : (this.#listener.skim?.(text, end) ?? end);
    }
  }

  end(): void {
    this.#parser.close();
  }
}

/** Names one entry of an archive in messages. */
export const fileOf = ({ file }: Zip, name: string): ModelFile =>
  new ModelFile(`${file.name}/${name}`, new Uint8Array(), file.warnings);

export async function readXml(zip: Zip, name: string, listener: XmlListener): Promise<void> {
  const xml = new XmlStream(fileOf(zip, name), listener);
  await zip.stream(name, (piece) => xml.push(piece));
  xml.end();
}
