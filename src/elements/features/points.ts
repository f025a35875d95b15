import { toHex } from '../../core/color.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { clamp, column, distance, dot, invert, subtract, transformPoint, unit } from '../../core/math.js';
import type { AxesNode } from '../../core/plot/axes-node.js';
import { follow, snapped, stepped, type ScreenAxes } from '../../core/scene/point-moves.js';
import type { Content } from '../content/content.js';
import { listen } from '../dom.js';
import type { PointContent } from '../tags/marks/content.js';
import type { Ground } from '../tags/marks/ground.js';
import type { Painter } from '../viewer/painter.js';
import type { Grabber, Point, PointerInput } from '../viewer/pointer-input.js';
import type { Stage } from '../viewer/stage.js';
import type { Surroundings } from '../viewer/surroundings.js';
import type { Feature } from './feature.js';
import { GroundKeys } from './ground-keys.js';
import { PointHandle, TARGET } from './point-handle.js';

export interface PointsHost {
  readonly canvas?: HTMLCanvasElement;
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly painter: Painter;
  readonly pointer: Pick<PointerInput, 'grabbers'>;
  redraw(): void;
  requestUpdate(): void;
}

type PointValues = { position: Vec3; drag: string; snap: number; size: number; color: string };

/** A mouse reaches this many CSS pixels beyond a point's rim. */
const MOUSE_REACH = 9;
/** A dragged point stays this far inside the picture, so that it can be taken hold of again. */
const MARGIN = 8;
/** Without `snap`, a key moves a point by a round number near this fraction of the picture's height. */
const KEY_FRACTION = 1 / 30;
const HURRY = 5;

/** The axis of the screen, and its sign. */
const KEYS: Record<string, [heading: number, sign: number] | undefined> = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
  PageUp: [2, 1],
  PageDown: [2, -1],
};

const valuesOf = (content: Content): PointValues => content.host.values as PointValues;

const groundOf = (content: Content): Ground | undefined => (content as PointContent).tether?.ground;

/** The power of ten at or under a length. */
const roundLength = (length: number): number => 10 ** Math.floor(Math.log10(length));

const byAxis = (part: (axis: number) => number): Vec3 => [part(0), part(1), part(2)];

/** The length in the world of a unit along each axis of a point's parent. Stretched axes make them very unlike. */
const unitsOf = ({ node }: Content): Vec3 => byAxis((axis) => Math.hypot(...column(node.parent!.world, axis)));

/** Lets a reader move each `<scene-point drag>`. */
class Points implements Feature {
  readonly #viewer: PointsHost;
  readonly #handles = new Map<Content, PointHandle>();
  readonly #groundKeys = new GroundKeys();
  readonly #stops: (() => void)[];
  /** The axes that stand still while a point inside them is moved. */
  #frozen: AxesNode[] = [];

