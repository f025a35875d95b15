import { RADIANS } from '../../core/math.js';
import type { CameraRig } from '../../core/scene/camera-rig.js';
import { emit } from '../dom.js';
import type { CameraController } from './camera-controller.js';
import { canScroll } from './can-scroll.js';
import { travels, type Settings } from './params.js';
import type { Stage } from './stage.js';

export interface PointerHost extends Element {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly surroundings: { readonly size: number[] };
  readonly cameraController: Pick<CameraController, 'steer' | 'zoomLimits'>;
  pick(x: number, y: number): Promise<unknown>;
  requestUpdate(): void;
}

/** A finger must go this far sideways, or rest this long, to be ours; otherwise the swipe is the page's. */
const SWIPE_SLOP = 6;
const HOLD_MS = 300;
const DEGREES_PER_HEIGHT = 220;
const PIXELS_PER_WHEEL_UNIT = [1, 30, 400];
const WHEEL_HINT_MS = 1500;

/** In CSS pixels from the top left of the canvas. */
export type Point = [x: number, y: number];

/** Takes hold of what is at a point. Unless the press is `deliberate`, it may be the start of a scroll. */
export type Grabber = (at: Point, deliberate: boolean) => { move(to: Point): void; release(): void } | undefined;

/** Mouse, pen, touch and wheel, on the canvas. */
export class PointerInput {
  /** Asked in order. */
  readonly grabbers: Grabber[] = [];
  /** True for a moment after the wheel has scrolled the page, where the reader may have meant to zoom. */
  hintsAtWheel = false;
  readonly #viewer: PointerHost;
  readonly #pointers = new Map<number, Point>();
  #grip?: ReturnType<Grabber>;
  #engaged = false;
  /** Where the one pointer went down, until it has gone too far for a click. */
  #clickAt?: Point;
  #holdTimer?: ReturnType<typeof setTimeout>;
  #hintTimer?: ReturnType<typeof setTimeout>;

  constructor(viewer: PointerHost) {
    this.#viewer = viewer;
  }

  listenTo(canvas: HTMLCanvasElement): void {
    canvas.addEventListener('pointerdown', (event) => this.#down(event, canvas));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      canvas.addEventListener(type, (event) => this.#up(event));
    }
    canvas.addEventListener('click', () => this.#click());
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    // The canvas lets one finger scroll the page. Two fingers, or one that holds something, are ours.
    canvas.addEventListener('touchmove', (event) => this.#engaged && event.cancelable && event.preventDefault(), {
      passive: false,
    });
    canvas.addEventListener('contextmenu', (event) => this.#mode === 'orbit' && event.preventDefault());
  }

  get #mode(): string {
    return this.#viewer.settings.camera;
  }

