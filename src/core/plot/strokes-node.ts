import type { Rgba } from '../color.js';
import type { Bounds } from '../geometry/types.js';
import { multiply, transformSphere } from '../math.js';
import type { Draw, DrawList } from '../scene/draw-list.js';
import { boundsOfMarks, MarkNode, type Mark } from '../scene/mark-node.js';
import { clipMarks } from './clip.js';
import type { Coloring } from './coloring.js';
import type { Strokes } from './curve.js';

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
  /** Stands for the box that `marks` are clipped to. */
  #clippedTo?: string;

  show(strokes: Strokes | undefined, { color, width, dashed }: { color: Rgba; width: number; dashed: boolean }): void {
    const levels = strokes && this.coloring?.levelsOf(strokes);
    let first = 0;
    this.strokes = strokes;
    this.#clippedTo = undefined;
    this.marks = this.#whole = (strokes?.runs ?? []).map((run, index, { length }): Mark => {
      const { closed, heads = 0 } = strokes!;
      const shape = index < length - heads ? strokes!.shape : 'arrow';
      const own = levels?.subarray(first, (first += run.length * 2));
      return { shape, closed, points: closed ? run.slice(0, -1) : run, levels: own, color, width, dashed };
    });
    this.bounds = boundsOfMarks(this.marks);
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
