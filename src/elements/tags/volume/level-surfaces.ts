import type { PlotMesh } from '../../../core/plot/plot-mesh.js';
import { levelSurface } from '../../../core/volume/level-surface.js';
import type { Volume } from '../../../core/volume/volume.js';
import type { Content } from '../../content/content.js';
import { PlotJob } from '../plots/plot-job.js';

/** Makes a volume's level surface, and again when the volume or the level changes. */
export class LevelSurfaces {
  plot?: PlotMesh;
  /** Why there is none, if it is past a limit. */
  fault?: string;
  readonly #job: PlotJob<PlotMesh>;
  #volume?: Volume;
  #level?: number;

  constructor(content: Content) {
    this.#job = new PlotJob(content);
  }

  update(volume: Volume | undefined, level: number): void {
    if (volume !== this.#volume || level !== this.#level) {
      // The last surface may stand in for the next only within the same space.
      if (volume?.field.affine.join() !== this.#volume?.field.affine.join()) this.plot = undefined;
      [this.#volume, this.#level, this.fault] = [volume, level, undefined];
      if (volume) this.#job.start((fraction) => levelSurface(volume.field, level, fraction));
      else this.#job.stop();
    }
    const outcome = this.#job.take();
    if (!outcome) return;
    this.plot = 'value' in outcome ? outcome.value : undefined;
    if (!('error' in outcome)) return;
    if (!(outcome.error instanceof RangeError)) throw outcome.error;
    this.fault = outcome.error.message;
  }
}
