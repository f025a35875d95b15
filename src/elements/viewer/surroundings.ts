import type { ReactiveControllerHost } from 'lit';
import { lossWatchers } from '../../gl/device.js';
import { listen, windowOf } from '../dom.js';

export type Size = [width: number, height: number];

const SIDES = ['width', 'height'];

export interface SurroundingsHost extends HTMLElement, ReactiveControllerHost {
  readonly canvas?: HTMLCanvasElement;
  readonly stage: { touchAll(): void };
  readonly scheduler: { resized(): void; drawForPrint(): void };
  readonly painter: { readonly makesRoom: boolean };
  redraw(): void;
  /** Whether it can be seen, or whether its reader wants motion, has changed. */
  surroundingsChanged(): void;
}

/** What the page does to a viewer: its size, whether it can be seen, and the reader's preferences. */
export class Surroundings {
  /** In CSS pixels, before any transform. */
  size: Size = [0, 0];
  /** Within a screen of the viewport. */
  near = false;
  /** Known to be further off. Until the browser has told, a viewer is neither near nor far. */
  far = false;
  /** From the moment that the reader asks for paper until the browser has made it. */
  printing = false;
  readonly #viewer: SurroundingsHost;
  #intersecting = false;
  #snapped?: Size;
  #motionQuery?: MediaQueryList;
  #stops: (() => void)[] = [];

  constructor(viewer: SurroundingsHost) {
    this.#viewer = viewer;
    viewer.addController(this);
  }

  get visible(): boolean {
    return this.#intersecting && !this.#viewer.ownerDocument.hidden;
  }

  get reducedMotion(): boolean {
    return !!this.#motionQuery?.matches;
  }

  get pixelRatio(): number {
    return windowOf(this.#viewer).devicePixelRatio;
  }

  /** The device pixels that the canvas covers. Where the browser tells how it snapped the box, they match one to one. */
  get pixels(): Size {
    const exact = this.size.map((side) => side * this.pixelRatio);
    const snapped = this.#snapped?.every((side, axis) => Math.abs(side - exact[axis]) < 1);
    return snapped ? this.#snapped! : (exact.map(Math.round) as Size);
  }

  /** Reads the size now, rather than when the page is next laid out. */
  measure(): void {
    const { canvas } = this.#viewer;
    const style = canvas?.clientWidth ? getComputedStyle(canvas) : undefined;
    this.size = style ? [parseFloat(style.width), parseFloat(style.height)] : [0, 0];
  }

  hostConnected(): void {
    const viewer = this.#viewer;
    const page = windowOf(viewer);
    // Test environments such as jsdom lay nothing out, so there is nothing to watch.
    if (!page.ResizeObserver || !page.IntersectionObserver || !page.matchMedia) return;
    const resizes = new page.ResizeObserver((entries) => {
      const snapped = entries.at(-1)!.devicePixelContentBoxSize?.[0];
      const before = `${this.size.join()} ${this.pixels.join()}`;
      this.#snapped = snapped && [snapped.inlineSize, snapped.blockSize];
      this.measure();
      if (before !== `${this.size.join()} ${this.pixels.join()}`) viewer.scheduler.resized();
    });
    const canSnap = 'devicePixelContentBoxSize' in (page.ResizeObserverEntry?.prototype ?? {});
    const box = canSnap ? 'device-pixel-content-box' : 'content-box';
    let connected = true;
    void viewer.updateComplete.then(() => connected && resizes.observe(viewer.canvas!, { box }));

    const watch = (margin: string, record: (isIn: boolean) => void): IntersectionObserver => {
      const changed = (entries: IntersectionObserverEntry[]): void => {
        record(entries.at(-1)!.isIntersecting);
        viewer.surroundingsChanged();
      };
      const observer = new page.IntersectionObserver(changed, { rootMargin: margin, scrollMargin: margin });
      observer.observe(viewer);
      return observer;
    };
    const observers = [
      resizes,
      watch('0px', (isIn) => (this.#intersecting = isIn)),
      watch('100%', (isIn) => ([this.near, this.far] = [isIn, !isIn])),
    ];

    const redraw = (): void => viewer.redraw();
    // A query for one resolution changes only once, so each change needs a new one.
    const watchZoom = (): (() => void) =>
      listen(page.matchMedia(`(resolution: ${page.devicePixelRatio}dppx)`), 'change', () => {
        stopZoom();
        stopZoom = watchZoom();
        redraw();
      });
    let stopZoom = watchZoom();
    this.#motionQuery = page.matchMedia('(prefers-reduced-motion: reduce)');
    lossWatchers.add(redraw);
    this.#stops = [
      () => (connected = false),
      () => stopZoom(),
      () => lossWatchers.delete(redraw),
      () => observers.forEach((observer) => observer.disconnect()),
      listen(this.#motionQuery, 'change', () => (viewer.surroundingsChanged(), redraw())),
      listen(page.matchMedia('(prefers-color-scheme: dark)'), 'change', () => viewer.stage.touchAll()),
      listen(page.document, 'visibilitychange', () => viewer.surroundingsChanged()),
      listen(page, 'beforeprint', () => this.#setPrinting(true)),
      // Only some browsers send this, and they have laid the page out for the paper by then.
      listen(page.matchMedia('print'), 'change', ({ matches }: MediaQueryListEvent) => this.#setPrinting(matches)),
      listen(page, 'afterprint', () => this.#setPrinting(false)),
    ];
  }

  /** The styles scale a figure as a whole from the size that it was drawn at, wherever the paper gives it another. */
  #setPrinting(printing: boolean): void {
    const viewer = this.#viewer;
    const style = viewer.canvas?.parentElement!.style;
    if (!style || !(printing || this.printing)) return;
    this.printing = printing;
    for (const side of SIDES) style.removeProperty(`--ml-drawn-${side}`);
    const before = this.size.join();
    this.measure();
    if (before !== this.size.join() || viewer.painter.makesRoom) viewer.redraw();
    if (!printing) return;
    viewer.scheduler.drawForPrint();
    if (this.size.every(Boolean))
      SIDES.forEach((side, axis) => style.setProperty(`--ml-drawn-${side}`, `${this.size[axis]}px`));
  }

  hostDisconnected(): void {
    for (const stop of this.#stops.splice(0)) stop();
    this.near = this.far = this.#intersecting = false;
    this.#viewer.surroundingsChanged();
  }
}
