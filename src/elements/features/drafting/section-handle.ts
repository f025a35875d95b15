import type { Vec3 } from '../../../core/geometry/types.js';
import {
  along,
  clamp,
  dot,
  invert,
  unit,
  subtract,
  transformPoint,
  transformSphere,
  type Mat4,
} from '../../../core/math.js';
import type { Camera } from '../../../core/scene/camera.js';
import { make } from '../../dom.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import { offsetRange, roundOffset } from '../../tags/mesh/section-range.js';
import type { Point } from '../../viewer/pointer-input.js';
import { project, type DraftingSheet } from './sheet.js';

/** A plane seen face on moves by its whole range for a drag of this many CSS pixels up or down. */
const SHORTEST_TRACK = 80;
const MARGIN = 20;
const KEY_FRACTIONS: Record<string, number | undefined> = {
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  PageUp: 0.1,
  PageDown: -0.1,
  End: 1,
  Home: -1,
};

/** The unit direction within a plane that goes across the screen, upwards or to the right. Both are in an object's space. */
function sidewaysOn(normal: Vec3, camera: Camera, world: Mat4): Vec3 {
  const toOwn = invert(world);
  const seenAt = (x: number, y: number): Vec3 => transformPoint(toOwn, camera.unproject(x, y, 1));
  const [right, up] = [seenAt(1, 0.5), seenAt(0.5, 0)].map((point) => unit(subtract(point, seenAt(0.5, 0.5))));
  const across = unit(normal);
  const wanted = Math.abs(dot(across, up)) < Math.abs(dot(across, right)) ? up : right;
  return unit(along(wanted, across, -dot(wanted, across)));
}

/** A knob on the plane of a section, which drags it along its normal. */
export class SectionHandle {
  readonly #assembly: Assembly;
  readonly #element = make('div', { part: 'section-handle', role: 'slider', tabindex: 0, 'aria-label': 'Section' });
  /** On the screen, from one end of the range to the other. */
  #track: Point = [0, 0];
  #drag?: { from: Point; fraction: number; track: Point };
  readonly #moved: () => void;

  constructor(assembly: Assembly, sheet: DraftingSheet, moved: () => void) {
    [this.#assembly, this.#moved] = [assembly, moved];
    const element = sheet.texts.appendChild(this.#element);
    element.onpointerdown = (event) => {
      if (event.button) return;
      this.#drag = { from: [event.clientX, event.clientY], fraction: this.#fraction, track: this.#track };
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = ({ clientX, clientY }) => {
      if (!this.#drag) return;
      const {
        from,
        fraction,
        track: [x, y],
      } = this.#drag;
      this.#moveTo(fraction + ((clientX - from[0]) * x + (clientY - from[1]) * y) / (x * x + y * y), false);
    };
    element.onpointerup = element.onpointercancel = () => {
      if (this.#drag) assembly.content.host.edit('section', assembly.values.section);
      this.#drag = undefined;
    };
    element.onkeydown = (event) => {
      const step = KEY_FRACTIONS[event.key];
      if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#moveTo(this.#fraction + step, true);
    };
  }

  get #normal(): Vec3 {
    return this.#assembly.values.section!.slice(0, 3) as Vec3;
  }

  get #range(): number[] {
    return offsetRange(this.#assembly.content.node, this.#normal);
  }

  get #fraction(): number {
    const [low, high] = this.#range;
    return (this.#assembly.values.section![3] - low) / (high - low) || 0;
  }

  show(sheet: DraftingSheet): void {
    const { model, content, values } = this.#assembly;
    const normal = this.#normal;
    const sphere = transformSphere(content.node.shape, model!.sphere);
    // Beside the model, since the cut face is what a reader looks at and measures.
    const centre = along(sphere.centre, sidewaysOn(normal, sheet.camera, content.node.world), sphere.radius);
    const [at, low, high] = [values.section![3], ...this.#range].map((offset) =>
      project(
        sheet,
        transformPoint(content.node.world, along(centre, normal, (offset - dot(normal, centre)) / dot(normal, normal))),
      ),
    );
    const element = this.#element;
    element.hidden = !at;
    if (!at) return;
    const track: Point = low && high ? [high[0] - low[0], high[1] - low[1]] : [0, 0];
    const length = Math.hypot(...track);
    this.#track =
      length < SHORTEST_TRACK / 4
        ? [0, SHORTEST_TRACK]
        : (track.map((part) => part * Math.max(SHORTEST_TRACK / length, 1)) as Point);
    element.style.translate = at
      .map((pixels, axis) => `${clamp(pixels, MARGIN, sheet.free[axis] - MARGIN)}px`)
      .join(' ');
    element.style.rotate = `${Math.atan2(this.#track[1], this.#track[0])}rad`;
    element.ariaValueNow = String(Math.round(clamp(this.#fraction, 0, 1) * 100));
  }

  remove(): void {
    this.#element.remove();
  }

  #moveTo(fraction: number, final: boolean): void {
    this.#moved();
    this.#assembly.content.host.edit(
      'section',
      [...this.#normal, roundOffset(this.#range, clamp(fraction, 0, 1))],
      final,
    );
  }
}
