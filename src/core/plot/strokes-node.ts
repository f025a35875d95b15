import type { Rgba } from '../color.js';
import type { Bounds } from '../geometry/types.js';
import { idOf } from '../identity.js';
import { multiply, transformSphere } from '../math.js';
import type { Draw, DrawList } from '../scene/draw-list.js';
import { MarkNode, type Mark } from '../scene/mark-node.js';
import { clipMarks } from './clip.js';
import type { Coloring } from './coloring.js';
import type { Strokes } from './curve.js';

type Ink = { color: Rgba; width: number; dashed: boolean };

export interface ColoredMarksDraw extends Draw {
  nodes: [StrokesNode];
  spheres: Draw['sphere'][];
}

/** A curve or a field. With a colouring it is a draw of its own; without, it joins the scene's other marks. */
export class StrokesNode extends MarkNode {
  coloring?: Coloring<Strokes>;
  strokes?: Strokes;
  /** Round all its marks, before any are clipped. */
  bounds?: Bounds;
  #whole: Mark[] = [];
  #wholeBounds?: Bounds;
  /** Stands for all that the marks were made from. */
  #shown?: string;
  /** Stands for the box that `marks` are clipped to. */
  #clippedTo?: string;

  show(strokes: Strokes | undefined, { color, width, dashed }: Ink): void {
    const key = [idOf(strokes), idOf(this.coloring), color, width, dashed].join();
    if (key !== this.#shown) this.#makeMarks(strokes, { color, width, dashed });
    [this.#shown, this.bounds] = [key, this.#wholeBounds];
  }

  #makeMarks(strokes: Strokes | undefined, { color, width, dashed }: Ink): void {
    const levels = strokes && this.coloring?.levelsOf(strokes);
    let end = 0;
    this.strokes = strokes;
    this.#clippedTo = undefined;
    this.marks = this.#whole = (strokes?.runs ?? []).map((run, index, { length }): Mark => {
      const { closed, heads = 0 } = strokes!;
      const shape = index < length - heads ? strokes!.shape : 'arrow';
      const firstLevel = end;
      end += run.length * 2;
      return { shape, closed, points: closed ? run.slice(0, -1) : run, levels, firstLevel, color, width, dashed };
    });
    this.#wholeBounds = this.marksBounds;
  }

  override collect(list: DrawList): void {
    const clip = list.clipFor?.(this);
    const toBox = clip && multiply(clip.toBox, this.world);
    if (toBox?.join() !== this.#clippedTo) this.marks = toBox ? clipMarks(this.#whole, toBox) : this.#whole;
    this.#clippedTo = toBox?.join();

    const extent = this.ownExtent();
    if (!this.coloring || !extent) return super.collect(list);
    const sphere = transformSphere(this.world, extent);
    const draw: ColoredMarksDraw = {
      kind: 'colored-marks',
      blended: true,
      thin: true,
      sphere,
      spheres: [sphere],
      nodes: [this],
    };
    list.draws.push(draw);
  }
}