  #down(event: PointerEvent, canvas: HTMLCanvasElement): void {
    const at: Point = [event.offsetX, event.offsetY];
    const isFinger = event.pointerType === 'touch';
    clearTimeout(this.#holdTimer);
    this.#clickAt = this.#pointers.size ? undefined : at;
    if (!this.#pointers.size && event.button === 0) {
      this.#grab(at, !isFinger);
      if (isFinger && !this.#grip) this.#holdTimer = setTimeout(() => this.#grab(at), HOLD_MS);
    }
    if (this.#mode === 'fixed' && !this.#grip && !(isFinger && !this.#pointers.size)) return;
    this.#pointers.set(event.pointerId, at);
    this.#engaged = !isFinger || this.#pointers.size > 1 || !!this.#grip;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // The middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
  }

  #click(): void {
    const viewer = this.#viewer;
    if (!this.#clickAt) return;
    // A viewer that cannot draw has said so already.
    viewer.pick(...this.#clickAt).then(
      (hit) => emit(viewer, 'pick', hit, { bubbles: true }),
      () => {},
    );
  }

  #grab(at: Point, deliberate = true): void {
    for (const grabber of this.grabbers) this.#grip ??= grabber(at, deliberate);
    this.#engaged ||= !!this.#grip;
  }

  #up(event: PointerEvent): void {
    clearTimeout(this.#holdTimer);
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#grip?.release();
    this.#grip = undefined;
    this.#engaged &&= this.#pointers.size > 0;
  }

  #move(event: PointerEvent): void {
    const [x, y] = [event.offsetX, event.offsetY];
    if (this.#clickAt && Math.hypot(x - this.#clickAt[0], y - this.#clickAt[1]) > SWIPE_SLOP) this.#clickAt = undefined;
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [x - last[0], y - last[1]];
    if (Math.hypot(dx, dy) > SWIPE_SLOP) clearTimeout(this.#holdTimer);
    if (!this.#engaged && Math.abs(dx) > Math.max(SWIPE_SLOP, Math.abs(dy))) {
      this.#engaged = this.#mode !== 'fixed';
      this.#grab(last);
    }
    if (this.#grip) return this.#grip.move([x, y]);
    if (!this.#engaged || !(dx || dy)) return;
    this.#pointers.set(event.pointerId, [x, y]);

    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const flying = travels(this.#mode);
    const height = this.#viewer.surroundings.size[1] || 1;
    this.#viewer.cameraController.steer((rig) => {
      if (other) {
        this.#pan(rig, dx / 2 / height, dy / 2 / height);
        this.#zoom(
          rig,
          (Math.hypot(last[0] - other[0], last[1] - other[1]) + 1) / (Math.hypot(x - other[0], y - other[1]) + 1),
        );
      } else if (event.buttons & 6 || (!flying && (event.shiftKey || event.ctrlKey || event.metaKey))) {
        this.#pan(rig, dx / height, dy / height);
      } else if (flying) {
        const degrees = (2 * this.#viewer.settings.fov) / height;
        rig.look(-dx * degrees, dy * degrees);
      } else {
        rig.orbit((-dx / height) * DEGREES_PER_HEIGHT, (dy / height) * DEGREES_PER_HEIGHT);
      }
    });
  }

  #wheel(event: WheelEvent): void {
    const viewer = this.#viewer;
    if (this.#mode === 'fixed') return;
    // A pinch on a touchpad arrives as a wheel with Ctrl held.
    const zooms = event.ctrlKey || event.metaKey || this.#plainWheelZooms;
    // A page that asks for scrolling, as a story does, needs no word about zooming over its figure.
    this.#hintAtWheel(!zooms && viewer.settings.wheel === 'auto');
    if (!zooms) return;
    event.preventDefault();
    const pixels = event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode];
    const rate = event.ctrlKey && Math.abs(pixels) < 40 ? 0.01 : 0.0015;
    viewer.cameraController.steer((rig) => this.#zoom(rig, Math.exp(pixels * rate)));
  }

  get #plainWheelZooms(): boolean {
    const viewer = this.#viewer;
    const { wheel } = viewer.settings;
    return wheel === 'auto' ? !canScroll(viewer) : wheel === 'zoom';
  }

  #hintAtWheel(shown: boolean): void {
    clearTimeout(this.#hintTimer);
    if (shown) this.#hintTimer = setTimeout(() => this.#hintAtWheel(false), WHEEL_HINT_MS);
    if (shown !== this.hintsAtWheel) this.#viewer.requestUpdate();
    this.hintsAtWheel = shown;
  }

  /** By fractions of the picture's height, so that what is at the target stays under the pointer. */
  #pan(rig: CameraRig, across: number, down: number): void {
    const span = 2 * rig.pose.distance * Math.tan((this.#viewer.settings.fov * RADIANS) / 2);
    rig.shift(-across * span, down * span, 0);
  }

  #zoom(rig: CameraRig, factor: number): void {
    const { radius } = this.#viewer.stage.summarize().extent;
    if (travels(this.#mode)) rig.shift(0, 0, Math.log(factor) * radius * 0.5);
    else rig.zoom(factor, this.#viewer.cameraController.zoomLimits());
  }
}
