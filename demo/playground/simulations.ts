import type { Requests, SceneFiles } from './files.js';

export const SERIES_FILE = /\.pvd$/i;
export const VTK_FILE = /\.(vt[kupsri]|pvd)$/i;

const SEARCHED_BYTES = 2 ** 26;
const XML_ARRAY = /<(?:Point|Cell)Data\b[^>]*(?<!\/)>\s*<DataArray\b[^>]*?\sName="([^"<]+)"/;
const LEGACY_ARRAY = /^(?:(?:SCALARS|VECTORS) +|(?:POINT|CELL)_DATA +\d+\s+FIELD +\S+ +\d+\s+)([!-~]+) /m;

/** Whether the start of a VTK file tells of image data with more than one point along every axis. */
export function isSolidImage(head: string): boolean {
  const numbers = (pattern: RegExp): number[] | undefined => pattern.exec(head)?.[1].trim().split(/\s+/).map(Number);
  const extent = numbers(/<ImageData\b[^>]*\sWholeExtent=["']([^"']+)/);
  if (extent) return [0, 2, 4].every((low) => extent[low + 1] > extent[low]);
  return !!numbers(/^DATASET +STRUCTURED_POINTS[^]*?^DIMENSIONS((?: +\d+){3})/im)?.every((count) => count > 1);
}

/** A tag that colours a VTK file by its first array, and gives a series a timeline. `files` came with it. */
export async function simulationMarkup(file: File, src: string, files: File[]): Promise<string> {
  const isSeries = SERIES_FILE.test(file.name);
  const data = isSeries ? files.find(({ name }) => VTK_FILE.test(name) && !SERIES_FILE.test(name)) : file;
  const text = (await data?.slice(0, SEARCHED_BYTES).text()) ?? '';
  const name = XML_ARRAY.exec(text)?.[1] ?? LEGACY_ARRAY.exec(text)?.[1].replaceAll('%20', ' ');
  // Normals all have the length 1, and VTK's own arrays are bookkeeping.
  const colors = name && !/["<%]|^vtk|^[Nn]ormals$/.test(name) ? ` color-by="${name}" legend` : '';
  return `<mesh-viewer ${src}${colors}${isSeries ? ' timeline' : ''} panel></mesh-viewer>\n`;
}

/** Adds the steps of each series that its clock has not reached yet, so that a download holds them all. */
export async function withAllSteps(asked: Requests, files: SceneFiles): Promise<Requests> {
  const requests = new Map(asked);
  for (const [url, blob] of asked) {
    if (!blob || !SERIES_FILE.test(url)) continue;
    const series = new DOMParser().parseFromString(await blob.text(), 'text/xml');
    for (const dataset of series.querySelectorAll('DataSet[file]')) {
      const steps = dataset
        .getAttribute('file')!
        .split(/[/\\]/)
        .filter((step) => step !== '.');
      const step = url.replace(/[^/]*$/, '') + steps.map(encodeURIComponent).join('/');
      if (!requests.has(step)) await files.find(step, requests);
    }
  }
  return requests;
}
