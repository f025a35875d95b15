import type { FileKind, Watch } from '../messages.js';
import { encodeLink } from './link.js';
import { button, complain, dismiss, listOf, notify } from './notices.js';
import { oneFilePage } from './one-file.js';
import { isKernelFile, LIBRARY_SCRIPT } from './page-parts.js';
import { withAllSteps } from './simulations.js';
import type { Workbench } from './workbench.js';
import { filesBeside, zippedSite } from './zip.js';

const KEEP_URL_MS = 60_000;

function save(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

async function loadedFiles(bench: Workbench): Promise<Map<string, Blob>> {
  const requests = await withAllSteps(await bench.presentRequests(), bench.files);
  return new Map([...requests].filter((entry): entry is [string, Blob] => !!entry[1]));
}

async function download(bench: Workbench, pack: typeof oneFilePage, name: string): Promise<void> {
  const { text } = bench.editor;
  const files = await loadedFiles(bench);
  if (text !== bench.editor.text) return download(bench, pack, name);
  const { hasScripts, scriptsHaveRun } = bench;
  save(await pack(text, files, scriptsHaveRun), name);
  if (hasScripts && !scriptsHaveRun) notify('done', 'Saved without its script. To include that, run it first.');
}

export const downloadPage = (bench: Workbench): Promise<void> => download(bench, oneFilePage, 'scene.html');

export async function copyHtml(bench: Workbench): Promise<void> {
  const { text } = bench.editor;
  const hasLibrary = /<script[^>]*\ssrc=[^>]*meshlight/.test(text);
  if (!(await copy(hasLibrary ? text : `${LIBRARY_SCRIPT}\n${text}`))) {
    throw new Error('The browser keeps this page from the clipboard. Select the markup and copy it instead.');
  }
  const getZip = (): void => void download(bench, zippedSite, 'scene.zip').catch(complain);
  const needs = (names: string[]): string =>
    `Copied. The page must be on a web server, with ${listOf(['meshlight.js', 'its chunks folder', ...names])} beside it.`;
  const notice = notify('done', needs(['any files that it names']), button('Download all as ZIP', getZip));
  const names = [...filesBeside(await loadedFiles(bench)).keys()];
  notice.querySelector('span')!.textContent = needs(names.filter((name) => !isKernelFile(name)));
}

/** The result says what its blob is, and a stranger's script may run there: only these types are saved. */
const TYPES: Record<FileKind, Record<string, string>> = {
  png: { png: 'image/png' },
  'large-png': { png: 'image/png' },
  svg: { svg: 'image/svg+xml' },
  video: { mp4: 'video/mp4', webm: 'video/webm' },
  glb: { glb: 'model/gltf-binary' },
  stl: { stl: 'model/stl' },
  usdz: { usdz: 'model/vnd.usdz+zip' },
};

export async function saveFile(bench: Workbench, kind: FileKind, watch?: Watch): Promise<void> {
  bench.flush();
  for (const topic of ['problem', 'done']) dismiss(topic);
  const { blob, losses } = await bench.preview.ask(kind, watch);
  const types = Object.entries(TYPES[kind]);
  const [ending, type] = types.find(([, each]) => each === blob.type) ?? types[0];
  save(new Blob([blob], { type }), `scene.${ending}`);
  if (losses) notify('done', `Saved. ${losses}`);
}

export async function saveVideo(bench: Workbench): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const progress = Object.assign(document.createElement('progress'), { value: 0, ariaLabel: 'Video' });
  const cancel = button('Cancel', () => dismiss('video'), '');
  const notice = notify('video', 'Making the video…', progress, cancel);
  notice.addEventListener('dismiss', () => controller.abort());
  try {
    await saveFile(bench, 'video', { signal, onProgress: (share) => (progress.value = share) });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (notice.isConnected) dismiss('video');
  }
}

export async function shareLink(bench: Workbench): Promise<void> {
  const { text } = bench.editor;
  const link = new URL(`#${await encodeLink(text)}`, location.href).href;
  const field = Object.assign(document.createElement('input'), { value: link, readOnly: true, ariaLabel: 'Link' });
  field.onfocus = () => field.select();
  const outcome = (await copy(link)) ? 'Link copied.' : 'Copy this link.';
  if (text !== bench.editor.text) return;
  const notice = notify('done', outcome, field);
  const own = new Set<Blob>(bench.scene.files);
  if (!own.size || ![...(await loadedFiles(bench)).values()].some((blob) => own.has(blob))) return;
  notice.querySelector('span')!.append(' Your own files are not in it: Download includes them.');
}
