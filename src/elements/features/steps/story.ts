import { idOf } from '../../../core/identity.js';
import { clamp } from '../../../core/math.js';
import { hasTex } from '../../../core/rich-text.js';
import { cancelFrame, requestFrame } from '../../../gl/frame-loop.js';
import { loadModule } from '../../../gl/modules.js';
import { Slot } from '../../content/slot.js';
import { formulas, importFormulas } from '../../formulas/link.js';
import { stepsOf, type Step } from '../../tags/step/steps.js';
import type { Storyteller } from '../../viewer/storyteller.js';
import type { Surroundings } from '../../viewer/surroundings.js';
import type { Feature } from '../feature.js';
import { viewProblems } from '../view-names.js';
import { viewsOf, type ViewsHost } from '../views.js';
import { Bar } from './bar.js';
import { Caption, isRich } from './captions.js';
import { editsOf, markupOfStep } from './edits.js';
import type * as FormulaCode from './formula-code.js';
import { Performer, type PerformerHost } from './performer.js';
import { Script } from './script.js';
import { Scrolling } from './scrolling.js';

export type StoryHost = PerformerHost &
  ViewsHost & {
    story?: Storyteller;
    readonly surroundings: Surroundings;
    readonly features: { layOut(): void };
  };

/** Time for the rest of the page, or a framework's next render, to bring what a step names. */
const PATIENCE_MS = 300;

/** Takes a viewer through its steps. */
export class Story implements Feature, Storyteller {
  steps: Step[] = [];
  readonly script: Script;
  readonly bar: Bar;
  readonly #viewer: StoryHost;
  readonly #performer: Performer;
  readonly #scrolling: Scrolling;
  readonly #captions = new Map<Step, Caption>();
  readonly #code: Slot<typeof FormulaCode>;
  readonly #tex: Slot<unknown>;
  #glide?: { start: number; milliseconds: number; timer: ReturnType<typeof setTimeout> };
  /** Set while a video is made, which then says what shows. */
  #isRecording = false;
  #isUpdating = false;
  #patience?: ReturnType<typeof setTimeout>;
  /** Stands for what the frame round all the steps was worked out from. */
  #surveyed?: number;
  /** Whether something else than a step has changed the scene since then. */
  #hasDrifted = false;

