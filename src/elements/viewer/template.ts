import { css, html, nothing, type TemplateResult } from 'lit';
import { KEY_HINTS } from './key-input.js';
import type { ViewerElement } from './viewer-element.js';

export const viewerStyles = css`
  :host {
    display: block;
    position: relative;
    overflow: hidden;
    isolation: isolate;
    break-inside: avoid;
    --ml-accent: var(--meshlight-accent, #2f7bf5);
    --ml-ground: var(--meshlight-background, #1d2129f2);
    --ml-ink: var(--meshlight-color, #e9ecf2);
  }
  /* The unstyled size. With contain-intrinsic-size, Firefox gives the children of a scroll container no height. */
  :host::before {
    content: '';
    display: grid;
    grid: 100% / minmax(0, 480px);
    height: 400px;
    max-height: 100%;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  .frame,
  canvas,
  .layer,
  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
  canvas {
    object-fit: fill;
    outline: none;
    user-select: none;
    -webkit-user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  canvas:not(.fixed) {
    cursor: grab;
    touch-action: pan-y;
  }
  canvas:not(.fixed):active {
    cursor: grabbing;
  }
  :focus-visible {
    outline: 2px solid var(--ml-accent);
    outline-offset: -2px;
  }
  canvas:focus-visible {
    outline: 3px solid var(--ml-accent);
    outline-offset: -3px;
  }
  .layer {
    pointer-events: none;
  }
  .chip {
    position: absolute;
    box-sizing: border-box;
    max-width: calc(100% - 16px);
    padding: 6px 10px;
    border: 0;
    border-radius: 6px;
    background: var(--ml-ground);
    color: var(--ml-ink);
    font: 12px/1.4 var(--meshlight-font, system-ui, sans-serif);
    text-align: start;
  }
  button.chip {
    left: 8px;
    bottom: 8px;
    cursor: pointer;
  }
  #hint {
    inset: auto 8px 8px;
    width: fit-content;
    margin: auto;
    pointer-events: none;
  }
  canvas:not(:focus-visible) ~ #hint {
    display: none;
  }
  [part='error'] {
    inset: auto 8px 8px;
    max-height: calc(100% - 16px);
    overflow: auto;
    overflow-wrap: anywhere;
    border-left: 4px solid #f2555a;
    font-size: 13px;
  }
  [part='progress'] {
    position: absolute;
    inset: 0 0 auto;
    height: 3px;
  }
  [part='progress-bar'] {
    height: 100%;
    background: var(--ml-accent);
  }
  @media print {
    #panel,
    #hint,
    button {
      display: none;
    }
  }
`;

function progressBar(viewer: ViewerElement): TemplateResult {
  const { loaded, total } = viewer.stage.loads.progress;
  // With no total to go by, the bar nears its end and never reaches it.
  const percent = Math.round(100 * (total ? loaded / total : loaded / (loaded + 5e6)));
  return html`<slot name="progress"
    ><div part="progress" role="progressbar" aria-label="Loading" aria-valuenow=${total ? percent : nothing}>
      <div part="progress-bar" .style=${`width:${Math.max(percent, 4)}%`}></div></div
  ></slot>`;
}

export function viewerTemplate(viewer: ViewerElement): TemplateResult {
  const { settings, picture, playback, stage, surroundings } = viewer;
  const { camera, poster } = settings;
  const message = viewer.failure?.message;
  const lazy = settings.loading === 'lazy' && !stage.loads.mayLoad;
  const posterImage = poster
    ? html`<img part="poster" alt="" loading=${lazy ? 'lazy' : 'eager'} src=${poster} />`
    : nothing;
  return html`<div class="frame">
    <canvas
      part="canvas"
      class=${camera}
      tabindex="0"
      role=${camera === 'fixed' ? 'img' : 'application'}
      aria-roledescription="3D figure"
      aria-label=${settings.alt || viewer.defaultAlt}
      aria-describedby="hint"
    ></canvas>
    <div class="layer"><slot></slot></div>
    <div class="layer" ?hidden=${picture.complete && !picture.error}><slot name="poster">${posterImage}</slot></div>
    ${stage.loads.busy ? progressBar(viewer) : nothing}
    <div id="hint" part="hint" class="chip">${KEY_HINTS[camera]}</div>
    ${
      surroundings.reducedMotion && playback.moves
        ? html`<button part="play" class="chip" @click=${() => playback.toggle()}>
            ${playback.playing ? 'Pause' : 'Play'}
          </button>`
        : nothing
    }
    <div id="features"></div>
    <div role="alert">
      ${
        message ? html`<slot name="error"><div part="error" class="chip" tabindex="0">${message}</div></slot>` : nothing
      }
    </div>
    <i hidden></i>
  </div>`;
}
