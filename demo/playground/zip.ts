import { zipSync } from 'fflate';
import libraryPaths from 'site:library';
import { isWebAddress, pathOf } from '../file-names.js';
import { redirectImports } from '../library-module.js';
import { sanitize } from '../sanitize.js';
import { checkSize, isKernelFile, LIBRARY_SCRIPT, PAGE_HEAD, siteFile } from './page-parts.js';

/** The files that must lie beside a page, by their paths from it. No path leads out of its folder. */
export function filesBeside(files: Map<string, Blob>): Map<string, Blob> {
  const inside = (url: string): string =>
    pathOf(url)
      .split(/[/\\]/)
      .filter((step) => !/^\.{0,2}$/.test(step))
      .join('/');
  return new Map([...files].filter(([url]) => !isWebAddress(url)).map(([url, blob]) => [inside(url), blob]));
}

/** A folder to put on a server: the page, the library and the files. The scene's JavaScript goes in only `withScripts`. */
export async function zippedSite(markup: string, files: Map<string, Blob>, withScripts: boolean): Promise<Blob> {
  const entries = filesBeside(files);
  checkSize(entries);
  const hasKernel = [...files.keys()].some(isKernelFile);
  const library = libraryPaths.filter((path) => hasKernel || !isKernelFile(path));
  await Promise.all(library.map(async (path) => entries.set(path, await siteFile(path))));
  const { content, scripts } = sanitize(markup);
  const ownScripts = withScripts
    ? scripts.map((code) => `<script type="module">${redirectImports(code, './meshlight.js')}</script>`)
    : [];
  const lines = [PAGE_HEAD, LIBRARY_SCRIPT, content.innerHTML.trim(), ...ownScripts, '</html>\n'];
  entries.set('index.html', new Blob([lines.join('\n')]));
  const bytes = await Promise.all(
    [...entries].map(async ([path, blob]) => [path, new Uint8Array(await blob.arrayBuffer())]),
  );
  return new Blob([zipSync(Object.fromEntries(bytes), { level: 1 }) as BlobPart], { type: 'application/zip' });
}
