import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Control } from '../../../core/params/control.js';
import { chosenOf, type Choice } from './choices.js';

// All is mixed from the page's text colour, so it suits a dark page that declares no colour scheme.
export const choiceStyles = css`
  [role='radiogroup'] {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.35em;
    margin-block: 0.15em;
    margin-inline-end: 0.5em;
    vertical-align: middle;
    --size: 1.9em;
    --accent: var(--meshlight-accent, #2f7bf5);
  }
  #label {
    margin-inline-end: 0.15em;
  }
  [role='radiogroup'] label {
    position: relative;
    display: grid;
    place-items: center;
    box-sizing: border-box;
    min-width: var(--size);
    min-height: var(--size);
    margin: 0;
    white-space: normal;
  }
  [type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
  [part~='button'] {
    padding: 0 0.8em;
    border: 1px solid color-mix(in srgb, currentcolor 35%, transparent);
    border-radius: 0.45em;
  }
  [part~='button'][part~='chosen'] {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 18%, transparent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  [part~='swatch'] {
    padding: 2px;
    border: 2px solid transparent;
    border-radius: 50%;
    forced-color-adjust: preserve-parent-color;
  }
  [part~='swatch'] span {
    place-self: stretch;
    border-radius: inherit;
    box-shadow: inset 0 0 0 1px color-mix(in srgb, currentcolor 30%, transparent);
    forced-color-adjust: none;
  }
  [part~='swatch'][part~='chosen'] {
    border-color: currentcolor;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  label:has(:disabled) {
    opacity: 0.5;
    pointer-events: none;
  }
  @media (hover: hover) {
    [part='button']:hover {
      background: color-mix(in srgb, currentcolor 8%, transparent);
    }
    [part='swatch']:hover {
      border-color: color-mix(in srgb, currentcolor 30%, transparent);
    }
  }
  @media (pointer: coarse) {
    [role='radiogroup'] {
      --size: max(1.9em, 40px);
    }
  }
  @media (forced-colors: active) {
    [part~='swatch'] {
      border-color: Canvas;
    }
    [role='radiogroup'] label[part~='chosen'] {
      border: 3px solid Highlight;
    }
  }
`;

/** The edited element sends its own `input` and `change`. */
const keepInside = (event: Event): void => event.stopPropagation();

/** Native radio buttons, which bring the keys and the roles with them. */
export function buttonsTemplate(control: Control, list: Choice[]): TemplateResult {
  const chosen = chosenOf(control, list);
  const isSwatch = control.param.kind === 'color';
  const buttons = list.map(({ label, value, reads }, index) => {
    const part = `${isSwatch ? 'swatch' : 'button'}${index === chosen ? ' chosen' : ''}`;
    return html`<label part=${part} title=${isSwatch ? label : nothing}
      >${isSwatch ? html`<span .style=${`background:${reads as string}`}></span>` : label}<input
        type="radio"
        name="choice"
        aria-label=${label}
        ?disabled=${!!control.formula()}
        .checked=${live(index === chosen)}
        @change=${() => control.set(value, true)}
    /></label>`;
  });
  return html`<span part="buttons" role="radiogroup" aria-labelledby="label" @input=${keepInside} @change=${keepInside}
    ><span part="label" id="label" title=${control.formula() ?? nothing}><slot>${control.name}</slot></span
    >${buttons}</span
  >`;
}

export function menuTemplate(control: Control, list: Choice[]): TemplateResult {
  const chosen = chosenOf(control, list);
  const choose = (event: Event): void => {
    keepInside(event);
    control.set(list[Number((event.target as HTMLSelectElement).value)].value, true);
  };
  return html`<label part="label" for="input"><slot>${control.name}</slot></label
    ><select part="input" id="input" ?disabled=${!!control.formula()} @input=${keepInside} @change=${choose}>
      ${chosen < 0 ? html`<option disabled .selected=${live(true)}></option>` : nothing}
      ${list.map(({ label }, index) => html`<option value=${index} .selected=${live(index === chosen)}>${label}</option>`)}
    </select>`;
}
