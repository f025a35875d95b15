import siteFiles from 'site:files';
import { button, dismiss, notify } from './notices.js';

export const MODEL_FILE = /\.(obj|stl|ply|gltf|glb)$/i;
export const PICTURE_FILE = /\.(png|jpe?g|webp|avif|gif)$/i;
const NAMES_OTHER_FILES = /\.(obj|mtl|ply|gltf|glb)$/i;
/** Side files are named near the start of a model. */
const SEARCHED_BYTES = 32 * 2 ** 20;

function baseName(url: string): string {
  const name = url.replace(/[?#].*/, '').replace(/.*\//, '');
  try {
    return decodeURIComponent(name).toLowerCase();
  } catch {
    return name.toLowerCase();
  }
}

async function download(url: string, options?: RequestInit): Promise<Blob | undefined> {
  const response = await fetch(url, options).catch(() => undefined);
  return response?.ok ? response.blob() : undefined;
}

/** Finds the files that one scene asks for: the reader's own, the site's, or another host's with their consent. */
export class SceneFiles {
  readonly #served = new Map<string, Blob>();
  readonly #consents = new Map<string, Promise<void>>();
  readonly #awaitingConsent = new Map<string, () => void>();

  constructor(public own: File[]) {}

  async find(url: string): Promise<Blob | undefined> {
    const blob = await this.#fetch(url);
    if (blob) this.#served.set(url, blob);
    return blob;
  }

  /** Asks about the latest host only: typing an address passes through many on the way. */
  askForConsent(): void {
    const [host, proceed] = [...this.#awaitingConsent].at(-1) ?? [];
    if (!host) return dismiss('hosts');
    const allow = (): void => {
      proceed!();
      this.#awaitingConsent.delete(host);
      this.askForConsent();
    };
    notify('hosts', `This scene asks for files from ${host}.`, button('Load them', allow));
  }

  /** Stops asking about hosts that the markup named and no longer does. */
  markupChanged(before: string, after: string): void {
    const names = (markup: string, host: string): boolean => markup.includes(`${host}/`) || markup.includes(`${host}"`);
    for (const host of this.#awaitingConsent.keys()) {
      if (!names(before, host) || names(after, host)) continue;
      this.#awaitingConsent.delete(host);
      this.#consents.delete(host);
      this.askForConsent();
    }
  }

  /** The files that this markup leads to, leaving out those that only an earlier version of it named. */
  async usedBy(markup: string): Promise<Map<string, Blob>> {
    const used = new Map<string, Blob>();
    const texts = [markup.toLowerCase()];
    for (const text of texts) {
      for (const [url, blob] of this.#served) {
        const name = baseName(url);
        if (used.has(url) || ![name, encodeURIComponent(name).toLowerCase()].some((each) => text.includes(each)))
          continue;
        used.set(url, blob);
        if (NAMES_OTHER_FILES.test(name)) texts.push((await blob.slice(0, SEARCHED_BYTES).text()).toLowerCase());
      }
    }
    return used;
  }

  async #fetch(url: string): Promise<Blob | undefined> {
    if (!/^https?:\/\//.test(url)) {
      const own = this.own.find(({ name }) => name.toLowerCase() === baseName(url));
      return own ?? (siteFiles.includes(url) ? download(url) : undefined);
    }
    await this.#consentFor(new URL(url).origin);
    return download(url, { credentials: 'omit', referrerPolicy: 'no-referrer' });
  }

  #consentFor(host: string): Promise<void> {
    if (this.#consents.has(host)) return this.#consents.get(host)!;
    const consent = new Promise<void>((resolve) => this.#awaitingConsent.set(host, resolve));
    this.#consents.set(host, consent);
    this.askForConsent();
    return consent;
  }
}
