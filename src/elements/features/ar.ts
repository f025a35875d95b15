import { css, html, nothing, render } from 'lit';
import type { Tag } from '../content/content.js';
import { listen, windowOf } from '../dom.js';
import type { Stage } from '../viewer/stage.js';
import { addOverlay, type Feature } from './feature.js';
import { hostedModel } from './hosted-model.js';

export interface ArHost extends Tag {
  readonly stage: Stage;
  readonly cameraController: { readonly zUp: boolean };
  toModel(format: 'usdz'): Promise<Blob>;
}

const styles = css`
  [part='ar'].chip {
    display: flex;
    align-items: center;
    gap: 6px;
    position: relative;
    white-space: nowrap;
  }
  /* A finger needs more room than the chip has. */
  [part='ar']::after {
    content: '';
    position: absolute;
    inset: -8px -3px;
  }
  [part='ar'] svg {
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.3;
    stroke-linejoin: round;
  }
  [part='ar'].ready {
    background: color-mix(in srgb, var(--ml-accent) 70%, #000);
    color: #fff;
  }
`;

const CUBE_ICON = 'M8 1.5l5.6 3.2v6.6L8 14.5l-5.6-3.2V4.7zM2.4 4.7L8 8l5.6-3.3M8 8v6.5';

const button = (words: string, press: () => unknown, isReady = false): unknown =>
  html`<button part="ar" class=${isReady ? 'chip ready' : 'chip'} @click=${press}>
    <svg width="16" height="16" aria-hidden="true"><path d=${CUBE_ICON} /></svg><span aria-live="polite">${words}</span>
  </button>`;

/** Both systems start from a click on a link. Quick Look also wants an image as the link's only child. */
function follow(viewer: ArHost, properties: Partial<HTMLAnchorElement>): void {
  const page = viewer.ownerDocument;
  const link = Object.assign(page.createElement('a'), properties, { hidden: true });
  link.append(page.createElement('img'));
  // The page has heard of the reader's own click already.
  link.addEventListener('click', (event) => event.stopPropagation());
  viewer.shadowRoot!.appendChild(link).click();
  link.remove();
}

/** iOS: writes what is shown as USDZ, and opens it in Quick Look. */
function attachQuickLook(viewer: ArHost): Feature {
  const { stage } = viewer;
  const overlays = [addOverlay(viewer, 'buttons', styles), addOverlay(viewer, 'notices')];
  const [buttons, notices] = overlays.map(({ element }) => element);
  let state: 'idle' | 'writing' | 'ready' | 'disposed' = 'idle';
  /** It is kept until the next is made, because Quick Look reads it later. */
  let url = '';
  /** The stage makes a new summary whenever the scene changes. */
  let written: object | undefined;
  let failure = '';

  function open(): void {
    state = 'idle';
    follow(viewer, { rel: 'ar', href: `${url}#allowsContentScaling=0`, download: 'model.usdz' });
  }

  async function write(): Promise<void> {
    [state, failure] = ['writing', ''];
    update();
    const result = await viewer.toModel('usdz').catch((error: Error) => error);
    if (state !== 'writing') return;
    if ('message' in result) [state, failure] = ['idle', result.message];
    else {
      URL.revokeObjectURL(url);
      [state, url, written] = ['ready', URL.createObjectURL(result), stage.summarize()];
      // Quick Look opens only within a gesture. If writing has outlasted that, the reader presses once more.
      if (windowOf(viewer).navigator.userActivation?.isActive) open();
    }
    update();
  }

  function press(): void {
    if (state === 'idle') void write();
    else if (state === 'ready') open();
    update();
  }

  function update(): void {
    const summary = stage.summarize();
    // A scene that moves by itself changes all the time, and any of its poses will do.
    if (state === 'ready' && summary !== written && !summary.moves) state = 'idle';
    const words = state === 'writing' ? 'Preparing…' : state === 'ready' ? 'Open in AR' : 'View in AR';
    const hasModel = [...stage.contents].some(({ node }) => node.isShown() && node.extent());
    render(hasModel ? button(words, press, state === 'ready') : nothing, buttons);
    const notice = html`<div part="notice" class="chip message">
      <span><button aria-label="Close" @click=${() => ((failure = ''), update())}></button></span>
      <p>${failure}</p>
    </div>`;
    render(failure ? notice : nothing, notices);
  }

  /** A reader who has used another control may have chosen another colour. */
  function forget(event: Event): void {
    if (state !== 'ready' || event.composedPath().includes(buttons)) return;
    state = 'idle';
    update();
  }

  const stops = ['click', 'input'].map((type) => listen(viewer.ownerDocument, type, forget, { capture: true }));
  update();
  return {
    update,
    dispose() {
      state = 'disposed';
      URL.revokeObjectURL(url);
      for (const stop of stops) stop();
      for (const overlay of overlays) overlay.remove();
    },
  };
}

/** Where Scene Viewer is missing, the browser goes to `fallback`. */
function sceneViewerLink(file: string, fallback: string): string {
  const query = `file=${encodeURIComponent(file)}&mode=ar_preferred&resizable=false`;
  const intent = [
    'scheme=https',
    'package=com.google.android.googlequicksearchbox',
    'action=android.intent.action.VIEW',
    `S.browser_fallback_url=${encodeURIComponent(fallback)}`,
  ];
  return `intent://arvr.google.com/scene-viewer/1.2?${query}#Intent;${intent.join(';')};end;`;
}

/** Android: Scene Viewer fetches a file itself, so it can show only what a server has. */
function attachSceneViewer(viewer: ArHost): Feature {
  const overlay = addOverlay(viewer, 'buttons', styles);

  function file(): string | undefined {
    viewer.stage.flush();
    return viewer.cameraController.zUp ? undefined : hostedModel(viewer.stage.contents);
  }

  function press(): void {
    const url = file();
    if (url) follow(viewer, { href: sceneViewerLink(url, viewer.ownerDocument.URL) });
  }

  const update = (): void => void render(file() ? button('View in AR', press) : nothing, overlay.element);
  update();
  return { update, dispose: overlay.remove };
}

/** A button that places the figure in the room, on devices that can. */
export function attach(viewer: ArHost): Feature {
  if (viewer.ownerDocument.createElement('a').relList.supports('ar')) return attachQuickLook(viewer);
  if (/Android/.test(windowOf(viewer).navigator.userAgent)) return attachSceneViewer(viewer);
  return { dispose() {} };
}
