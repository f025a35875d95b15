import { creaseModel } from '../../../core/geometry/crease-model.js';
import { unionOf } from '../../../core/geometry/model-bounds.js';
import type { Model, Series } from '../../../core/geometry/types.js';
import { idOf } from '../../../core/identity.js';
import { along } from '../../../core/math.js';
import { sphereRound } from '../../../core/scene/fit.js';
import type { LoadedModel } from '../../../core/scene/loaded-model.js';
import { steadyModel, type Extent } from '../../../core/scene/steady-model.js';
import type { Content } from '../../content/content.js';
import type { Slot } from '../../content/slot.js';

/** For the steps that are loaded ahead of the clock. */
const AHEAD_BYTES = 192 * 2 ** 20;
const MOST_AHEAD = 200;
/** A clock that should stand on a step may be short of it by its rounding. As a fraction of the duration. */
const SLACK = 1e-7;

/** Shows the step of a series that a viewer's clock is at, and loads those that come next. */
export class SeriesPlayer {
  readonly source: Model;
  readonly #content: Content;
  readonly #series: Series;
  readonly #slot: Slot<unknown>;
  readonly #times: number[];
  readonly #duration: number;
  readonly #extent: Extent;
  readonly #ahead = new Map<number, Model | Error>();
  #loading?: Promise<void>;
  #step: number;
  /** The step that is wanted or, until that is here, the last that was. */
  #latest: Model;
  #shown?: { key: string; model: LoadedModel };

  constructor(content: Content, source: Model, slot: Slot<unknown>) {
    [this.#content, this.source, this.#slot, this.#series] = [content, source, slot, source.series!];
    // The clock has no negative times.
    const start = Math.min(source.steps![0].time, 0);
    const times = (this.#times = source.steps!.map(({ time }) => time - start));
    // The last step lasts as long as the one before it.
    this.#duration = 2 * times.at(-1)! - times.at(-2)!;
    const boxes = [...this.#series.keys.values()].map(({ bounds: { min, max }, origin }) => ({
      min: along(min, origin, 1),
      max: along(max, origin, 1),
    }));
    const sphere = sphereRound(unionOf(boxes));
    this.#extent = { origin: [0, 0, 0], sphere, boundingSphere: sphere };
    this.#latest = this.#series.keys.get(0)!;
    this.#step = this.#stepAt(content.stage?.viewer.time ?? 0);
  }

  /** Follows the clock, and says whether the step of that time is on show. */
  advance(time: number): boolean {
    const step = this.#stepAt(time);
    if (step !== this.#step) {
      this.#step = step;
      this.#content.stage?.framing.changed('variable');
      this.#content.changed();
    }
    this.#content.stage?.flush();
    return !this.#slot.pending;
  }

  model(creaseAngle: number | null): LoadedModel {
    const step = this.#step;
    const found = this.#find(step);
    const isHere = !!found && !(found instanceof Error);
    if (isHere) this.#latest = found;
    this.#slot.want(isHere ? undefined : `${idOf(this)} ${step}`, (_, { signal }) => this.#waitFor(step, signal));
    void this.#loadNext();
    // Those of the first step have been reported with the file.
    const warnings = this.#latest.warnings.filter((message) => !this.source.warnings.includes(message));
    this.#content.stage?.loads.setWarnings(
      this.#content.tag,
      'step',
      warnings.map((message) => ({ message, attribute: 'src' })),
    );
    const key = `${idOf(this.#latest)} ${creaseAngle}`;
    if (key !== this.#shown?.key) {
      const model = steadyModel(
        creaseAngle === null ? this.#latest : creaseModel(this.#latest, creaseAngle),
        this.#extent,
      );
      this.#shown = { key, model };
    }
    return this.#shown.model;
  }

  /** Has the timeline and a video span the series. */
  timed(model: LoadedModel): LoadedModel {
    return Object.assign(model, { duration: this.#duration });
  }

  #stepAt(time: number): number {
    const duration = this.#duration;
    const within = (time > duration * (1 + SLACK) ? time % duration : time) + duration * SLACK;
    const next = this.#times.findIndex((start) => start > within);
    return Math.max((next < 0 ? this.#times.length : next) - 1, 0);
  }

  #find(step: number): Model | Error | undefined {
    return this.#series.keys.get(step) ?? this.#ahead.get(step);
  }

  async #waitFor(step: number, signal: AbortSignal): Promise<void> {
    // A step that failed earlier gets another try, as it does from the Retry button.
    if (this.#find(step) instanceof Error) this.#ahead.delete(step);
    for (let loading; !signal.aborted && !this.#find(step) && (loading = this.#loadNext());) await loading;
    const found = this.#find(step);
    if (found instanceof Error) throw found;
  }

  /** Forgets the steps that the clock has passed, and reads one at a time of those before it. */
  #loadNext(): Promise<void> | undefined {
    if (this.#loading || !this.#content.stage) return this.#loading;
    const { length } = this.#times;
    const count = Math.min(length, MOST_AHEAD, Math.floor(AHEAD_BYTES / this.#series.stepBytes) || 1);
    const coming = new Set(Array.from({ length: count }, (_, ahead) => (this.#step + ahead) % length));
    for (const step of this.#ahead.keys()) if (!coming.has(step)) this.#ahead.delete(step);
    const step = [...coming].find((each) => !this.#find(each));
    if (step === undefined) return undefined;
    const wasWanted = step === this.#step;
    const arrive = (result: Model | Error): void => {
      this.#ahead.set(step, result);
      this.#loading = undefined;
      // Where the clock outruns the network, each step that arrives stands in for the one that is due.
      if (wasWanted && this.#slot.pending && !(result instanceof Error)) {
        this.#latest = result;
        this.#content.changed();
      }
      if (!(result instanceof Error)) void this.#loadNext();
    };
    return (this.#loading = this.#series.read(step).then(arrive, arrive));
  }
}
