import type { Values } from '../../../core/params/param.js';
import { curveOver, readCurve, type Strokes } from '../../../core/plot/curve.js';
import { fieldOver } from '../../../core/plot/field.js';
import { StrokesNode } from '../../../core/plot/strokes-node.js';
import { Content, type ContentHost } from '../../content/content.js';
import { ColorChannel, sourceOf } from './color-channel.js';
import type { strokePlotParams } from './params.js';
import { Plotter } from './plotter.js';

/** Between a plot's end and its label, in CSS pixels. */
const LABEL_GAP = 6;

abstract class StrokesContent extends Content<StrokesNode, Values<typeof strokePlotParams>> {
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
    const { opacity, lineWidth: width, dashed } = this.values;
    const [r, g, b, a] = this.color(this.values.color);
    const [strokes, usual] = this.plot();
    node.coloring = this.colors.update(strokes && sourceOf(strokes, usual));
    node.show(strokes, { color: [r, g, b, a * opacity], width, dashed });
    const [from, point] = strokes?.runs.at(-1)?.slice(-2) ?? [];
    node.anchor = point && { point, from, gap: LABEL_GAP };
  }
}

export class CurveContent extends StrokesContent {
  protected plot(): [Strokes | undefined, string] {
    const { plotter } = this;
    const { variable, coordinates } = readCurve(this.values.of ?? '');
    plotter.readRange(variable === 't' ? 't: 0..2pi' : `${variable}: -pi..pi`);
    const alsoFree = coordinates.filter((name) => !plotter.names.includes(name));
    return [plotter.update({ alsoFree, segments: 256, build: curveOver }), plotter.names[0]];
  }
}

export class FieldContent extends StrokesContent {
  protected plot(): [Strokes | undefined, string] {
    const { plotter } = this;
    plotter.readRange('x: -1..1; y: -1..1; z: -1..1');
    return [plotter.update({ segments: plotter.names.length > 2 ? 5 : 12, build: fieldOver }), 'magnitude'];
  }
}
