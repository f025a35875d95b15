import type { BindingParams, FolderApi, SliderInputBindingApi } from 'tweakpane';
import { sliderOf, type Control } from '../core/params/control.js';
import { FAR, type Param } from '../core/params/param.js';

const AXES = ['x', 'y', 'z', 'w'];

const formatNumber = (value: number): string =>
  String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 4)));

function bindingParams(param: Param): BindingParams {
  const { kind, integer, min = -FAR, max = FAR } = param;
  if (kind === 'choice') return { options: Object.fromEntries(param.options!.map((option) => [option, option])) };
  if (kind === 'color') return { picker: 'inline' };
  if (kind === 'text') return { view: 'text' };
  const format = (value: number): string => formatNumber(Number(value.toFixed(kind === 'vector' ? 2 : 9)));
  if (kind === 'vector')
    return {
      picker: 'inline',
      format,
      keyScale: 0.1,
      pointerScale: 0.02,
      ...(param.max !== undefined && { min, max }),
    };
  if (kind !== 'number') return {};
  const slider = sliderOf(param);
  const step = slider?.step ?? (integer ? 1 : 0.1);
  // Tweakpane counts its steps from the first value, so only whole numbers get one.
  return { format, keyScale: step, pointerScale: step, ...(slider && { min, max }), ...(integer && { step: 1 }) };
}

/** Tweakpane gives its inputs no names, and its slider no role. */
function nameInputs(element: HTMLElement, { name, param }: Control): void {
  element.querySelector('.tp-lblv_l')!.setAttribute('title', param.help);
  element.querySelectorAll('input, select, button, [tabindex]').forEach((input) => {
    const inPicker = input.closest('.tp-colpv, .tp-p2dpv');
    const axis = [...element.querySelectorAll('.tp-pndtxtv input')].indexOf(input);
    const suffix =
      inPicker || input.localName === 'button'
        ? ' picker'
        : axis < 0
          ? ''
          : ` ${(name === 'section' ? 'xyzd' : AXES)[axis]}`;
    input.setAttribute('aria-label', name + suffix);
    if (input.localName === 'div') input.setAttribute('role', inPicker ? 'application' : 'slider');
  });
}

/** A row of the pane, bound to a copy of a control's value. Returns the function that brings it up to date. */
export function addRow(folder: FolderApi, control: Control): () => void {
  const { name, param } = control;
  const toPane = (value: unknown): unknown => {
    if (param.kind === 'vector') return Object.fromEntries((value as number[]).map((part, axis) => [AXES[axis], part]));
    return param.kind === 'color' ? (value as string).padEnd(9, 'f').slice(0, hasAlpha ? 9 : 7) : value;
  };
  const hasAlpha = param.kind === 'color' && (name === 'color-end' || (control.get() as string).length > 7);
  const slider = param.kind === 'number' ? sliderOf(param) : undefined;
  const copy = { value: toPane(control.get()) };
  const binding = folder.addBinding(copy, 'value', { label: name, ...bindingParams(param) });
  nameInputs(binding.element, control);
  const track = binding.element.querySelector<HTMLElement>('[role="slider"]');

  let refreshing = false;
  let dragging = false;
  let typing = false;
  let shown: string | undefined;
  track?.addEventListener('pointerdown', () => (dragging = true));
  // A running clock or a turning camera must not overwrite what is being typed.
  binding.element.addEventListener('input', () => (typing = true));
  for (const type of ['change', 'focusout']) binding.element.addEventListener(type, () => (typing = false), true);

  binding.on('change', ({ value, last }) => {
    if (refreshing) return;
    // A drag gives every digit of the pointer's place; typing gives just what was meant.
    const tidy = (number: number): number =>
      Number((dragging && slider ? Math.round(number / slider.step) * slider.step : number).toPrecision(12));
    const parts =
      param.kind === 'vector' &&
      AXES.slice(0, param.length).map((axis) => tidy((value as Record<string, number>)[axis]));
    const next = parts || (typeof value === 'number' ? tidy(value) : value);
    dragging &&= !last;
    shown = undefined;
    control.set(next, last);
  });

  function refresh(): void {
    binding.hidden = !control.applies();
    const value = control.get();
    if (typing || String(value) === shown) return;
    shown = String(value);
    if (slider) {
      // The slider spans the useful range, and stretches to take in a value beyond it.
      const api = binding as unknown as SliderInputBindingApi;
      api.min = slider.min = Math.min(slider.min, Math.floor((value as number) / slider.step) * slider.step);
      api.max = slider.max =
        (value as number) > slider.max ? Math.min((value as number) * 2, param.max ?? FAR) : slider.max;
      for (const [key, number] of Object.entries({ min: slider.min, max: slider.max, now: value }))
        track!.setAttribute(`aria-value${key}`, String(number));
    }
    copy.value = toPane(value);
    // Refreshing fires `change`, as if a person had made it.
    refreshing = true;
    binding.refresh();
    refreshing = false;
  }
  refresh();
  return refresh;
}
