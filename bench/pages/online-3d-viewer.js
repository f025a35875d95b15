import { Camera, Coord3D, EmbeddedViewer } from 'online-3d-viewer';
import { addTag, FOV, MODEL_VIEW } from './setting.js';

// It has no setting for where OpenCASCADE lies. It fetches its worker's text, and writes the other two addresses into that.
const CDN = /https:\/\/cdn\.jsdelivr\.net\/npm\/occt-import-js@[\d.]+\/dist\//g;
const local = (text) => text.replace(CDN, `${location.origin}/occt/`);
const { fetch: platformFetch, Blob: PlatformBlob } = window;
window.fetch = (url, options) => platformFetch(local(url), options);
window.Blob = class extends PlatformBlob {
  constructor(parts, options) {
    super(
      parts.map((part) => (typeof part === 'string' ? local(part) : part)),
      options,
    );
  }
};

export async function step({ url }) {
  const holder = addTag('div');
  const [eye, target, up] = [MODEL_VIEW.position, MODEL_VIEW.target, [0, 1, 0]].map((each) => new Coord3D(...each));
  const viewer = await new Promise((resolve, reject) => {
    const embedded = new EmbeddedViewer(holder, {
      camera: new Camera(eye, target, up, FOV),
      onModelLoaded: () => resolve(embedded.GetViewer()),
      onModelLoadFailed: () => reject(new Error('Online3DViewer could not read the file.')),
    });
    embedded.LoadModelFromUrlList([url]);
  });
  // Its canvas keeps a picture only until that is shown.
  return () => (viewer.Render(), [holder.querySelector('canvas')]);
}
