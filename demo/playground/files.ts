import siteFiles from 'site:files';
import { fileKey, isWebAddress, nameKey, NOT_FOUND } from '../file-names.js';
import type { FileReply } from '../messages.js';
import { Hosts } from './hosts.js';
import { isKernelFile } from './page-parts.js';
import type { Scene } from './scene.js';

export const MODEL_FILE =
  /\.(obj|stl|ply|splat|spz|3mf|gltf|glb|step|stp|vt[kupsri]|pvd|la[sz]|csv|tsv|xyz|json|npy|nii|nrrd|zip)(\.gz)?$/i;
export const PICTURE_FILE = /\.(png|jpe?g|webp|avif|gif|tga|ktx2|hdr)$/i;

/** Every URL that a result has asked for, with the file if there was one. */
export type Requests = Map<string, Blob | undefined>;

async function download(url: string, options?: RequestInit): Promise<FileReply> {
  try {
    const response = await fetch(url, options);
    return response.ok ? await response.blob() : { status: response.status, statusText: response.statusText };
  } catch {
    return undefined;
  }
}

/** Finds the files that one scene asks for: the reader's own, the site's, or another host's with their consent. */
export class SceneFiles {
  readonly hosts = new Hosts();
  readonly #downloaded = new Map<string, Blob>();
  readonly #scene: Pick<Scene, 'markup' | 'files'>;

  constructor(scene: Pick<Scene, 'markup' | 'files'>) {
    this.#scene = scene;
  }

  /** Notes the outcome in `requests`. */
  async find(url: string, requests: Requests): Promise<FileReply> {
    const reply = this.#ownFile(url) ?? this.#downloaded.get(url) ?? (await this.#download(url));
    requests.set(url, reply instanceof Blob ? reply : undefined);
    return reply;
  }

  lacks(url: string): boolean {
    return !isWebAddress(url) && !this.#ownFile(url) && !this.#isSiteFile(url);
  }

  /** A reader's model must not get one of the site's materials or textures because it happens to share the name. */
  #isSiteFile(url: string): boolean {
    if (isKernelFile(url)) return true;
    if (!siteFiles.includes(url)) return false;
    const { markup, files } = this.#scene;
    const isNamedModel = (name: string): boolean =>
      MODEL_FILE.test(name) && markup.includes(name) && !this.#ownFile(name);
    return !files.length || markup.includes(url) || siteFiles.some(isNamedModel);
  }

  #ownFile(url: string): File | undefined {
    const key = fileKey(url);
    return this.#scene.files.find(({ name }) => nameKey(name) === key);
  }

  async #download(url: string): Promise<FileReply> {
    if (this.lacks(url)) return NOT_FOUND;
    if (!isWebAddress(url)) return download(url);
    await this.hosts.consentFor(new URL(url, location.href).origin);
    const reply = await download(url, { credentials: 'omit', referrerPolicy: 'no-referrer' });
    if (reply instanceof Blob) this.#downloaded.set(url, reply);
    return reply;
  }
}
