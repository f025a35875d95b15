import { render, type TemplateResult } from 'lit';
import type { Control } from '../../../core/params/control.js';
import { attributeName, type Values } from '../../../core/params/param.js';
import { didYouMean, nearest } from '../../../core/suggest.js';
import { controlsOf, partControl, shapeOf, variableControl } from '../../controls.js';
import { adoptStyles, emit } from '../../dom.js';
import { formulas, formulasLoading, loadFormulas } from '../../formulas/link.js';
import { ParamElement } from '../../param-element.js';
import { about, complainOf, type Problem } from '../../problems.js';
import type { Playback } from '../../viewer/playback.js';
import { stageOf } from '../../viewer/tree.js';
import { buttonsTemplate, choiceStyles, menuTemplate } from './choice-template.js';
import { choicesOf, choosing } from './choices.js';
import type { controlParams } from './params.js';
import { controlStyles, controlTemplate } from './template.js';

export type ControlHost = ParamElement & Values<typeof controlParams>;

/** A viewer's clock moves with no attribute changing. */
type Target = ParamElement & { readonly playback?: Playback };

/** Time for the rest of the page, or a framework's next render, to bring the target. */
const PATIENCE_MS = 300;
/** A timer and not the frame loop, since the clock of a still scene runs with no frames. */
const TICK_MS = 50;

/** Ties a `<scene-control>` to whatever its `for` and `name` match, now or later. */
export class ControlBinding {
  readonly #host: ControlHost;
  #target?: Target;
  #control?: Control;
  #patience?: ReturnType<typeof setTimeout>;
  #tick?: ReturnType<typeof setTimeout>;
  readonly #removeStyles: () => void;
  readonly #refresh = (): void => this.#host.requestUpdate();
  readonly #page = new MutationObserver(() => this.#find() !== this.#target && this.#refresh());

  constructor(host: ControlHost) {
    this.#host = host;
    this.#removeStyles = adoptStyles(host.shadowRoot!, controlStyles, choiceStyles);
    this.#page.observe(host.getRootNode(), { childList: true, subtree: true, attributeFilter: ['id'] });
  }

  dispose(): void {
    this.#page.disconnect();
    formulas?.watchers.delete(this.#refresh);
    this.#follow(undefined);
    this.#removeStyles();
    clearTimeout(this.#tick);
    clearTimeout(this.#patience);
  }

  update(): void {
    this.#follow(this.#find());
    const [name, part] = this.#names;
    const candidates = this.#candidates();
    // A function's control is called f(x, y).
    const whole = candidates.find((control) =>
      [control.name, control.name.split('(')[0].trim()].some((own) => own === name || own === attributeName(name)),
    );
    // The name of a morph target may hold a dot.
    const dotted = candidates.find((control) => control.name === this.#names.join('.'));
    const found = dotted ?? (whole && part !== undefined ? partControl(whole, part) : whole);
    // An input that is being dragged must go on being the same control's.
    if (!found || !this.#control || shapeOf(found) !== shapeOf(this.#control)) this.#control = found;
    clearTimeout(this.#patience);
    if (found) complainOf(this.#host, 'target', []);
    else this.#patience = setTimeout(() => this.#warn(), PATIENCE_MS);
    this.#followClock();
    render(this.#control && this.#template(this.#control), this.#host.shadowRoot!);
  }

  #template(found: Control): TemplateResult {
    const [host, target] = [this.#host, this.#target!];
    const { options, buttons } = host;
    const control = choosing(found, target, options);
    const swatch = (stageOf(target) ?? target.content?.stage)?.viewer.swatch;
    const { list = [], problem } = buttons || options ? choicesOf(control, options, swatch) : {};
    const lacksOptions = buttons && !options && !list.length && !control.param.offers;
    const problems = [
      ...about('options', problem && `options="${options!.slice(0, 80)}": ${problem}`),
      ...about(
        'buttons',
        lacksOptions ? `buttons needs options, since ${control.name} has no choices of its own.` : undefined,
      ),
    ];
    for (const each of complainOf(host, 'choices', problems)) emit(host, 'warning', { ...each });
    if (buttons && (list.length || control.param.offers)) return buttonsTemplate(control, list);
    return list.length ? menuTemplate(control, list) : controlTemplate(control, host);
  }

  get #names(): [name: string, part?: string] {
    return (this.#host.name ?? '').trim().split('.') as [string];
  }

  #find(): ParamElement | undefined {
    const host = this.#host;
    if (host.for === null) {
      void loadFormulas()?.then(() => formulas && this.#refresh());
      formulas?.watchers.add(this.#refresh);
      return formulas?.find(this.#names[0].split('(')[0].trim(), host)?.host as ParamElement | undefined;
    }
    // The copy in a caption or a label stands in the shadow root of one of our tags, and means the ids round that.
    let root = host.getRootNode();
    while ((root as ShadowRoot).host instanceof ParamElement) root = (root as ShadowRoot).host.getRootNode();
    const element = (root as Partial<Document>).getElementById?.(host.for);
    if (element instanceof ParamElement) return element;
    if (element?.matches(':not(:defined)')) void customElements.whenDefined(element.localName).then(this.#refresh);
    return undefined;
  }

  #candidates(): Control[] {
    const target = this.#target;
    if (!target) return [];
    // Without `for`, a viewer is found for its `time`.
    if (this.#host.for === null && !target.playback) return target.declared === 'name' ? [] : [variableControl(target)];
    const controls = controlsOf(target);
    return controls.map((control) =>
      control.param.kind === 'value' ? { ...variableControl(target), name: control.name } : control,
    );
  }

  #follow(target?: Target): void {
    if (target === this.#target) return;
    this.#target?.watchers.delete(this.#refresh);
    this.#target?.removeEventListener('meshlight-problems', this.#refresh);
    this.#target?.playback?.endAt(this);
    [this.#target, this.#control] = [target, undefined];
    target?.watchers.add(this.#refresh);
    target?.addEventListener('meshlight-problems', this.#refresh);
  }

  #followClock(): void {
    const playback = this.#target?.playback;
    const showsTime = !!playback && !!this.#control?.param.declares;
    playback?.endAt(this, showsTime ? this.#host.max : undefined);
    clearTimeout(this.#tick);
    if (showsTime && playback.running && !playback.ended) this.#tick = setTimeout(this.#refresh, TICK_MS);
  }

  #problem(): Problem[] {
    const target = this.#target;
    const { for: id, name } = this.#host;
    if (id !== null && !target) return about('for', `for="${id}" matches the id of no viewer or scene tag.`);
    const known = id === null ? (formulas?.declaredNames() ?? []) : this.#candidates().map((control) => control.name);
    const [whole, part] = this.#names;
    if (part !== undefined && known.includes(whole))
      return about('name', `name="${name}" matches no part of a vector.`);
    const what = id === null ? 'variable' : `attribute or uniform of <${target!.localName} id="${id}">`;
    const hint =
      didYouMean(nearest(whole, known)) || (id === null ? ' For an attribute, give its tag’s id as for.' : '');
    return about('name', `name="${name ?? ''}" matches no ${what}.${hint}`);
  }

  #warn(): void {
    const host = this.#host;
    // A uniform is known only once its shader has compiled, and a morph target once its file has come.
    const waiting = this.#target?.content?.slots.some((slot) => slot.pending && (slot.param ?? 'src') === 'src');
    if (host.ownerDocument.readyState === 'loading' || waiting || formulasLoading) return this.#refresh();
    for (const problem of complainOf(host, 'target', this.#problem())) emit(host, 'warning', { ...problem });
  }
}
