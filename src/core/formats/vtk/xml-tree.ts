import { SaxesParser } from 'saxes';
import { decodeText, type ModelFile } from '../model-file.js';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** Where its runs of text lie in the file. */
  texts: [start: number, end: number][];
}

const [LESS, GREATER] = [60, 62];
const MAX_ELEMENTS = 1_000_000;

export const childrenOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => child.name === name) ?? [];

/** The parser sees only the tags: the text is nearly all of a file, and what is appended to it is not XML. */
export function readXmlTree(file: ModelFile): XmlElement {
  const { bytes } = file;
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], texts: [] }];
  const [document] = open;
  let [count, endsTag, at] = [0, true, bytes.indexOf(LESS)];
  parser.on('opentag', ({ name, attributes }) => {
    if (++count > MAX_ELEMENTS) throw file.error('its XML has more than the limit of a million elements');
    const element = { name, attributes, children: [], texts: [] };
    open.at(-1)!.children.push(element);
    open.push(element);
    endsTag = true;
  });
  parser.on('closetag', () => void ((endsTag = true), open.pop()));
  parser.on('comment', () => void (endsTag = true));
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 80);
    throw file.error(`its XML is damaged or truncated (${cause})`, file.lineAt(at));
  });
  while (at < bytes.length && (open.length > 1 || !count)) {
    const end = bytes.indexOf(GREATER, at) + 1 || bytes.length;
    endsTag = false;
    parser.write(decodeText(bytes.subarray(at, end)));
    at = end;
    if (!endsTag) continue;
    const element = open.at(-1)!;
    if (element.name === 'AppendedData') {
      element.texts.push([at, bytes.length]);
      return document.children[0];
    }
    const next = bytes.indexOf(LESS, at);
    element.texts.push([at, (at = next < 0 ? bytes.length : next)]);
  }
  parser.close();
  return document.children[0];
}
