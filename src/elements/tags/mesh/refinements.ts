import type { Mesh } from '../../../core/geometry/mesh.js';
import { idOf } from '../../../core/identity.js';
import type { Values } from '../../../core/params/param.js';
import type { LoadedModel } from '../../../core/scene/loaded-model.js';
import type { Content } from '../../content/content.js';
import { creaseModel } from '../../content/files.js';
import type { Slot } from '../../content/slot.js';
import type { PointFilter } from '../plots/point-filter.js';
import type { meshParams } from './params.js';
import type { SeriesPlayer } from './series-player.js';
import type { Warp } from './warp.js';

/** What a tag makes of its model before it shows it: a step of a series, new creases, a choice of points and a warp. */
export class Refinements {
  readonly #content: Content;
  readonly #creased: Slot<LoadedModel>;
  readonly #filter: Slot<PointFilter>;
  readonly #warp: Slot<Warp>;
  readonly #player: Slot<SeriesPlayer>;
  readonly #step: Slot<unknown>;
  #source?: object;
  #playing?: SeriesPlayer;

  constructor(content: Content) {
    this.#content = content;
    this.#creased = content.slot();
    this.#filter = content.slot();
    this.#warp = content.slot();
    this.#player = content.slot();
    this.#step = content.slot();
  }

  static areWanted(
    { creaseAngle, where, hiddenCategories, warpBy }: Values<typeof meshParams>,
    file?: LoadedModel,
  ): boolean {
    return creaseAngle !== null || !!(where || hiddenCategories || warpBy || file?.source.series);
  }

  get #values(): Values<typeof meshParams> {
    return this.#content.host.values as Values<typeof meshParams>;
  }

  /** Asks for all that it needs, and says whether `apply` must wait. A model that is on show does not wait for most of it. */
  prepare(file: LoadedModel | undefined, mesh: Mesh | undefined, isOnShow: boolean): boolean {
    const content = this.#content;
    const { creaseAngle, where, hiddenCategories, warpBy } = this.#values;
    if ((mesh ?? file) !== this.#source) this.#creased.value = undefined;
    this.#source = mesh ?? file;
    const geometry = mesh?.data ?? file?.source;
    const creaseKey =
      geometry && creaseAngle !== null && !file?.source.series && !file?.source.splats
        ? `${idOf(geometry)} ${creaseAngle}`
        : undefined;
    const creased = this.#creased.want(creaseKey, (_, job) => creaseModel(geometry!, creaseAngle!, job));
    this.#filter.want(
      !!(where || hiddenCategories || this.#filter.value) || undefined,
      async () => this.#filter.value ?? new (await import('../plots/point-filter.js')).PointFilter(content),
    );
    this.#warp.want(
      !!(warpBy || this.#warp.value) || undefined,
      async () => this.#warp.value ?? new (await import('./warp.js')).Warp(content),
    );
    this.#play(file);
    const lacksSome = (this.#creased.pending && !creased) || this.#filter.pending || this.#warp.pending;
    return this.#player.pending || (lacksSome && !isOnShow);
  }

  apply(file?: LoadedModel): LoadedModel | undefined {
    const [player, filter, warp] = [this.#playing, this.#filter.value, this.#warp.value];
    let kept = player?.model(this.#values.creaseAngle) ?? this.#creased.value ?? file;
    if (filter) kept = filter.apply(kept);
    if (warp) kept = warp.apply(kept);
    return player ? player.spanning(kept!, warp) : kept;
  }

  /** Has the node follow the clock, if the file is a series. */
  #play(file?: LoadedModel): void {
    const source = file?.source.series && file.source;
    const latest = this.#player.want(
      source,
      async (model) => new (await import('./series-player.js')).SeriesPlayer(this.#content, model, this.#step),
    );
    const player = (this.#playing = latest?.source === source ? latest : undefined);
    if (!player) this.#step.release();
    this.#content.node.advance = player && ((time) => player.advance(time));
  }
}
