import type { Vec3 } from '../../../core/geometry/types.js';
import { idOf } from '../../../core/identity.js';
import type { StrokesNode } from '../../../core/plot/strokes-node.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { Content } from '../../content/content.js';
import { formulas, touchFormulas } from '../../formulas/link.js';
import type { ParamElement } from '../../param-element.js';
import { contentOf } from '../../viewer/tree.js';
import { warn } from '../plots/warn.js';
import { Ground, matrixBetween } from './ground.js';

/** Stands for the shape of a node. */
function shapeKeyOf({
  model,
  mesh,
  shape,
  strokes,
  marks,
}: Partial<SurfaceNode & Pick<StrokesNode, 'strokes' | 'marks'>>): unknown[] {
  return [
    idOf(model ?? mesh?.data ?? strokes),
    shape,
    strokes ? undefined : marks?.map(({ points, closed }) => [points, closed]),
  ];
}

/** Keeps a point on what its `on` names. The attribute `position` only says where the point would like to be. */
export class Tether {
  ground?: Ground;
  readonly #point: Content;
  #groundKey?: string;
  /** The position that the attribute or its formula gives, and the one that stands in its place. */
  #wish?: Vec3;
  #placed?: Vec3;

  constructor(point: Content) {
    this.#point = point;
  }

  /** Gives the point its own position again, until `follow` is next called. */
  release(): void {
    const { host } = this.#point;
    if (this.#placed && host.values.position === this.#placed) {
      if (host === host.tag) (host as ParamElement).layers.override('position');
      else host.values.position = this.#wish;
    }
    this.#placed = undefined;
  }

  readonly follow = (): void => {
    const point = this.#point;
    const { host, tag, node, stage } = point;
    const id = (host.values.on as string).trim().replace(/^#/, '');
    const element = (tag.getRootNode() as Document).getElementById(id);
    const target = element && contentOf(element);
    const isFound = !!target && target.stage === stage && target !== point;
    const isLoading = tag.ownerDocument.readyState === 'loading';
    warn(
      point,
      'on',
      id,
      !isFound && !isLoading && 'it is the id of no surface, curve, line, shape or mesh in this viewer.',
    );
    const matrix = isFound ? matrixBetween(target.node, node.parent!) : undefined;
    const key = isFound ? JSON.stringify([idOf(target), shapeKeyOf(target.node), matrix]) : undefined;
    if (key === this.#groundKey && (this.#placed || !isFound)) return;
    if (key !== this.#groundKey) this.ground = isFound ? new Ground(target, matrix!) : undefined;
    this.#groundKey = key;

    this.release();
    const wish = (this.#wish = host.values.position as Vec3);
    const nearest = node.warp(this.ground?.nearest(node.warp(wish)) ?? node.warp(wish), true);
    const size = Math.hypot(...nearest);
    // Rounding must not show as 6e-17.
    this.#placed = nearest.map((part) => (Math.abs(part) < size * 1e-12 ? 0 : Number(part.toPrecision(12)))) as Vec3;
    if (host !== tag) host.values.position = this.#placed;
    else (tag as ParamElement).layers.override('position', this.#placed);
    point.changed();
    host.notify();
    if (host === tag) touchFormulas(tag as ParamElement);
    formulas?.flush();
  };
}
