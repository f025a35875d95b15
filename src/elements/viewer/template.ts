import { html, nothing, type TemplateResult } from 'lit/html.js';
import { KEY_HINTS } from './key-input.js';
import type { Settings } from './params.js';
import type { Playback } from './playback.js';
import type { Stage } from './stage.js';

export interface TemplateHost extends HTMLElement {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly playback: Playback;
  readonly surroundings: { readonly reducedMotion: boolean };
  readonly painter: { readonly presentable: boolean; readonly error?: Error };
  readonly cameraController: { readonly moved: boolean };
  readonly pointer: { readonly hintsAtWheel: boolean };
  readonly failure?: Error;
  redraw(): void;
  resetFigure(): void;
  requestUpdate(): void;
}

type Content = TemplateResult | typeof nothing;

const WHEEL_HINT = 'Hold Ctrl and scroll to zoom';

/** For each viewer, the error or stall whose message a reader has closed. */
const closed = new WeakMap<TemplateHost, object>();

const defaultAlt = ({ localName }: Element): string =>
  `3D ${localName.replace('-viewer', '').replace('mesh', 'model').replace('particle', 'particles')}`;

/** A button that goes away when it is pressed hands the focus to the picture. */
const pressed = (viewer: TemplateHost, act: () => unknown) => (): void => {
  viewer.focus({ preventScroll: true });
  act();
  viewer.requestUpdate();
};

function poster({ settings, stage }: TemplateHost): Content {
  const loading = settings.loading === 'lazy' && !stage.loads.mayLoad ? 'lazy' : 'eager';
  return settings.poster ? html`<img part="poster" alt="" loading=${loading} src=${settings.poster} />` : nothing;
}

function progressBar({ stage: { loads } }: TemplateHost): Content {
  if (!loads.busy) return nothing;
  const { loaded, total } = loads.progress;
  // With no total to go by, the bar nears its end and never reaches it.
  const percent = Math.round(100 * (total ? loaded / total : loaded / (loaded + 5e6)));
  return html`<slot name="progress">
    <div part="progress" role="progressbar" aria-label="Loading" aria-valuenow=${total ? percent : nothing}>
      <div part="progress-bar" .style=${`width: ${Math.max(percent, 4)}%`}></div>
    </div>
  </slot>`;
}

function message(viewer: TemplateHost): Content {
  const { failure, stage } = viewer;
  const trouble = [failure, stage.loads.stalls[0]].find((each) => each && each !== closed.get(viewer));
  if (!trouble) return nothing;
  const retry = pressed(viewer, () => (stage.loads.retry(), viewer.redraw()));
  const close = pressed(viewer, () => closed.set(viewer, trouble));
  // The buttons get their words from CSS, and there is no white space, so that the part's text is the message alone.
  // prettier-ignore
  const inside = html`<span><button aria-label="Retry" @click=${retry}></button><button aria-label="Close" @click=${close}></button></span><p>${trouble.message}</p>`;
  return trouble === failure
    ? html`<slot name="error"><div part="error" class="chip message" tabindex="0">${inside}</div></slot>`
    : html`<div part="notice" class="chip message">${inside}</div>`;
}

function buttons(viewer: TemplateHost): Content {
  const { settings, playback, surroundings, stage, cameraController } = viewer;
  const offersPlay = surroundings.reducedMotion && !settings.timeline && playback.moves();
  const offersReset =
    (cameraController.moved || stage.dragged.size) &&
    !(settings.viewButtons === true || /\breset\b/.test(String(settings.viewButtons)));
  const [toggle, reset] = [() => playback.toggle(), pressed(viewer, () => viewer.resetFigure())];
  const label = playback.playing ? 'Pause' : 'Play';
  const playButton = html`<button part="play" class="chip" @click=${toggle}>${label}</button>`;
  const resetButton = html`<button part="reset" class="chip" @click=${reset}>Reset view</button>`;
  return html`${offersPlay ? playButton : nothing}${offersReset ? resetButton : nothing}`;
}

/** A viewer's shadow tree. Features add to the elements that have ids. The `<i>` works out the page's CSS colours. */
export function viewerTemplate(viewer: TemplateHost): TemplateResult {
  const { settings, painter, pointer } = viewer;
  const hint = pointer.hintsAtWheel ? WHEEL_HINT : KEY_HINTS[settings.camera];
  return html`<div class="page">
    <div class="paper">
      <div class="frame">
        <canvas
          id="canvas"
          part="canvas"
          class=${settings.camera}
          tabindex="0"
          role=${settings.camera === 'fixed' ? 'img' : 'application'}
          aria-label=${settings.alt || defaultAlt(viewer)}
          aria-roledescription="3D figure"
          aria-describedby="hint"
        ></canvas>
        <div class="layer"><slot></slot></div>
        <div class="layer" ?hidden=${painter.presentable && !painter.error}>
          <slot name="poster">${poster(viewer)}</slot>
        </div>
        <div>${progressBar(viewer)}</div>
        <div id="features"></div>
        <div class="stack">
          <div id="hint" part="hint" class=${pointer.hintsAtWheel ? 'chip wheel' : 'chip'}>${hint}</div>
          <div id="notices" role="status"></div>
          <div role="alert">${message(viewer)}</div>
          <div id="buttons"><div>${buttons(viewer)}</div></div>
        </div>
        <i id="swatch" hidden></i>
      </div>
    </div>
  </div>`;
}
