import type { Values } from '../../../core/params/param.js';
import { GridNode, MAX_GRID_CELLS } from '../../../core/plot/grid-node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { upAxisOf } from '../plots/up-axis.js';
import type { gridParams } from './params.js';

const TOO_FINE = `The grid has more than the limit of ${MAX_GRID_CELLS} cells along a side. Raise its step.`;

export class GridContent extends Content<GridNode, Values<typeof gridParams>> {
  readonly #refusal = this.slot<never>();

  constructor(host: ContentHost) {
    super(host, new GridNode());
  }

  protected override update(): void {
    super.update();
    const { size, step, color } = this.values;
    Object.assign(this.node, { size, step, color: this.color(color), zUp: upAxisOf(this) === 'z' });
    const isTooFine = size && step && size / step > MAX_GRID_CELLS + 1e-6;
    this.#refusal.want(isTooFine || undefined, () => Promise.reject(new RangeError(TOO_FINE)));
  }
}
