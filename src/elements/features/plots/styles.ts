import { css } from '@lit/reactive-element';

/** Text takes the page's colour, on a halo of black or white, whichever sets it off. */
export const styles = css`
  .plots {
    font: 12px/1.2 var(--meshlight-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
    direction: ltr;
    --ml-halo: lch(from currentcolor calc((50 - l) * 99) 0 0 / 0.7);
  }
  .plots span,
  [part='legend-title'] {
    white-space: pre;
  }
  .plots .layer span,
  [part='legend'] {
    text-shadow:
      0 0 2px var(--ml-halo),
      0 0 2px var(--ml-halo),
      0 0 3px var(--ml-halo);
  }
  .plots .layer span,
  [part='readout'] {
    position: absolute;
    top: 0;
    left: 0;
  }
  .covered {
    opacity: 0.15;
  }
  [part='axis-title'],
  [part='legend-title'] {
    font-size: 13px;
    font-weight: 600;
  }
  [part='readout'] {
    display: grid;
    grid-template-columns: auto auto;
    column-gap: 8px;
  }
  [part='readout'] b {
    text-align: right;
  }
  .legends {
    position: absolute;
    inset: var(--ml-free, 0);
    display: flex;
    gap: 4px 14px;
    justify-content: end;
    align-items: center;
    padding: 6px 10px;
    --ml-way: to top;
  }
  [part='legend'] {
    display: grid;
    grid: auto var(--ml-length) / 12px 1fr;
    gap: 10px 5px;
  }
  [part='legend-title'] {
    grid-column: span 2;
    width: max-content;
    min-width: 4.5em;
    max-width: 13em;
    white-space: normal;
    overflow-wrap: break-word;
  }
  [part='legend-bar'] {
    border-radius: 2px;
    box-shadow: 0 0 0 1px #8886;
    print-color-adjust: exact;
    forced-color-adjust: none;
  }
  .scale {
    display: grid;
    grid: 100% / 100%;
    place-items: end start;
  }
  [part='legend-tick'] {
    position: relative;
    grid-area: 1 / 1;
    bottom: var(--ml-level);
    translate: 0 50%;
  }
  [part='key'],
  [part='key'] > div {
    display: flex;
    flex-flow: column wrap;
    gap: 2px 10px;
    max-height: 100%;
  }
  [part='key'] {
    row-gap: 12px;
  }
  [part='legend-item'],
  [part='legend-size'] {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 20px;
  }
  [part='legend-item'] {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
    pointer-events: auto;
  }
  [part='legend-item'] > :last-child {
    max-width: 13em;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  [part='legend-item'][aria-pressed='false'] {
    opacity: 0.45;
    text-decoration: line-through;
  }
  [part='legend-swatch'] {
    flex: none;
    box-sizing: border-box;
    border: 1px solid #0006;
    border-radius: 50%;
    print-color-adjust: exact;
    forced-color-adjust: none;
  }
  [part='legend-size'] {
    display: grid;
    grid-template-columns: var(--ml-widest) auto;
    justify-content: start;
  }
  [part='legend-size'] [part='legend-swatch'] {
    justify-self: center;
    border-color: #888;
    background: #8883;
  }
  .across [part='key'] {
    gap: 0;
  }
  .across [part='key'] > div {
    flex-flow: wrap;
    align-items: center;
    justify-content: center;
  }
  .across [part='legend-size'] {
    display: flex;
  }
  @media (pointer: coarse) {
    [part='legend-item'] {
      min-height: 28px;
    }
  }
  .across {
    flex-flow: wrap;
    place-content: start center;
    column-gap: 40px;
    --ml-way: to right;
  }
  .across [part='legend'] {
    grid: auto 8px auto / var(--ml-length);
    gap: 2px;
  }
  .across [part='legend-title'] {
    grid-column: auto;
    width: auto;
    max-width: none;
    text-align: center;
  }
  .across [part='legend-tick'] {
    bottom: 0;
    left: var(--ml-level);
    translate: -50%;
  }
`;
