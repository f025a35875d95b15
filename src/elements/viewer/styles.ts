import { css } from '@lit/reactive-element';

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
  :host([hidden]:not([hidden='false'], [hidden^='='])),
  [hidden] {
    display: none !important;
  }
  .page,
  .paper,
  .frame,
  #canvas,
  .layer,
  [part='poster'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  [part='poster'] {
    object-fit: contain;
  }
  #canvas {
    outline: none;
    user-select: none;
    -webkit-user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  #canvas:not(.fixed) {
    cursor: grab;
    touch-action: pan-y;
  }
  #canvas:not(.fixed):active {
    cursor: grabbing;
  }
  :focus-visible {
    outline: 2px solid var(--ml-accent);
    outline-offset: -2px;
  }
  #canvas:focus-visible {
    outline: 3px solid var(--ml-accent);
    outline-offset: -3px;
  }
  /* Clipped and not hidden, so that focusing a label cannot scroll the picture. */
  .layer {
    overflow: clip;
    pointer-events: none;
  }
  /* They show nothing, and laying out thousands of them takes long. */
  ::slotted(:is(scene-mesh, scene-sphere, scene-box, scene-cylinder):empty) {
    display: none;
  }
  /* Messages and buttons, stacked at the foot of what the panel leaves free. */
  .stack {
    position: absolute;
    inset: var(--ml-free, 0);
    display: flex;
    flex-direction: column;
    justify-content: end;
    padding: 8px;
    container-type: inline-size;
    pointer-events: none;
  }
  .stack :is(#notices, [role='alert'], #notices > div, #buttons > div) {
    display: contents;
  }
  #buttons {
    display: flex;
    flex-wrap: wrap;
    column-gap: 6px;
    direction: ltr;
  }
  .chip {
    box-sizing: border-box;
    max-width: 100%;
    padding: 6px 10px;
    border: 0;
    border-radius: 6px;
    background: var(--ml-ground);
    color: var(--ml-ink);
    font: 12px/1.4 var(--meshlight-font, system-ui, sans-serif);
    direction: ltr;
    text-align: left;
  }
  .stack .chip {
    margin-top: 6px;
  }
  .stack button {
    cursor: pointer;
  }
  .stack :is(button, .message),
  [name='error']::slotted(*) {
    pointer-events: auto;
  }
  #hint {
    align-self: center;
  }
  #canvas:not(:focus-visible) ~ .stack > #hint:not(.wheel) {
    display: none;
  }
  .message {
    min-height: 0;
    overflow: auto;
    border-left: 4px solid #f0a73a;
    font-size: 13px;
  }
  .message p {
    margin: 3px 0;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  .message span {
    float: right;
    margin-left: 6px;
  }
  .message button {
    min-width: 24px;
    margin-left: 4px;
    height: 24px;
    border: 0;
    border-radius: 4px;
    background: color-mix(in srgb, currentcolor 14%, transparent);
    color: inherit;
    font: inherit;
  }
  .message button::before {
    content: attr(aria-label);
  }
  .message [aria-label='Close']::before {
    content: '×';
  }
  [part='error'] {
    border-color: #f2555a;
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
  /* In steps, since a smooth pulse has the browser draw the page in every frame, and slows the work that it waits for. */
  @media (prefers-reduced-motion: no-preference) {
    [part='progress']:not([aria-valuenow]) [part='progress-bar'] {
      animation: working 0.8s steps(2) infinite alternate;
    }
  }
  @keyframes working {
    to {
      opacity: 0.3;
    }
  }
  @media print {
    #panel,
    #hint,
    button {
      display: none;
    }
    .paper {
      container-type: size;
    }
    /* The picture and the text over it keep their shape and their places, at any size of paper. */
    .frame {
      --ml-free: 0 !important;
      inset: 50%;
      width: var(--ml-drawn-width, 100%);
      height: var(--ml-drawn-height, 100%);
      translate: -50% -50%;
      /* This divides one length by another, which Firefox cannot do directly. */
      scale: min(tan(atan2(100cqw, var(--ml-drawn-width))), tan(atan2(100cqh, var(--ml-drawn-height))));
      @supports (scale: calc(1px / 1px)) {
        scale: min(100cqw / var(--ml-drawn-width), 100cqh / var(--ml-drawn-height));
      }
    }
  }
`;
