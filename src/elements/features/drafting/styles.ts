import { css } from '@lit/reactive-element';

export const styles = css`
  .drafting {
    isolation: isolate;
  }
  .drafting svg {
    fill: none;
    stroke: currentcolor;
    stroke-linejoin: round;
  }
  .drafting .halo {
    stroke: Canvas;
    stroke-width: 3;
    opacity: 0.6;
  }
  .drafting .heads {
    fill: currentcolor;
  }
  .drafting :is([part~='ruler-line'], [part~='ruler-fit']) {
    color: var(--ml-accent);
    stroke: var(--ml-accent);
    stroke-width: 2;
  }
  .drafting .chip {
    position: absolute;
    top: 0;
    left: 0;
    width: max-content;
    padding: 2px 6px;
    border-radius: 4px;
    font-variant-numeric: tabular-nums;
    text-align: center;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .drafting .chip::first-line {
    font-weight: 600;
  }
  .drafting [part='ruler-reading'] {
    z-index: 1;
  }
  .drafting [part='grid-size'] {
    background: none;
    color: inherit;
  }
  [part='ruler-tools'] {
    display: flex;
    flex-wrap: wrap;
    column-gap: 2px;
  }
  @media (pointer: coarse) {
    [part='ruler'] {
      min-height: 40px;
    }
  }
  [part='ruler'][aria-pressed='true'] {
    background: color-mix(in srgb, var(--ml-accent) 70%, #000);
    color: #fff;
  }
  #canvas[data-measuring]:not(.fixed):not(:active) {
    cursor: crosshair;
  }
  [part='crosshair'],
  [part='section-handle'] {
    position: absolute;
    top: -22px;
    left: -22px;
    width: 44px;
    height: 44px;
    border-radius: 50%;
  }
  [part='crosshair']:focus-visible {
    background:
      linear-gradient(var(--ml-accent) 0 0) center / 100% 1px no-repeat,
      linear-gradient(var(--ml-accent) 0 0) center / 1px 100% no-repeat;
  }
  [part='section-handle'] {
    display: grid;
    place-content: center;
    pointer-events: auto;
    touch-action: none;
    cursor: grab;
  }
  [part='section-handle']::before {
    content: '';
    width: 26px;
    height: 26px;
    border-radius: 50%;
    box-shadow:
      0 0 0 2px #fff,
      0 1px 5px #0008;
    background: color-mix(in srgb, var(--ml-accent) 70%, #000);
  }
  [part='section-handle']::after {
    content: '';
    position: absolute;
    inset: 17px 13px;
    background: #fff;
    clip-path: polygon(0 50%, 32% 0, 32% 38%, 68% 38%, 68% 0, 100% 50%, 68% 100%, 68% 62%, 32% 62%, 32% 100%);
  }
  @media print {
    [part='section-handle'] {
      display: none;
    }
  }
`;
