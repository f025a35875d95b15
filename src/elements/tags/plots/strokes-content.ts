import type { Measurements } from '../../../core/geometry/measure.js';
import type { Values } from '../../../core/params/param.js';
import type { Strokes } from '../../../core/plot/curve.js';
import { boundsRound, unite } from '../../../core/plot/node-bounds.js';
import { StrokesNode } from '../../../core/plot/strokes-node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { hasTable } from '../../content/table-script.js';
import type { StrokePlot } from '../tables/stroke-plots.js';
import { logOf } from './axes-of.js';
import { ColorChannel, sourceOf } from './color-channel.js';
import type { curveParams, fieldParams } from './params.js';
import { Plotter } from './plotter.js';
import { tableSlot } from './table-slot.js';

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
  readonly #tablePlot = tableSlot(this, () => this.loadTablePlot());
  #table?: StrokePlot;

  constructor(host: ContentHost) {
    super(host, new StrokesNode());
  }

  override valueNames(): string[] {
    return this.rows ? this.#table!.names : Object.keys(this.node.strokes?.columns ?? {});
  }

  override measure(): Measurements {
    this.stage?.finishPlots();
    if (this.rows) return this.#table!.measure();
    const { shape, runs = [], heads = 0 } = this.node.strokes ?? {};
    const points = shape === 'arrow' ? runs.map(([tail]) => tail) : runs.slice(0, runs.length - heads).flat();
    return {
      ...super.measure(),
      points: points.length,
      ...boundsRound(points.map((point) => this.node.warp(point, true))),
    };
  }

  protected abstract readonly loadTablePlot: () => Promise<new (content: Content) => StrokePlot>;

  /** The plot, and the value that its level lines follow unless the tag names one. */
  protected abstract plot(): [Strokes | undefined, string];

  protected override update(): void {
    super.update();
    const { node } = this;
    const { color, opacity, lineWidth: width, dashed } = this.host.values as Values<typeof curveParams>;
    const [r, g, b, a] = this.color(color);
    const table = (this.#table = this.#tablePlot());
    let strokes: Strokes | undefined = table?.update(this.url('src'));
    if (hasTable(this.tag)) {
      this.plotter.rest();
      node.coloring = table?.coloring;
    } else {
      const [own, usual] = this.plot();
      node.coloring = this.colors.update((strokes = own) && sourceOf(own, usual, logOf(node)));
    }
    node.show(strokes, { color: [r, g, b, a * opacity], width, dashed });
    node.bounds = unite([node.bounds, table?.selection?.scale.bounds]);
    const [from, point] = strokes?.runs.at(-1)?.slice(-2) ?? [];
    node.anchor = point && { point, from, gap: LABEL_GAP };
  }
}
