// What the one-file page and the ZIP have in common.
import libraryPaths from 'site:library';

const MAX_BYTES = 100 * 2 ** 20;

export const LIBRARY_SCRIPT = '<script type="module" src="meshlight.js"></script>';

export const PAGE_HEAD = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>meshlight scene</title>`;

const KERNEL_FOLDER = 'chunks/occt/';
export const KERNEL_LICENSE = `${KERNEL_FOLDER}LICENSE.txt`;

/** OpenCASCADE's files, which only a scene with a STEP file asks for. */
export const isKernelFile = (path: string): boolean => path.startsWith(KERNEL_FOLDER) && libraryPaths.includes(path);

export function checkSize(files: Map<string, Blob>): void {
  if ([...new Set(files.values())].reduce((bytes, { size }) => bytes + size, 0) <= MAX_BYTES) return;
  throw new Error(`This scene’s files pass the limit of ${MAX_BYTES / 2 ** 20} MiB for a download.`);
}

export async function siteFile(path: string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`Could not load ${path}: the server answered ${response.status}.`);
  return response.blob();
}
