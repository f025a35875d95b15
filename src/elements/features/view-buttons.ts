import { css, html, nothing, render } from 'lit';
import type { Tag } from '../content/content.js';
import { listen } from '../dom.js';
import { about, complainOf } from '../problems.js';
import { STANDARD_VIEWS, type Settings } from '../viewer/params.js';
import { addOverlay, type Feature } from './feature.js';

export interface ViewButtonsHost extends Tag {
  readonly settings: Settings;
  readonly cameraController: { readonly moved: boolean };
  resetFigure(): void;
}

const styles = css`
  [part='view-buttons'].chip {
    display: flex;
    flex-wrap: wrap;
    padding: 2px;
  }
  [part='view-buttons'] button {
    padding: 4px 7px;
    border: 0;
    border-radius: 4px;
    background: none;
    color: inherit;
    font: inherit;
  }
  [part='view-buttons'] button:hover {
    background: color-mix(in srgb, currentcolor 14%, transparent);
  }
  [part='view-buttons'] button[aria-pressed='true'] {
    background: color-mix(in srgb, var(--ml-accent) 70%, #000);
    color: #fff;
  }
  .icon {
    display: none;
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  /* On a phone the buttons keep to one row: the views scroll, and two words give way to icons. */
  @container (width < 520px) {
    [part='view-buttons'].chip {
      flex: 1 1 0;
      flex-wrap: nowrap;
      max-width: max-content;
      min-width: 0;
      overflow-x: auto;
      scrollbar-width: none;
      pointer-events: auto;
      white-space: nowrap;
    }
    .chip:has(> .icon) {
      padding: 6px 8px;
    }
    .icon {
      display: block;
    }
    .icon + span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
  }
  /* The page's own background is not behind a viewer that fills the screen. */
  :host(:fullscreen) {
    background-color: Canvas;
  }
`;

const RESET_ICON = 'M3 6a5.4 5.4 0 1 1-.2 3.6M2.5 2.5V6H6';
const FULL_SCREEN_ICON = 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4';

const labelled = (path: string, words: string): unknown =>
  html`<svg class="icon" width="16" height="16" aria-hidden="true"><path d=${path} /></svg><span>${words}</span>`;

const capitalized = (name: string): string => name[0].toUpperCase() + name.slice(1);

/** Commas keep together a name that holds spaces. */
const namesIn = (list: string, known: string[]): string[] =>
  list.split(',').flatMap((piece) => (known.includes(piece.trim()) ? piece.trim() : (piece.match(/\S+/g) ?? [])));

/** A button for each view, one that resets, and one for full screen. */
export function attach(viewer: ViewButtonsHost): Feature {
  const overlay = addOverlay(viewer, 'buttons', styles);
  const page = viewer.ownerDocument;
  const isFullScreen = (): boolean => viewer.matches(':fullscreen');
  const toggleFullScreen = (): Promise<void> =>
    (isFullScreen() ? page.exitFullscreen() : viewer.requestFullscreen()).catch(({ message }: Error) =>
      viewer.complain(`could not fill the screen: ${message}`),
    );

  function viewButton(name: string): unknown {
    const pressed = viewer.settings.view === name && !viewer.cameraController.moved;
    const show = (): void => viewer.edit('view', name);
    return STANDARD_VIEWS.includes(name)
      ? html`<button part="standard-view" aria-pressed=${pressed} @click=${show}>${capitalized(name)}</button>`
      : html`<button part="named-view" aria-pressed=${pressed} @click=${show}>${name}</button>`;
  }

  function update(): void {
    const views = [...new Set(viewer.table.view.offers!(viewer))];
    const all = [...views, 'reset', 'full-screen'];
    const { viewButtons } = viewer.settings;
    const wanted = typeof viewButtons === 'string' ? namesIn(viewButtons, all) : all;
    const unknown = wanted.filter((name) => !all.includes(name));
    const message = `view-buttons lists ${unknown.join(', ')}, which is none of ${all.join(', ')}.`;
    complainOf(
      viewer,
      'view-buttons',
      about('view-buttons', unknown.length > 0 && page.readyState !== 'loading' && message),
    );
    const names = wanted.filter((name) => views.includes(name));
    const group = html`<div part="view-buttons" class="chip" role="group" aria-label="Views">
      ${names.map(viewButton)}
    </div>`;
    const reset = html`<button part="reset" class="chip" @click=${() => viewer.resetFigure()}>
      ${labelled(RESET_ICON, 'Reset view')}
    </button>`;
    const fullScreen = html`<button part="full-screen" class="chip" @click=${toggleFullScreen}>
      ${labelled(FULL_SCREEN_ICON, isFullScreen() ? 'Leave full screen' : 'Full screen')}
    </button>`;
    render(
      [
        names.length ? group : nothing,
        wanted.includes('reset') ? reset : nothing,
        wanted.includes('full-screen') && page.fullscreenEnabled ? fullScreen : nothing,
      ],
      overlay.element,
    );
  }

  const stop = listen(page, 'fullscreenchange', update);
  update();
  return {
    update,
    dispose() {
      stop();
      complainOf(viewer, 'view-buttons', []);
      overlay.remove();
    },
  };
}
