import type { BindingApi } from '@tweakpane/core';
import type { BindingParams, FolderApi, SliderInputBindingApi } from 'tweakpane';
import { sliderOf, type Control } from '../core/params/control.js';
import { formatPart, formatShort } from '../core/params/digits.js';
import { FAR, printParam } from '../core/params/param.js';
import { make, setText } from './extras.js';
import { isArithmetic, readTyped, workedOut, type Typed } from './typed.js';

const AXES = ['x', 'y', 'z', 'w'];

function formatOf(control: Control): (value: number) => string {
  const { param } = control;
  if (param.kind === 'vector') return (value) => formatPart(value, control.get() as number[]);
  return (value) => formatShort(value, sliderOf(param)?.step);
}

/** A key moves a part by 0.1, or by less where all parts are small. */
function stepOfParts(control: Control): number {
  const largest = Math.max(...(control.get() as number[]).map(Math.abs));
  return Math.min(0.1, 10 ** Math.floor(Math.log10(largest || 1)));
}

function bindingParams(control: Control): BindingParams {
  const { param } = control;
  const { kind, integer, min = -FAR, max = FAR } = param;
  if (kind === 'choice') return { options: Object.fromEntries(param.options!.map((option) => [option, option])) };
  if (kind === 'color') return { picker: 'inline' };
  if (kind === 'text' || kind === 'points') return { view: 'text' };
  const format = formatOf(control);
  if (kind === 'vector') {
    const keyScale = stepOfParts(control);
    return {
      picker: 'inline',
      format,
      keyScale,
      pointerScale: keyScale / 5,
      ...(param.max !== undefined && { min, max }),
    };
  }
  if (kind !== 'number') return {};
  const slider = sliderOf(param);
  const step = slider?.step ?? (integer ? 1 : 0.1);
  // Tweakpane counts its steps from the first value, so only whole numbers get one.
  return { format, keyScale: step, pointerScale: step, ...(slider && { min: min, max }), ...(integer && { step: 1 }) };
}

/** Tweakpane gives its inputs no names, and its slider no role. */
function nameInputs(element: HTMLElement, { name, param }: Control): void {
  element.querySelectorAll('input, select, button, [tabindex]').forEach((input) => {
    const inPicker = input.closest('.tp-colpv, .tp-p2dpv');
    const axis = [...element.querySelectorAll('.tp-pndtxtv input')].indexOf(input);
    const suffix =
      inPicker || input.localName === 'button' ? ' picker' : axis < 0 ? '' : ` ${(param.axes ?? AXES)[axis]}`;
    input.setAttribute('aria-label', name + suffix);
    if (input.localName === 'div') input.setAttribute('role', inPicker ? 'application' : 'slider');
  });
}

/** One row of the pane, bound to a copy of a control's value. */
class Row {
  readonly #control: Control;
  readonly #copy: { value: unknown };
  readonly #binding: BindingApi;
  readonly #slider: ReturnType<typeof sliderOf>;
  readonly #track: Element | null;
  readonly #fields: HTMLInputElement[];
  readonly #hasAlpha: boolean;
  readonly #problem = Object.assign(make('p', 'problem'), { role: 'alert' });
  readonly #unset = make('button', 'unset', '×');
  /** Why the last text that was typed was not taken as it stood. */
  #refusal?: string;
  #shown?: string;
  #formula?: string;
  #refreshing = false;
  #dragging = false;
  #typing = false;

