import type { Values } from '../../../core/params/param.js';
import { AxesNode } from '../../../core/plot/axes-node.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { ISOLATE, TEX } from '../../../core/rich-text.js';
import { Content, type ContentHost } from '../../content/content.js';
import { sweep } from '../../formulas/engine.js';
import { RangeAttribute } from '../plots/range-attribute.js';
import { warn } from '../plots/warn.js';
import type { axesParams } from './params.js';

/** At semicolons, or else at commas, or else at spaces. None of those counts within TeX or within a value. */
function splitTitles(labels: string): string[] {
  const text = labels.trim();
  const outer = text.replace(new RegExp(`${TEX.source}|${ISOLATE.join('.*?')}`, 'gs'), (held) =>
    '_'.repeat(held.length),
  );
  const parts = outer.split(new RegExp(`(${[';', ','].find((mark) => outer.includes(mark)) ?? '\\s+'})`));
  let end = 0;
  return parts.map(({ length }) => text.slice(end, (end += length)).trim()).filter((_, index) => index % 2 === 0);
}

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
    const given = splitTitles(this.values.labels ?? '');
    return XYZ.map((name, axis) =>
      this.values.labels === null ? (this.node.scales?.[axis].title ?? name) : (given[axis] ?? ''),
    );
  }

  protected override update(): void {
    super.update();
    const { node, titles } = this;
    const { range, noClip, box, aspect, color, labels } = this.values;
    const ranges = this.#range.read(range ?? '');
    const axisOf = (name: string): number => (XYZ.includes(name) ? XYZ : titles).indexOf(name);
    const stray = this.#range.names?.find((name) => axisOf(name) < 0);
    warn(this, 'range', range ?? '', stray && `${stray} is not x, y or z, nor the title of an axis.`, 'axis names');
    if (labels && !/[;,]/.test(labels) && splitTitles(labels).length > 3) {
      warn(this, 'labels', labels, 'put commas between titles that hold spaces.');
    }
    const logged = this.values.log?.match(/[^\s,;]+/g) ?? [];
    warn(
      this,
      'log',
      this.values.log ?? '',
      logged.some((name) => !/^[xyz]+$/.test(name)) && 'name the axes, as in "x y".',
    );
    const log = XYZ.map((name) => logged.some((own) => /^[xyz]+$/.test(own) && own.includes(name)));
    if (log.join() !== node.log.join())
      for (const content of this.stage!.contents) if (content !== this) content.changed();
    node.log = log;
    node.ranges = [];
    for (const { name, from, to } of ranges)
      if (axisOf(name) >= 0) {
        const ends = [from, to].map((end) => (log[axisOf(name)] ? Math.log10(end) : end)) as [number, number];
        if (ends.every(Number.isFinite)) node.ranges[axisOf(name)] = ends;
        else warn(this, 'range', range!, 'the ends of a log axis must be positive.', 'log range');
      }
    Object.assign(node, { box, aspect, clips: !noClip, color: this.color(color) });
  }
}