  constructor(viewer: PointsHost) {
    this.#viewer = viewer;
    const canvas = viewer.canvas!;
    this.#stops = [
      listen(canvas, 'pointermove', (event: PointerEvent) => {
        if (!event.buttons) this.#highlight(this.#nearest([event.offsetX, event.offsetY], MOUSE_REACH));
      }),
      listen(canvas, 'pointerleave', () => this.#highlight(undefined)),
    ];
    // Points come first: they are small, and may lie on something that can be dragged too.
    viewer.pointer.grabbers.unshift(this.#grab);
    viewer.painter.watchers.add(this.#place);
    this.update();
    viewer.redraw();
  }

  update(): void {
    this.#keepHandlesOf(new Set(this.#viewer.stage.summarize().movable));
  }

  dispose(): void {
    const { pointer, painter } = this.#viewer;
    this.#highlight(undefined);
    this.#keepHandlesOf(new Set());
    this.#thaw();
    for (const stop of this.#stops) stop();
    pointer.grabbers.splice(pointer.grabbers.indexOf(this.#grab), 1);
    painter.watchers.delete(this.#place);
  }

  #keepHandlesOf(points: Set<Content>): void {
    for (const [content, handle] of this.#handles)
      if (!points.has(content) && this.#handles.delete(content)) {
        handle.remove();
        this.#thaw();
      }
    for (const content of points) {
      if (this.#handles.has(content)) continue;
      const handle = new PointHandle(content.host);
      handle.element.addEventListener('keydown', (event) => this.#press(content, event));
      for (const type of ['keyup', 'blur']) handle.element.addEventListener(type, this.#thaw);
      this.#handles.set(content, handle);
    }
  }

  /** In CSS pixels; nothing for a point that is outside the picture. */
  #project(point: Vec3): Point | undefined {
    const { painter, surroundings } = this.#viewer;
    const spot = painter.view!.camera.project(point);
    return spot?.every((fraction) => fraction >= 0 && fraction <= 1)
      ? (spot.map((fraction, axis) => fraction * surroundings.size[axis]) as Point)
      : undefined;
  }

  readonly #place = (): void => {
    for (const [content, handle] of this.#handles) {
      const at = content.node.isShown() ? this.#project(column(content.node.world, 3)) : undefined;
      handle.show(at, toHex(content.color(valuesOf(content).color)));
    }
  };

  #nearest([x, y]: Point, reach: number, least = 0): Content | undefined {
    let [nearest, gap] = [undefined as Content | undefined, Infinity];
    for (const [content, { at }] of this.#handles) {
      // A finger's target is the whole square.
      const within =
        at && Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) <= Math.max(valuesOf(content).size / 2 + reach, least);
      const away = within ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
      if (away < gap) [nearest, gap] = [content, away];
    }
    return nearest;
  }

  #highlight(point?: Content): void {
    for (const [content, { element }] of this.#handles) element.classList.toggle('active', content === point);
    this.#viewer.canvas!.style.cursor = point ? 'move' : '';
  }

  /** The height of the picture at the point, in the world. */
  #span(content: Content): number {
    const { camera } = this.#viewer.painter.view!;
    const depth = camera.depthOf(column(content.node.world, 3));
    return distance(camera.unproject(0.5, 0, depth), camera.unproject(0.5, 1, depth));
  }

  #freeze({ node }: Content): void {
    for (let above = node.parent; above; above = above.parent)
      if ('frozen' in above && !above.frozen) this.#frozen.push(Object.assign(above as AxesNode, { frozen: true }));
  }

  readonly #thaw = (): void => {
    for (const axes of this.#frozen.splice(0)) {
      axes.frozen = false;
      this.#viewer.stage.contentOf(axes)?.changed();
    }
  };

  /** Moves a point, unless that would take it out of the picture. */
  #move(content: Content, to: Vec3, final: boolean): void {
    if (!this.#project(transformPoint(content.node.parent!.world, to))) return;
    this.#freeze(content);
    content.host.edit('position', content.node.warp(to, true), final);
    this.#viewer.stage.markDragged(...(content.dragged ?? [content.host, 'position']));
  }

  readonly #grab: Grabber = (at, deliberate) => {
    const content = this.#nearest(at, MOUSE_REACH, deliberate ? 0 : TARGET / 2);
    if (!content) return undefined;
    const { painter, surroundings } = this.#viewer;
    const { position: given, drag, snap } = valuesOf(content);
    const start = content.node.warp(given);
    const { at: from, element } = this.#handles.get(content)!;
    const depth = painter.view!.camera.depthOf(column(content.node.world, 3));
    const [pixel, units] = [this.#span(content) / surroundings.size[1], unitsOf(content)];
    // Digits finer than a tenth of a pixel would only clutter the attribute.
    const steps = units.map((length) => snap || (drag === 'sphere' ? 0 : roundLength(pixel / length / 10)));
    // A formula may move the parent with the point, so the pointer is read in the parent's space as it is now.
    const toWorld = [...content.node.parent!.world];
    const toParent = invert(toWorld);
    // Angles between the line of sight and the axes are true only once the axes have like units.
    const scale = drag === 'sphere' ? [1, 1, 1] : units;
    const scaled = (point: Vec3): Vec3 => byAxis((axis) => point[axis] * scale[axis]);
    this.#highlight(content);
    return {
      move: (to) => {
        const [x, y] = surroundings.size.map((side, axis) => {
          const free = side * (painter.viewport?.[axis] ?? 1);
          return clamp(from![axis] + to[axis] - at[axis], MARGIN, free - MARGIN) / side;
        });
        const inWorld = [depth, depth + (Math.abs(depth) || 1)].map((each) =>
          painter.view!.camera.unproject(x, y, each),
        );
        const ground = groundOf(content);
        if (ground) {
          const sight = { through: inWorld[0], direction: unit(subtract(inWorld[1], inWorld[0])) };
          const under = ground.under(sight, content.node.warp(valuesOf(content).position), toWorld);
          const isRounded = snap || ground.heightAxis !== undefined;
          const on =
            under && ground.nearest(isRounded ? byAxis((axis) => snapped('view', under, steps[axis])[axis]) : under);
          return on && this.#move(content, snapped('view', on, 0), false);
        }
        const [through, beyond] = inWorld.map((point) => scaled(transformPoint(toParent, point)));
        const reached = follow(drag, scaled(start), { through, direction: unit(subtract(beyond, through)) });
        const place = byAxis((axis) => reached[axis] / scale[axis]);
        const rounded = byAxis((axis) => snapped(drag, place, steps[axis])[axis]);
        this.#move(content, rounded, false);
      },
      release: () => {
        this.#highlight(undefined);
        this.#thaw();
        const { position } = valuesOf(content);
        if (position !== given) content.host.edit('position', position);
        element.focus({ preventScroll: true });
      },
    };
  };

  #press(content: Content, event: KeyboardEvent): void {
    const key = KEYS[event.key];
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { position, drag, snap } = valuesOf(content);
    const { right, up, back } = this.#viewer.painter.view!.camera;
    const { world } = content.node.parent!;
    const screen = [right, up, back].map((towards) => unit(byAxis((axis) => dot(towards, unit(column(world, axis))))));
    const steps = unitsOf(content).map((length) => {
      const wanted = (this.#span(content) * KEY_FRACTION) / length;
      return snap || roundLength(wanted) * [5, 2, 1].find((times) => roundLength(wanted) * times <= wanted * 1.001)!;
    });
    let to = content.node.warp(position);
    const ground = groundOf(content);
    if (ground) {
      for (let times = event.shiftKey ? HURRY : 1; times--;)
        to = this.#groundKeys.step(ground, to, screen as ScreenAxes, key, steps);
      return this.#move(content, snapped('view', to, 0), true);
    }
    for (let times = event.shiftKey ? HURRY : 1; times--;)
      to = byAxis((axis) => stepped(drag, to, screen as ScreenAxes, key[0], key[1] * steps[axis])[axis]);
    this.#move(content, snapped(drag, to, drag === 'sphere' ? 0 : snap), true);
  }
}

export const attach = (viewer: PointsHost): Feature => new Points(viewer);
