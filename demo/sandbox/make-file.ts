import type { Answers, FileKind, Watch } from '../messages.js';
import type { Viewer } from '../viewers.js';

const LARGE_SIDE = 4000;
const VIDEO_SIDE = 1280;

export async function makeFile(viewer: Viewer | undefined, kind: FileKind, watch: Watch): Promise<Answers[FileKind]> {
  if (!viewer) throw new Error('There is no viewer to export.');
  const longer = viewer.clientWidth < viewer.clientHeight ? 'height' : 'width';
  const onPage = { background: 'var(--page)' };
  // Light text on a transparent picture would vanish on paper and on most slides.
  const isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  if (kind === 'png') return { blob: await viewer.toBlob(isDark ? onPage : {}) };
  if (kind === 'large-png') return { blob: await viewer.toBlob({ ...onPage, [longer]: LARGE_SIDE }) };
  if (kind === 'svg')
    return { blob: await viewer.toBlob({ ...(isDark && onPage), type: 'image/svg+xml', crop: true }) };
  if (kind === 'video') return { blob: await viewer.toVideo({ ...onPage, ...watch, [longer]: VIDEO_SIDE }) };
  const losses: string[] = [];
  const hear = (event: Event): void => void losses.push((event as CustomEvent<{ message: string }>).detail.message);
  viewer.addEventListener('warning', hear);
  const blob = await viewer.toModel(kind).finally(() => viewer.removeEventListener('warning', hear));
  return { blob, losses: losses.join(' ') };
}
