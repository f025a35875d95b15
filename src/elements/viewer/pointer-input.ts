import { RADIANS } from '../../core/math.js';
import type { CameraRig } from '../../core/scene/camera-rig.js';
import type { ViewerElement } from './viewer-element.js';

/** A finger must go this far sideways to turn the view; otherwise the swipe is the page's. */
const SWIPE_SLOP = 6;
const DEGREES_PER_HEIGHT = 220;
const PIXELS_PER_WHEEL_UNIT = [1, 30, 400];

/** Takes over a pointer that has just gone down on something. */
export type Grabber = (event: PointerEvent) => { move(event: PointerEvent): void; release(): void } | undefined;

/** Mouse, pen, touch and wheel, on the canvas. */
export class PointerInput {
  grabber?: Grabber;
  readonly #pointers = new Map<number, [x: number, y: number]>();
  #grip?: ReturnType<Grabber>;
  #engaged = false;

  constructor(private readonly viewer: ViewerElement) {}

  listenTo(canvas: HTMLCanvasElement): void {
    canvas.addEventListener('pointerdown', (event) => this.#down(event, canvas));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      canvas.addEventListener(type, (event) => this.#up(event));
    }
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    // The canvas lets one finger scroll the page. Two fingers, or one that holds something, are ours.
    canvas.addEventListener('touchmove', (event) => this.#engaged && event.cancelable && event.preventDefault(), {
      passive: false,
    });
    canvas.addEventListener('contextmenu', (event) => this.#mode === 'orbit' && event.preventDefault());
  }

  get #mode(): string {
    return this.viewer.settings.camera;
  }

  #down(event: PointerEvent, canvas: HTMLCanvasElement): void {
    if (!this.#pointers.size && event.button === 0) this.#grip = this.grabber?.(event);
    if (this.#mode === 'fixed' && !this.#grip) return;
    this.#pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.#engaged = event.pointerType !== 'touch' || this.#pointers.size > 1 || !!this.#grip;
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // The middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
  }

  #up(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#grip?.release();
    this.#grip = undefined;
    this.#engaged &&= this.#pointers.size > 0;
  }

  #move(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (this.#grip) return this.#grip.move(event);
    const [x, y] = [event.offsetX, event.offsetY];
    const [dx, dy] = [x - last[0], y - last[1]];
    this.#engaged ||= Math.abs(dx) > Math.max(SWIPE_SLOP, Math.abs(dy));
    if (!this.#engaged || !(dx || dy)) return;
    this.#pointers.set(event.pointerId, [x, y]);

    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const flying = this.#mode === 'fly';
    const height = this.viewer.surroundings.size[1] || 1;
    this.viewer.cameraController.steer((rig) => {
      if (other) {
        this.#pan(rig, dx / 2 / height, dy / 2 / height);
        this.#zoom(
          rig,
          (Math.hypot(last[0] - other[0], last[1] - other[1]) + 1) / (Math.hypot(x - other[0], y - other[1]) + 1),
        );
      } else if (event.buttons & 6 || (!flying && (event.shiftKey || event.ctrlKey || event.metaKey))) {
        this.#pan(rig, dx / height, dy / height);
      } else if (flying) {
        const degrees = (2 * this.viewer.settings.fov) / height;
        rig.look(-dx * degrees, dy * degrees);
      } else {
        rig.orbit((-dx / height) * DEGREES_PER_HEIGHT, (dy / height) * DEGREES_PER_HEIGHT);
      }
    });
  }

  #wheel(event: WheelEvent): void {
    // A pinch on a touchpad arrives as a wheel with Ctrl held.
    if (this.#mode === 'fixed' || !(event.ctrlKey || event.metaKey || this.viewer.shadowRoot!.activeElement)) return;
    event.preventDefault();
    const pixels = event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode];
    const rate = event.ctrlKey && Math.abs(pixels) < 40 ? 0.01 : 0.0015;
    this.viewer.cameraController.steer((rig) => this.#zoom(rig, Math.exp(pixels * rate)));
  }

  /** By shares of the picture's height, so that what is at the target stays under the pointer. */
  #pan(rig: CameraRig, across: number, down: number): void {
    const span = 2 * rig.pose.distance * Math.tan((this.viewer.settings.fov * RADIANS) / 2);
    rig.shift(-across * span, down * span, 0);
  }

  #zoom(rig: CameraRig, factor: number): void {
    const { radius } = this.viewer.stage.extent;
    if (this.#mode === 'fly') rig.shift(0, 0, Math.log(factor) * radius * 0.5);
    else rig.zoom(factor, radius);
  }
}
