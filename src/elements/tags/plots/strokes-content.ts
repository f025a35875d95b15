import type { Values } from '../../../core/params/param.js';
import type { Strokes } from '../../../core/plot/curve.js';
import { StrokesNode } from '../../../core/plot/strokes-node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { ColorChannel, sourceOf } from './color-channel.js';
import type { curveParams, fieldParams } from './params.js';
import { Plotter } from './plotter.js';

/** Between a plot's end and its label, in CSS pixels. */
const LABEL_GAP = 6;

/** What curves and fields share. */
export abstract class StrokesContent<Own extends typeof curveParams | typeof fieldParams> extends Content<
  StrokesNode,
  Values<Own>
> {
  override colors: ColorChannel = new ColorChannel(this);
  override readonly annotated = true;
  protected readonly plotter = new Plotter<Strokes>(this);

  constructor(host: ContentHost) {
    super(host, new StrokesNode());
  }

  override valueNames(): string[] {
    return Object.keys(this.node.strokes?.columns ?? {});
  }

  /** The plot, and the value that its level lines follow unless the tag names one. */
  protected abstract plot(): [Strokes | undefined, string];

  protected override update(): void {
    super.update();
    const { node } = this;
    const { color, opacity, lineWidth: width, dashed } = this.host.values as Values<typeof curveParams>;
    const [r, g, b, a] = this.color(color);
    const [strokes, usual] = this.plot();
    node.coloring = this.colors.update(strokes && sourceOf(strokes, usual));
    node.show(strokes, { color: [r, g, b, a * opacity], width, dashed });
    const [from, point] = strokes?.runs.at(-1)?.slice(-2) ?? [];
    node.anchor = point && { point, from, gap: LABEL_GAP };
  }
}
