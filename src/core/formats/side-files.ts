import type { ImageFile } from '../geometry/types.js';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.js';
import { cached, ModelError, plainBytes } from './model-file.js';
import { percentDecoded } from './percent-decoded.js';
import { whyStandIn } from './stand-in.js';

type MaybeBytes = Uint8Array | ArrayBuffer | null | undefined;
/** What it throws counts as "not found", unless that is a `ModelError`, whose message is then the cause. */
export type ReadFile = (name: string) => MaybeBytes | Promise<MaybeBytes>;

export type Found = { path: string; bytes: Uint8Array };
export type Lookup = Found | { fault: string };

const NOT_FOUND = 'it was not found';
const WEB_ADDRESS = /^https?:\/\//i;
/** A root, a home folder, a drive or a scheme such as file:. */
const ABSOLUTE = /^(\/|~\/|[a-z][a-z\d+.-]*:)/i;

/** A URI that says more than a path can: it starts at a server's root, or has a query. */
const MORE_THAN_A_PATH = /^\/|\?/;

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function resolve(folder: string, path: string): string {
  if (WEB_ADDRESS.test(folder)) return folder + path.split('/').map(encodeURIComponent).join('/');
  const steps: string[] = [];
  for (const step of (folder + path).split('/')) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** Where to look for a path that a file in `folder` names, best guess first. */
export function candidatePaths(written: string, folder: string): string[] {
  if (WEB_ADDRESS.test(written)) return [written];
  const path = (/^file:/i.test(written) ? percentDecoded(written) : written).replaceAll('\\', '/');
  const steps = path.split(/[/:]/).filter(Boolean);
  const name = steps.at(-1) ?? '';
  // Blender starts a path from its own file with two slashes.
  const relative = written.startsWith('//') ? path.slice(2) : ABSOLUTE.test(path) ? name : path;
  const guesses = [
    resolve(folder, relative),
    resolve('', relative),
    resolve(folder, name),
    resolve(folder, steps.slice(-2).join('/')),
    resolve('', name),
    resolve(folder, relative.toLowerCase()),
  ];
  const isAllowed = (guess: string): boolean =>
    !ABSOLUTE.test(guess) || (WEB_ADDRESS.test(folder) && guess.startsWith(folder));
  return name ? [...new Set(guesses)].filter((guess) => guess && isAllowed(guess)) : [];
}

/** The files that a model names. Each is asked for once. */
export class SideFiles {
  readonly #lookups = new Map<string, Promise<Lookup>>();
  readonly #uriLookups = new Map<string, Promise<Lookup>>();
  readonly #images = new Map<Found, ImageFile>();
  readonly #readFile?: ReadFile;
  readonly #readUri?: ReadFile;

  /** `readUri` is for a model on a server, where a URI can be asked for just as it is written. */
  constructor(readFile?: ReadFile, readUri?: ReadFile) {
    this.#readFile = readFile;
    this.#readUri = readUri;
  }

  /** The same files, with none of them kept. */
  afresh(): SideFiles {
    return new SideFiles(this.#readFile, this.#readUri);
  }

  /** `folder` is that of the file which names the path, from the model's own. */
  async find(written: string, folder = '', uri = ''): Promise<Lookup> {
    const guesses = candidatePaths(written, folder).map(
      (path) => () => cached(this.#lookups, path, () => lookUp(path, this.#readFile)),
    );
    if (this.#readUri && MORE_THAN_A_PATH.test(uri) && !WEB_ADDRESS.test(uri)) {
      guesses.unshift(() => cached(this.#uriLookups, uri, () => lookUp(uri, this.#readUri)));
    }
    let fault = NOT_FOUND;
    for (const guess of guesses) {
      const lookup = await guess();
      if ('bytes' in lookup) return lookup;
      if (fault === NOT_FOUND) fault = lookup.fault;
    }
    return { fault };
  }

  async image(written: string, folder?: string, uri?: string): Promise<ImageFile | { fault: string }> {
    const lookup = await this.find(written, folder, uri);
    if ('fault' in lookup) return lookup;
    // A copy, since the result may be transferred and the caller may still need its own bytes.
    return cached(this.#images, lookup, () => ({ name: lookup.path, bytes: lookup.bytes.slice() }));
  }
}

async function lookUp(path: string, read: ReadFile | undefined): Promise<Lookup> {
  let content: MaybeBytes;
  try {
    content = await read?.(path);
  } catch (error) {
    return { fault: error instanceof ModelError ? error.message : NOT_FOUND };
  }
  if (!content) return { fault: NOT_FOUND };
  const bytes = plainBytes(content);
  const fault = bytes.length > MAX_FILE_BYTES ? TOO_LARGE : whyStandIn(bytes);
  return fault ? { fault } : { path, bytes };
}
