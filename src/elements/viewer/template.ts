import { make, setAttributes } from '../dom.js';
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

const WHEEL_HINT = 'Hold Ctrl and scroll to zoom';

const defaultAlt = ({ localName }: Element): string =>
  `3D ${localName.replace('-viewer', '').replace('mesh', 'model').replace('particle', 'particles')}`;

/** Leaves the children alone if they are these already, so that none loses the focus. */
function showIn(parent: Element, ...wanted: unknown[]): void {
  const children = wanted.filter(Boolean) as Node[];
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach(
    (child, index) => child.parentNode === parent || parent.insertBefore(child, parent.childNodes[index] ?? null),
  );
}

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A viewer's shadow tree. It is built directly, since lit-html would be a twentieth of what a bare tag fetches; the
 * features that load on demand use templates.
 */
export class Template {
  readonly canvas = make('canvas', {
    id: 'canvas',
    part: 'canvas',
    tabindex: 0,
    'aria-roledescription': '3D figure',
    'aria-describedby': 'hint',
  });
  /** An unseen element, on which colours that depend on the page are worked out. */
  readonly swatch = make('i', { hidden: true });
  readonly #viewer: TemplateHost;
  readonly #poster = make('img', { part: 'poster', alt: '' });
  readonly #posterSlot = make('slot', { name: 'poster' });
  readonly #posterLayer = make('div', { class: 'layer' }, this.#posterSlot);
  readonly #bar = make('div', { part: 'progress-bar' });
  readonly #progress = make('div', { part: 'progress', role: 'progressbar', 'aria-label': 'Loading' }, this.#bar);
  readonly #progressSlot = make('slot', { name: 'progress' }, this.#progress);
  readonly #progressPlace = make('div');
  readonly #hint = make('div', { id: 'hint', part: 'hint' });
  readonly #alert = make('div', { role: 'alert' });
  readonly #buttons = make('div');
  readonly #play = make('button', { part: 'play', class: 'chip' });
  readonly #reset = make('button', { part: 'reset', class: 'chip' }, 'Reset view');
  /** The error or stall whose message is shown, and the one whose message a reader has closed. */
  #shown?: object;
  #closed?: object;

  constructor(viewer: TemplateHost, root: ParentNode) {
    this.#viewer = viewer;
    this.#play.onclick = () => viewer.playback.toggle();
    this.#onPress(this.#reset, () => viewer.resetFigure());
    const notices = make('div', { id: 'notices', role: 'status' });
    const buttons = make('div', { id: 'buttons' }, this.#buttons);
    const layers = [
      this.canvas,
      make('div', { class: 'layer' }, make('slot')),
      this.#posterLayer,
      this.#progressPlace,
      make('div', { id: 'features' }),
      make('div', { class: 'stack' }, this.#hint, notices, this.#alert, buttons),
    ];
    root.append(make('div', { class: 'paper' }, make('div', { class: 'frame' }, ...layers, this.swatch)));
  }

  update(): void {
    const viewer = this.#viewer;
    const { camera, alt } = viewer.settings;
    const { hintsAtWheel } = viewer.pointer;
    const role = camera === 'fixed' ? 'img' : 'application';
    setAttributes(this.canvas, { class: camera, role, 'aria-label': alt || defaultAlt(viewer) });
    setAttributes(this.#hint, { class: hintsAtWheel ? 'chip wheel' : 'chip' });
    setText(this.#hint, hintsAtWheel ? WHEEL_HINT : KEY_HINTS[camera]);
    this.#updatePoster();
    this.#updateProgress();
    this.#updateMessage();
    this.#updateButtons();
  }

  #updatePoster(): void {
    const { settings, stage, painter } = this.#viewer;
    const loading = settings.loading === 'lazy' && !stage.loads.mayLoad ? 'lazy' : 'eager';
    setAttributes(this.#poster, { loading, src: settings.poster || null });
    showIn(this.#posterSlot, settings.poster && this.#poster);
    this.#posterLayer.hidden = painter.presentable && !painter.error;
  }

  #updateProgress(): void {
    const { busy, progress } = this.#viewer.stage.loads;
    const { loaded, total } = progress;
    // With no total to go by, the bar nears its end and never reaches it.
    const percent = Math.round(100 * (total ? loaded / total : loaded / (loaded + 5e6)));
    setAttributes(this.#progress, { 'aria-valuenow': total ? percent : null });
    this.#bar.style.width = `${Math.max(percent, 4)}%`;
    showIn(this.#progressPlace, busy && this.#progressSlot);
  }

  #updateMessage(): void {
    const viewer = this.#viewer;
    const { failure, stage } = viewer;
    const trouble = [failure, stage.loads.stalls[0]].find((each) => each && each !== this.#closed);
    if (trouble === this.#shown) return;
    this.#shown = trouble;
    if (!trouble) return showIn(this.#alert);
    // The buttons get their words from CSS, so that the part's text is the message alone.
    const [retry, close] = ['Retry', 'Close'].map((name) => make('button', { 'aria-label': name }));
    this.#onPress(retry, () => (stage.loads.retry(), viewer.redraw()));
    this.#onPress(close, () => (this.#closed = trouble));
    const inside = [make('span', {}, retry, close), make('p', {}, trouble.message)];
    const message =
      trouble === failure
        ? make('slot', { name: 'error' }, make('div', { part: 'error', class: 'chip message', tabindex: 0 }, ...inside))
        : make('div', { part: 'notice', class: 'chip message' }, ...inside);
    showIn(this.#alert, message);
  }

  #updateButtons(): void {
    const { settings, playback, surroundings, stage, cameraController } = this.#viewer;
    setText(this.#play, playback.playing ? 'Pause' : 'Play');
    showIn(
      this.#buttons,
      surroundings.reducedMotion && !settings.timeline && playback.moves() && this.#play,
      (cameraController.moved || stage.dragged.size) && !settings.viewButtons && this.#reset,
    );
  }

  /** A button that goes when it is pressed hands the focus to the picture. */
  #onPress(button: HTMLElement, act: () => unknown): void {
    button.onclick = () => {
      this.canvas.focus({ preventScroll: true });
      act();
      this.#viewer.requestUpdate();
    };
  }
}
