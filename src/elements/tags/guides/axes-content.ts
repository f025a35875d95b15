import type { Values } from '../../../core/params/param.js';
import { AxesNode } from '../../../core/plot/axes-node.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { Content, type ContentHost } from '../../content/content.js';
import { sweep } from '../../formulas/engine.js';
import { RangeAttribute } from '../plots/range-attribute.js';
import { warn } from '../plots/warn.js';
import type { axesParams } from './params.js';

export class AxesContent extends Content<AxesNode, Values<typeof axesParams>> {
  override readonly annotated = true;
  readonly #range = new RangeAttribute(this);
  /** The last sweep of the clock that it saw. */
  #sweep?: object;

  constructor(host: ContentHost) {
    super(host, new AxesNode());
    this.node.holding = () => (this.#sweep = sweep ?? (this.stage?.framing.swept && this.#sweep));
  }

  get titles(): string[] {
    const labels = this.values.labels?.trim();
    const given = labels?.split([';', ','].find((mark) => labels.includes(mark)) ?? /\s+/);
    return XYZ.map((name, axis) => (given ? (given[axis]?.trim() ?? '') : name));
  }

  protected override update(): void {
    super.update();
    const { node, titles } = this;
    const { range, noClip, box, aspect, color, labels } = this.values;
    const ranges = this.#range.read(range ?? '');
    const axisOf = (name: string): number => (XYZ.includes(name) ? XYZ : titles).indexOf(name);
    const stray = this.#range.names?.find((name) => axisOf(name) < 0);
    warn(this, 'range', range ?? '', stray && `${stray} is not x, y or z, nor the title of an axis.`, 'axis names');
    if (!/[;,]/.test(labels ?? '') && labels && labels.trim().split(/\s+/).length > 3) {
      warn(this, 'labels', labels, 'put commas between titles that hold spaces.');
    }
    node.ranges = [];
    for (const { name, from, to } of ranges) if (axisOf(name) >= 0) node.ranges[axisOf(name)] = [from, to];
    Object.assign(node, { box, aspect, clips: !noClip, color: this.color(color) });
  }
}