  constructor(viewer: StoryHost) {
    this.#viewer = viewer;
    const owner = {
      tag: viewer,
      stage: viewer.stage,
      slots: [],
      changed: this.#updateSoon,
      flush: () => this.update(),
    };
    [this.#code, this.#tex] = [new Slot(owner), new Slot(owner)];
    this.script = new Script(viewer, () => this.#isUpdating || this.#performer.show());
    this.#performer = new Performer(viewer, this.script);
    this.bar = new Bar(viewer.shadowRoot!, (stride) => this.#moveTo(clamp(this.step + stride, 1, this.steps.length)));
    this.#scrolling = new Scrolling(viewer, (block) => this.#moveTo(block ? this.steps.indexOf(block) + 1 : 1));
    viewer.stage.framing.watcher = (cause) => {
      if (this.#performer.isActing || cause === 'arrangement') return;
      this.#hasDrifted = true;
      if (cause === 'content') this.#surveyed = undefined;
    };
    viewer.story = this;
    viewsOf(viewer);
    this.update();
  }

  get step(): number {
    return clamp(this.#viewer.settings.step, 1, this.steps.length || 1);
  }

  get position(): number {
    return this.#performer.position;
  }

  get gliding(): boolean {
    return !!this.#glide;
  }

  get declarers(): object[] {
    return this.script.tracks.flatMap(({ element, name }) => (name === element.declared ? element : []));
  }

  markupOf(step: Step): object | undefined {
    return step === this.steps[this.step - 1] ? markupOfStep(this.#viewer, step, this.script) : undefined;
  }

  edits(): ReturnType<typeof editsOf> {
    return editsOf(this.script);
  }

  update(): void {
    if (this.#isUpdating || this.#performer.isActing) return;
    this.#isUpdating = true;
    const { sceneKey } = this.script;
    const steps = (this.steps = stepsOf(this.#viewer));
    const isNew = this.script.read(steps, this.#code.value);
    this.#wantCode();
    this.#isUpdating = false;
    this.#scrolling.watch(steps.filter(({ values }) => values.for !== null));
    if (this.script.sceneKey !== sceneKey) {
      this.#surveyed = undefined;
      this.#warnSoon();
    }
    if (this.step !== this.#performer.step && !this.#isRecording) this.#glideTo(this.step);
    else if (isNew) this.#performer.show();
    this.#showCaptions();
  }

  prepare(): boolean {
    const { composer } = this.#viewer.cameraController;
    if (this.#surveyed === idOf(composer)) return false;
    this.#performer.survey(this.steps.length);
    [this.#surveyed, this.#hasDrifted] = [idOf(composer), false];
    this.#viewer.stage.rearrange();
    return true;
  }

  layOut(): void {
    this.#scrolling.check();
    this.#warn();
  }

  /** Hands the steps to a recording, which shows any moment on the way to a step, until it calls `end`. */
  record(): { readonly step: number; show(step: number, fraction: number): void; end(): void } {
    const performer = this.#performer;
    this.#endGlide();
    this.#isRecording = true;
    this.#showCaptions();
    const jumpTo = (step: number): void => {
      this.#setOut(step, 1);
      this.#showCaptions();
    };
    jumpTo(1);
    return {
      get step() {
        return performer.step;
      },
      show: (step, fraction) => {
        if (step !== performer.step) this.#setOut(step, fraction);
        performer.fraction = fraction;
        performer.show();
        this.#showCaptions();
        this.#viewer.redraw();
      },
      end: () => {
        this.#isRecording = false;
        jumpTo(this.step);
      },
    };
  }

  dispose(): void {
    const viewer = this.#viewer;
    this.#endGlide();
    clearTimeout(this.#patience);
    formulas?.watchers.delete(this.#updateSoon);
    viewer.story = viewer.stage.framing.watcher = undefined;
    this.steps = [];
    this.#showCaptions();
    for (const part of [this.script, this.#performer, this.#scrolling, this.bar]) part.dispose();
    for (const slot of [this.#code, this.#tex]) slot.release();
    viewer.stage.rearrange();
    viewer.cameraController.goHome();
  }

  readonly #updateSoon = (): void => this.#viewer.requestUpdate();

  /** A reader's move. */
  #moveTo(step: number): void {
    if (step !== this.step) this.#viewer.edit('step', step);
  }

  #wantCode(): void {
    const { steps, script } = this;
    const isNeeded = !!this.#code.value || script.needsFormulas || steps.some(isRich);
    this.#code.want(
      isNeeded || undefined,
      async () => (await Promise.all([import('./formula-code.js'), importFormulas()]))[0],
    );
    this.#tex.want(steps.some((step) => hasTex(step.textContent)) || undefined, () => import('../../text/tex.js'));
    formulas?.watchers.add(this.#updateSoon);
    // A fade would otherwise wait for this in its first frame. What fails here is reported when it is drawn.
    if (script.tracks.some(({ name }) => name === 'hidden')) void Promise.allSettled([loadModule('transparency')]);
  }

  #setOut(step: number, fraction: number): void {
    const viewer = this.#viewer;
    const performer = this.#performer;
    viewsOf(viewer).glideWith(
      () => performer.fraction,
      () => {
        // The way back from a hotspot ends with its step.
        viewer.stage.dragged.delete(viewer);
        performer.setOut(step);
        performer.fraction = fraction;
        performer.show();
      },
    );
    if (this.#hasDrifted) this.#surveyed = undefined;
    viewer.stage.rearrange();
  }

  #glideTo(step: number): void {
    const { painter, surroundings } = this.#viewer;
    // Going back takes as long as coming did.
    const { duration } = (this.steps[Math.max(step, this.#performer.step) - 1] ?? this.steps[step - 1])?.values ?? {};
    const milliseconds = painter.view && !surroundings.reducedMotion ? duration * 1000 : 0;
    this.#endGlide();
    if (milliseconds) {
      // A page in the background has no frames.
      const timer = setTimeout(() => this.#arrive(), milliseconds);
      this.#glide = { start: performance.now(), milliseconds, timer };
      requestFrame(this.#onFrame);
    }
    this.#setOut(step, milliseconds ? 0 : 1);
  }

  readonly #onFrame = (): boolean => {
    if (!this.#glide) return false;
    this.#performer.fraction = Math.min((performance.now() - this.#glide.start) / this.#glide.milliseconds, 1);
    this.#performer.show();
    this.#viewer.redraw();
    return true;
  };

  #arrive(): void {
    this.#endGlide();
    this.#performer.fraction = 1;
    this.#performer.show();
    this.#viewer.stage.rearrange();
    this.#showCaptions();
    this.#viewer.redraw();
  }

  #endGlide(): void {
    clearTimeout(this.#glide?.timer);
    cancelFrame(this.#onFrame);
    this.#glide = undefined;
  }

  #showCaptions(): void {
    const { steps, bar } = this;
    const viewer = this.#viewer;
    const captions = this.#captions;
    const { step: number } = this.#performer;
    for (const [step, caption] of captions) {
      if (steps.includes(step)) continue;
      captions.delete(step);
      caption.dispose();
      for (const topic of ['set', 'view']) viewer.stage.loads.setWarnings(step, topic, []);
    }
    for (const step of steps) if (!captions.has(step)) captions.set(step, new Caption(step, this.#updateSoon));
    const isInBar = (step: Step): boolean => step.values.for === null || this.#isRecording;
    const hasBar = steps.some(({ values }) => values.for === null);
    for (const step of steps) if (!isInBar(step)) captions.get(step)!.element.remove();
    bar.show(
      steps.map((step) => (isInBar(step) ? captions.get(step)!.element : undefined)),
      number,
    );
    bar.element.hidden = !hasBar && !this.#isRecording;
    bar.element.classList.toggle('offstage', !hasBar);
    // A screen reader would read out every frame of a live value.
    bar.caption.ariaBusy = `${this.gliding}`;
    steps.forEach((step, index) => {
      const caption = captions.get(step)!;
      caption.update(this.#tex.pending ? undefined : this.#code.value);
      caption.isCurrent = index + 1 === number;
    });
  }

  #warnSoon(): void {
    clearTimeout(this.#patience);
    this.#patience = setTimeout(() => this.#warn(), PATIENCE_MS);
  }

  #warn(): void {
    const viewer = this.#viewer;
    if (viewer.ownerDocument.readyState === 'loading' || this.#code.pending) return this.#warnSoon();
    for (const step of this.steps) {
      viewer.stage.loads.setWarnings(step, 'set', this.script.problems.get(step) ?? []);
      viewer.stage.loads.setWarnings(step, 'view', viewProblems(viewer, step.values.view));
    }
  }
}

export const attach = (viewer: StoryHost): Feature => new Story(viewer);
