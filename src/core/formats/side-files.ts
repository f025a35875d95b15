import type { ImageFile } from '../geometry/types.js';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.js';
import { quotePath, type ModelFile } from './model-file.js';
import { whyStandIn } from './recognize.js';

type MaybeBytes = Uint8Array | ArrayBuffer | null | undefined;
export type ReadFile = (name: string) => MaybeBytes | Promise<MaybeBytes>;

export type Lookup = { path: string; bytes: Uint8Array } | { fault: string };

const NOT_FOUND = 'it was not found';
const WEB_ADDRESS = /^https?:\/\//i;
/** A root, a home folder, a drive or a scheme such as file:. */
const ABSOLUTE = /^(\/|~\/|[a-z][a-z\d+.-]*:)/i;

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A writer that does not encode leaves a bare % in the name.
    return text;
  }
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
  private readonly lookups = new Map<string, Promise<Lookup>>();
  private readonly images = new Map<string, ImageFile>();

  constructor(
    private readonly model: ModelFile,
    private readonly readFile: ReadFile | undefined,
  ) {}

  /** `folder` is that of the file which names the path, from the model's own. */
  async find(written: string, folder = ''): Promise<Lookup> {
    let fault = NOT_FOUND;
    for (const path of candidatePaths(written, folder)) {
      if (!this.lookups.has(path)) this.lookups.set(path, this.read(path));
      const lookup = await this.lookups.get(path)!;
      if ('bytes' in lookup) return lookup;
      if (fault === NOT_FOUND) fault = lookup.fault;
    }
    return { fault };
  }

  /** Warns, and gives nothing, when the image cannot be had. */
  async image(written: string, folder = ''): Promise<ImageFile | undefined> {
    const lookup = await this.find(written, folder);
    if ('fault' in lookup) {
      this.model.warn(`the texture ${quotePath(written)} is left out: ${lookup.fault}`);
      return undefined;
    }
    const { path, bytes } = lookup;
    // A copy, since the result may be transferred and the caller may still need its own bytes.
    if (!this.images.has(path)) this.images.set(path, { name: path, bytes: new Uint8Array(bytes) });
    return this.images.get(path);
  }

  private async read(path: string): Promise<Lookup> {
    let content: MaybeBytes;
    try {
      content = await this.readFile?.(path);
    } catch {
      return { fault: NOT_FOUND };
    }
    if (!content) return { fault: NOT_FOUND };
    const bytes = plainBytes(content);
    const fault = bytes.length > MAX_FILE_BYTES ? TOO_LARGE : whyStandIn(bytes);
    return fault ? { fault } : { path, bytes };
  }
}

/** The same memory as a plain Uint8Array: a Node Buffer's `slice` does not copy, and a second class slows loops. */
export function plainBytes(content: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(content)
    ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
    : new Uint8Array(content);
}
