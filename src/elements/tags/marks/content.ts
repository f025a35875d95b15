import type { Rgba } from '../../../core/color.js';
import { angleMark } from '../../../core/geometry/angle-mark.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { along, distance, subtract } from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import { MarkNode, type Anchor, type Mark } from '../../../core/scene/mark-node.js';
import { Content, type ContentHost } from '../../content/content.js';
import type { FormulaHost } from '../../formulas/host.js';
import { touchFormulas } from '../../formulas/link.js';
import type { angleParams, arrowParams, lineParams, pointParams } from './params.js';
import type { Tether } from './tether.js';

/** Between a mark and its label, in CSS pixels. */
const GAP = 5;

type Ink = { color: string; opacity: number; lineWidth?: number; dashed?: boolean };
type Figure = Pick<Mark, 'shape' | 'points'> & Partial<Mark> & { anchor?: Omit<Anchor, 'gap'> };

abstract class MarkContent<Own extends Ink> extends Content<MarkNode, Own> {
  constructor(host: ContentHost) {
    super(host, new MarkNode());
  }

  protected abstract figure(): Figure;

  protected override update(): void {
    super.update();
    const { opacity, lineWidth = 0, dashed } = this.values;
    const [r, g, b, a] = this.color(this.values.color);
    const color: Rgba = [r, g, b, a * opacity];
    const { shape, points: given, closed, width = lineWidth, anchor } = this.figure();
    // A dot's place is its transform.
    const warp = (point: Vec3): Vec3 => (shape === 'dot' ? point : this.node.warp(point));
    const points = given.map(warp);
    const isLost = !points.flat().every(Number.isFinite);
    this.node.marks = isLost ? [] : [{ shape, points, closed, color, width, dashed }];
    this.node.anchor =
      anchor && !isLost
        ? { ...anchor, point: warp(anchor.point), from: anchor.from && warp(anchor.from), gap: GAP + width / 2 }
        : undefined;
  }
}

export class ArrowContent extends MarkContent<Values<typeof arrowParams>> {
  protected figure(): Figure {
    const { from, to } = this.values;
    return { shape: 'arrow', points: [from, to], anchor: { point: to, from } };
  }
}

/** Beside the middle of the segment that lies halfway along. */
function halfway(points: Vec3[]): Figure['anchor'] {
  const lengths = points.slice(1).map((point, index) => distance(points[index], point));
  let left = lengths.reduce((sum, length) => sum + length, 0) / 2;
  const index = lengths.findIndex((length) => (left -= length) <= 0);
  if (index < 0) return undefined;
  const from = points[index];
  return { point: along(from, subtract(points[index + 1], from), 0.5), from, beside: true };
}

export class LineContent extends MarkContent<Values<typeof lineParams>> {
  protected figure(): Figure {
    const { points: given, closed } = this.values;
    // A segment of no length has no direction for its joints.
    const points = given.filter((point, index) => !index || distance(point, given[index - 1]));
    const returns = points.length > 3 && !distance(points[0], points.at(-1)!);
    return {
      shape: 'line',
      points: returns ? points.slice(0, -1) : points,
      closed: closed || returns,
      anchor: halfway(points),
    };
  }
}

export class AngleContent extends MarkContent<Values<typeof angleParams>> {
  protected figure(): Figure {
    const { at, from, to, radius } = this.values;
    const points = angleMark(at, from, to, radius);
    return {
      shape: 'line',
      points,
      anchor: points.length ? { point: points[points.length >> 1], from: at } : undefined,
    };
  }
}

export class PointContent extends MarkContent<Values<typeof pointParams>> {
  /** Set while it is `on` something. */
  tether?: Tether;
  readonly #tether = this.slot<Tether>();

  override paramChanged(name: string, isNew: boolean): void {
    if (name === 'position') this.tether?.release();
    // While it stands on something, the position that it had is not the one that it was given.
    super.paramChanged(name, isNew || (name === 'position' && !!this.tether));
  }

  override detach(): void {
    this.#tie(undefined);
    super.detach();
  }

  protected override update(): void {
    const isOn = !!this.values.on?.trim();
    this.#tie(this.#tether.want(isOn || undefined, async () => new (await import('./tether.js')).Tether(this)));
    super.update();
  }

  #tie(tether?: Tether): void {
    if (tether === this.tether) return;
    if (this.tether) {
      this.tether.release();
      this.stage!.followers.delete(this.tether.follow);
      if (this.host === this.tag) touchFormulas(this.host as FormulaHost);
    }
    this.tether = tether;
    if (tether) this.stage!.followers.add(tether.follow);
    if (tether) this.stage!.reframe();
  }

  protected figure(): Figure {
    return { shape: 'dot', points: [[0, 0, 0]], width: this.values.size, anchor: { point: [0, 0, 0] } };
  }
}
