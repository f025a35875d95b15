import type { FileFormat, Recording } from '../../panel/model.js';
import { isOnDarkPage, pageBackground } from '../export/background.js';
import type { PictureOptions, VideoOptions } from '../export/options.js';

export interface Exporter extends HTMLElement {
  toBlob(options?: PictureOptions): Promise<Blob>;
  toVideo(options?: VideoOptions): Promise<Blob>;
  toModel(format: 'glb' | 'stl' | 'usdz'): Promise<Blob>;
}

const KEEP_URL_MS = 60_000;
/** A figure on a page is often too small for a slide. */
const VIDEO_SIDE = 1280;

function download(viewer: Exporter, blob: Blob, ending: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: `${viewer.id || viewer.localName}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

async function saveModel(viewer: Exporter, format: 'glb' | 'stl' | 'usdz'): Promise<string | undefined> {
  let losses: string | undefined;
  const hear = (event: Event): void => void (losses = (event as CustomEvent<{ message: string }>).detail.message);
  viewer.addEventListener('warning', hear);
  download(viewer, await viewer.toModel(format).finally(() => viewer.removeEventListener('warning', hear)), format);
  return losses;
}

/** What the panel's buttons do. Resolves to what the file leaves out. */
export async function saveFile(viewer: Exporter, format: FileFormat, watch?: Recording): Promise<string | undefined> {
  if (format === 'glb' || format === 'stl' || format === 'usdz') return saveModel(viewer, format);
  const longer = viewer.clientWidth < viewer.clientHeight ? 'height' : 'width';
  // Light text and axes on a transparent picture would vanish on paper and on most slides.
  const background = isOnDarkPage(viewer) ? pageBackground(viewer) : undefined;
  if (format === 'svg') download(viewer, await viewer.toBlob({ background, type: 'image/svg+xml', crop: true }), 'svg');
  else if (format === 'png') download(viewer, await viewer.toBlob({ background }), 'png');
  else {
    const video = await viewer.toVideo({ ...watch, [longer]: VIDEO_SIDE });
    download(viewer, video, video.type.split('/')[1]);
  }
  return undefined;
}
