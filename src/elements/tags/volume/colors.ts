import { idOf } from '../../../core/identity.js';
import type { Values } from '../../../core/params/param.js';
import { Coloring } from '../../../core/plot/coloring.js';
import type { Volume } from '../../../core/volume/volume.js';
import type { Content } from '../../content/content.js';
import { ColorScheme } from '../plots/color-scheme.js';
import { warn } from '../plots/warn.js';
import type { volumeParams } from './params.js';

/** A log scale whose values come down to zero starts at this fraction of its top. */
const LOG_FLOOR = 1e-4;

/** Colours voxels by their own value. A level surface is coloured as a plot is. */
export class VolumeColors extends ColorScheme {
  /** What the file calls its value. */
  name = 'value';
  readonly #content: Content;
  #kept?: { key: string; coloring: Coloring<object> };

  constructor(content: Content) {
    super(content);
    this.#content = content;
  }

  override get title(): string {
    return super.title || this.name;
  }

  /** `usual` is the range for a tag that gives none. */
  ofVoxels({ texels }: Volume, usual: number[]): Coloring<object> {
    const { colorBy, colorRange, colorScale, contours } = this.#content.host.values as Values<typeof volumeParams>;
    const isLog = colorScale === 'log';
    const isSound = !isLog || !colorRange?.some((end) => end <= 0);
    const isOwn = ['', 'value', this.name].includes(colorBy?.trim() ?? '');
    warn(
      this.#content,
      'color-range',
      colorRange?.join(' ') ?? '',
      !isSound && 'the ends of a log scale must be positive.',
    );
    warn(
      this.#content,
      'color-by',
      colorBy ?? '',
      !isOwn && `voxels are coloured by their own ${this.name}.`,
      'voxels',
    );
    const top = usual[1] > 0 ? usual[1] : 1;
    const given = (isSound && colorRange) || (isLog ? [usual[0] > 0 ? usual[0] : top * LOG_FLOOR, top] : usual);
    const range = isLog ? given.map(Math.log10) : given;
    const stops = this.stops();
    const key = [idOf(texels), idOf(stops), range, isLog, contours].join();
    if (key !== this.#kept?.key) {
      const options = { stops, range, contours, kind: isLog ? ('log' as const) : undefined };
      this.#kept = { key, coloring: new Coloring<object>([texels], () => (isLog ? range : texels.extremes), options) };
    }
    return (this.coloring = this.#kept.coloring);
  }
}
