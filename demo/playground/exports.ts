import { encodeLink } from './link.js';
import { confirmDone, notify } from './notices.js';
import { oneFilePage } from './one-file.js';
import type { Workbench } from './workbench.js';

const LIBRARY_SCRIPT = '<script type="module" src="meshlight.js"></script>';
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

export async function copyHtml({ editor }: Workbench): Promise<void> {
  const hasLibrary = /<script[^>]*\ssrc=[^>]*meshlight/.test(editor.text);
  if (!(await copy(hasLibrary ? editor.text : `${LIBRARY_SCRIPT}\n${editor.text}`))) {
    throw new Error('The browser keeps this page from the clipboard. Select the markup and copy it instead.');
  }
  confirmDone('Copied, with the script tag.');
}

export async function savePicture(bench: Workbench): Promise<void> {
  bench.flush();
  save(new Blob([await bench.preview.ask('picture')], { type: 'image/png' }), 'scene.png');
}

export async function downloadPage(bench: Workbench): Promise<void> {
  await bench.drawn();
  const { text } = bench.editor;
  const { hasScripts, scriptsHaveRun } = bench;
  save(await oneFilePage(text, await bench.files.usedBy(text), scriptsHaveRun), 'scene.html');
  if (hasScripts && !scriptsHaveRun) notify('done', 'Saved without its script. To include that, run it first.');
}

export async function shareLink({ editor, files }: Workbench): Promise<void> {
  const link = new URL(`#${await encodeLink(editor.text)}`, location.href).href;
  const field = Object.assign(document.createElement('input'), { value: link, readOnly: true, ariaLabel: 'Link' });
  field.onfocus = () => field.select();
  const own = [...(await files.usedBy(editor.text)).values()].some((blob) => files.own.includes(blob as File));
  const outcome = (await copy(link)) ? 'Link copied.' : 'Copy this link.';
  notify('done', own ? `${outcome} Your own files are not in it: Download includes them.` : outcome, field);
}
