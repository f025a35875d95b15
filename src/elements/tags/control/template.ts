import { css, html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { formatFixed, formatPart, formatShort } from '../../../core/params/digits.js';
import { oncePer } from '../../../core/identity.js';
import { sliderOf, type Control } from '../../../core/params/control.js';

export const controlStyles = css`
  :host {
    display: inline-block;
    white-space: nowrap;
    accent-color: var(--meshlight-accent, #2f7bf5);
  }
  :host([hidden]:not([hidden='false'])) {
    display: none;
  }
  label {
    margin-inline-end: 0.35em;
  }
  input,
  select {
    margin: 0;
    font: inherit;
  }
  select,
  [type='number'],
  [type='text'] {
    padding: 0 0.2em;
    font-size: 0.9em;
  }
  [type='number'] {
    width: 3.6em;
    margin-inline-end: 0.15em;
  }
  [type='text'] {
    width: 13em;
  }
  [part='problem'] {
    display: block;
    color: light-dark(#b3261e, #ffb4ab);
    font-size: 0.85em;
    white-space: normal;
  }
  [type='range'],
  [type='color'],
  [type='checkbox'] {
    height: 1.1em;
    vertical-align: -0.2em;
  }
  [type='range'] {
    width: 6em;
  }
  [type='color'] {
    width: 2em;
    padding: 0;
    border: 0;
    background: none;
  }
  ::-webkit-color-swatch-wrapper {
    padding: 0;
  }
  [part='value'] {
    display: inline-block;
    margin-inline-start: 0.3em;
    font-variant-numeric: tabular-nums;
    direction: ltr;
  }
`;

type Range = Record<'min' | 'max' | 'step', number | null>;

/** The value of each edit that is under way. Writing it back would undo the typing, and swallow `change`. */
const unfinished = new WeakMap<Control, string>();

/** The native input that suits a parameter's kind. */
export function controlTemplate(control: Control, range: Range): TemplateResult {
  const { name, param } = control;
  const value = control.get();
  const computed = !!control.formula();
  const problem = param.waitsForEnter && control.problem?.();
  if (unfinished.get(control) !== String(value)) unfinished.delete(control);
  // The edited element sends its own `input` and `change`.
  const edit = (read: (input: HTMLInputElement) => unknown) => (event: Event) => {
    event.stopPropagation();
    const input = event.target as HTMLInputElement;
    const final = event.type === 'change';
    if (param.waitsForEnter ? final : input.type !== 'number' || input.value) control.set(read(input), final);
    if (final) unfinished.delete(control);
    else unfinished.set(control, String(control.get()));
  };
  const input = (
    type: string,
    shown: unknown,
    read: (input: HTMLInputElement) => unknown,
    label?: string,
  ): TemplateResult =>
    html`<input
      part="input"
      id=${label ?? 'input'}
      aria-label=${label ?? nothing}
      type=${type}
      step="any"
      ?disabled=${computed}
      aria-invalid=${problem ? 'true' : nothing}
      spellcheck="false"
      autocapitalize="off"
      .value=${unfinished.has(control) ? noChange : live(String(shown))}
      .checked=${live(shown === true)}
      @input=${edit(read)}
      @change=${edit(read)}
    />`;

  const slider = param.kind === 'number' && sliderOf({ ...param, slider: sliderEnds(control, value as number, range) });
  let field: unknown;
  if (slider) {
    const step = range.step || slider.step;
    const onEdit = edit((input) => input.valueAsNumber);
    // Room for the widest value, so that the sentence does not reflow under the reader's hand.
    const width = Math.max(formatFixed(slider.min, step).length, formatFixed(slider.max, step).length);
    field = html`<input
        part="input"
        id="input"
        type="range"
        ?disabled=${computed}
        min=${slider.min}
        max=${slider.max}
        step=${step}
        .value=${live(String(value))}
        @input=${onEdit}
        @change=${onEdit}
      /><span part="value" aria-hidden="true" .style=${`min-width:${width}ch`}
        >${formatFixed(value as number, step)}</span
      >`;
  } else if (param.kind === 'choice') {
    const onEdit = edit((select) => select.value);
    const options = param.options!.map(
      (option) => html`<option .selected=${live(option === value)}>${option}</option>`,
    );
    field = html`<select part="input" id="input" @input=${onEdit} @change=${onEdit}>
      ${options}
    </select>`;
  } else if (param.kind === 'vector') {
    const parts = value as number[];
    const withPart = (axis: number) => (input: HTMLInputElement) =>
      (control.get() as number[]).with(axis, input.valueAsNumber);
    field = parts.map((part, axis) =>
      input('number', formatPart(part, parts, 1e-4), withPart(axis), `${name} ${(param.axes ?? 'xyzw')[axis]}`),
    );
  } else if (param.kind === 'number')
    field = input('number', formatShort(value as number, 1e-4), (input) => input.valueAsNumber);
  else if (param.kind === 'boolean') field = input('checkbox', value, (input) => input.checked);
  else if (param.kind === 'color') field = input('color', (value as string).slice(0, 7), (input) => input.value);
  else
    field = html`${input('text', value, (input) => input.value)}<span part="problem" role="status"
        >${problem || nothing}</span
      >`;
  return html`<label part="label" for="input" title=${control.formula() ?? (param.help || nothing)}
      ><slot>${name}</slot></label
    >${field}`;
}

/** The widest that each slider has had to be. Narrowing it again would move the thumb under the reader's hand. */
const widest = oncePer((control: Control) => sliderOf(control.param));

/** The author's ends, or the table's, stretched to take in the value. */
function sliderEnds(control: Control, value: number, range: Range): [number, number] | undefined {
  const own = widest(control);
  const round = Math.min(1, 10 ** Math.floor(Math.log10(Math.abs(value) || 1)));
  if (own && value < own.min) own.min = Math.floor(value / round) * round;
  if (own && value > own.max) own.max = Math.ceil(value / round) * round;
  const [min, max] = [range.min ?? own?.min, range.max ?? own?.max];
  return min === undefined || max === undefined ? undefined : [min, max];
}