  constructor(folder: FolderApi, control: Control) {
    const { name, param } = (this.#control = control);
    this.#hasAlpha = param.kind === 'color' && (!!param.alpha || (control.get() as string).length > 7);
    this.#slider = param.kind === 'number' ? sliderOf(param) : undefined;
    this.#copy = { value: this.#toPane(control.get()) };
    this.#binding = folder.addBinding(this.#copy, 'value', { label: name, ...bindingParams(control) });
    this.#binding.on('change', ({ value, last }) => this.#refreshing || this.#takeFromPane(value, last));

    const { element } = this.#binding;
    nameInputs(element, control);
    this.#track = element.querySelector('[role="slider"]');
    this.#track?.addEventListener('mousedown', () => (this.#dragging = true), true);
    this.#fields = [...element.querySelectorAll<HTMLInputElement>('.tp-txtv_i')].filter(
      (field) => !field.closest('.tp-colpv'),
    );
    for (const field of this.#fields) this.#listenTo(field);
    this.#unset.title = this.#unset.ariaLabel = `Unset ${name}`;
    this.#unset.addEventListener('click', () => (control.set(null, true), this.#fields[0].focus()));
    if (param.default === null) element.firstElementChild!.append(this.#unset);
    element.append(this.#problem);
    this.#showFormula(undefined);
    this.refresh();
  }

  refresh(): void {
    const control = this.#control;
    this.#binding.hidden = !control.applies();
    const formula = control.formula();
    this.#unset.hidden = !control.isSet() || !!formula;
    if (formula !== this.#formula) this.#showFormula(formula);
    const value = control.get();
    const isNew = !this.#typing && String(value) !== this.#shown;
    if (isNew && this.#shown !== undefined) this.#refusal = undefined;
    const problem = this.#refusal ?? control.problem?.();
    setText(this.#problem, problem ?? '');
    for (const field of this.#fields) field.ariaInvalid = problem ? 'true' : null;
    if (!isNew) return;
    this.#shown = String(value);
    // Both steps fire `change`, as if a person had made it.
    this.#refreshing = true;
    if (Number.isFinite(value)) this.#stretchSlider(value as number);
    this.#copy.value = this.#toPane(value);
    this.#binding.refresh();
    this.#refreshing = false;
  }

  /** A computed value is shown, and cannot be edited. */
  #showFormula(formula?: string): void {
    const { element } = this.#binding;
    this.#formula = formula;
    this.#binding.disabled = !!formula;
    element.classList.toggle('computed', !!formula);
    element.title = formula ?? this.#control.param.help;
    for (const field of this.#fields) field.ariaDescription = formula ? `computed: ${formula}` : null;
  }

  #toPane(value: unknown): unknown {
    const { kind } = this.#control.param;
    if (kind === 'vector') return Object.fromEntries((value as number[]).map((part, axis) => [AXES[axis], part]));
    if (kind === 'points') return printParam(this.#control.param, value);
    return kind === 'color' ? (value as string).padEnd(9, 'f').slice(0, this.#hasAlpha ? 9 : 7) : value;
  }

  #takeFromPane(value: unknown, last: boolean): void {
    const { kind, length } = this.#control.param;
    // A drag gives every digit of the pointer's place.
    const step = this.#dragging && this.#slider?.step;
    const from = (this.#control.param.step && this.#slider?.min) || 0;
    const tidy = (number: number): number =>
      Number((step ? from + Math.round((number - from) / step) * step : number).toPrecision(12));
    const parts =
      kind === 'vector' && AXES.slice(0, length).map((axis) => tidy((value as Record<string, number>)[axis]));
    this.#dragging &&= !last;
    this.#shown = this.#refusal = undefined;
    this.#control.set(parts || (typeof value === 'number' ? tidy(value) : value), last);
  }

  /** Tweakpane would cut a typed number to the slider's range, and drop what it cannot read without a word. */
  #listenTo(field: HTMLInputElement): void {
    const { param } = this.#control;
    // A running clock or a turning camera must not overwrite what is being typed, or is about to be.
    const startsTyping = param.read ? ['input', 'focus', 'pointerdown'] : ['input'];
    for (const type of startsTyping) field.addEventListener(type, () => (this.#typing = true));
    const take = (event: Event): void => {
      if (event.target !== field) return;
      event.stopPropagation();
      void this.#takeTyped(field);
    };
    this.#binding.element.addEventListener('change', take, true);
    field.addEventListener('keydown', (event) => {
      // The same URL again tries a failed file again.
      if (event.key === 'Enter' && param.url && field.value === this.#shown) take(event);
    });
    field.addEventListener('blur', () => {
      this.#typing = false;
      this.refresh();
    });
  }

  async #takeTyped(field: HTMLInputElement): Promise<void> {
    const control = this.#control;
    const { kind } = control.param;
    const { value, problem }: Typed =
      kind === 'text' || kind === 'points'
        ? { value: field.value || null }
        : readTyped(
            control.param,
            isArithmetic(control.param, field.value) ? await workedOut(field.value) : field.value,
          );
    const isPart = kind === 'vector' && typeof value === 'number';
    if (value !== undefined) {
      control.set(isPart ? (control.get() as number[]).with(this.#fields.indexOf(field), value) : value, true);
    }
    [this.#typing, this.#shown, this.#refusal] = [false, undefined, problem];
    this.refresh();
    // Tweakpane writes a field only when its value changes.
    const now = this.#toPane(control.get());
    const part = kind === 'vector' ? (Object.values(now as object)[this.#fields.indexOf(field)] as unknown) : now;
    field.value = typeof part === 'number' ? formatOf(control)(part) : String(part);
  }

  /** The slider spans the useful range, and stretches to take in a value beyond it. */
  #stretchSlider(value: number): void {
    const slider = this.#slider;
    if (!slider) return;
    const api = this.#binding as unknown as SliderInputBindingApi;
    api.min = slider.min = value < slider.min ? Math.floor(value / slider.step) * slider.step : slider.min;
    api.max = slider.max = value > slider.max ? Math.min(value * 2, this.#control.param.max ?? FAR) : slider.max;
    for (const [key, number] of Object.entries({ min: slider.min, max: slider.max, now: value }))
      this.#track!.setAttribute(`aria-value${key}`, String(number));
  }
}

/** Returns the function that brings the new row up to date. */
export function addRow(folder: FolderApi, control: Control): () => void {
  const row = new Row(folder, control);
  return () => row.refresh();
}
