import { css } from '@lit/reactive-element';
import type { Content } from '../content/content.js';
import { adoptStyles, listen, make } from '../dom.js';
import type { Stage } from '../viewer/stage.js';
import { viewProblems } from './view-names.js';

const styles = css`
  :host {
    padding: 5px 11px;
    border-radius: 1em;
    background: var(--ml-ground);
    box-shadow: 0 0 0 1px #fff4;
    color: var(--ml-ink);
    font: 500 13px/1.4 var(--meshlight-font, system-ui, sans-serif);
    text-shadow: none;
    cursor: pointer;
    pointer-events: auto;
  }
  :host(:hover) {
    box-shadow: 0 0 0 2px var(--ml-accent);
  }
  :host > button {
    all: unset;
    display: block;
  }
  /* The whole label takes the ring, and a little more than that takes a finger. */
  :host > button::after {
    content: '';
    position: absolute;
    inset: -4px;
    border-radius: 1.3em;
  }
  :host > button:focus-visible::after {
    outline: 2px solid var(--ml-accent);
  }
`;

/** Makes a `<scene-label view>` a button that glides to its view. Returns the function that undoes that. */
export function makeHotspot({ tag, host, stage }: Content): () => void {
  const root = tag.shadowRoot!;
  const { viewer } = stage!;
  const button = make('button', { type: 'button' }, ...root.childNodes);
  root.append(button);
  const stops = [
    adoptStyles(root, styles),
    listen(tag, 'click', () => {
      viewer.edit('view', host.values.view);
      (stage as Stage).markDragged(viewer, 'view');
    }),
    () => button.replaceWith(...button.childNodes),
    () => stage!.loads.setWarnings(tag, 'view', []),
  ];
  return () => stops.forEach((stop) => stop());
}

export const checkHotspot = ({ tag, host, stage }: Content): void =>
  stage?.loads.setWarnings(tag, 'view', viewProblems(stage.viewer, host.values.view as string | null));
