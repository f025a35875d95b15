import type { Model } from '../../../core/geometry/types.js';
import { along, clamp, distance, subtract } from '../../../core/math.js';
import { cancelFrame, requestFrame } from '../../../gl/frame-loop.js';
import { emit, listen, make } from '../../dom.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { Painter } from '../../viewer/painter.js';
import type { Point } from '../../viewer/pointer-input.js';
import { addOverlay } from '../feature.js';
import { DimensionLine } from './dimension-line.js';
import { formatLength, projectLine, type DraftingSheet } from './sheet.js';
import { snap, worldOf, type Seat } from './snap.js';

export interface RulerHost extends Element {
  readonly canvas?: HTMLCanvasElement;
  readonly painter: Painter;
}

// In CSS pixels.
const REACH: Record<string, number | undefined> = { touch: 22 };
const USUAL_REACH = 12;
const CLICK_SLOP = 6;
const KEY_STEP = 8;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Measures between two points of a model, by mouse, finger or keyboard. */
export class Ruler {
  assemblies: Assembly[] = [];
  readonly #viewer: RulerHost;
  readonly #sheet: DraftingSheet;
  readonly #line: DimensionLine;
  readonly #button = make('button', { part: 'ruler', class: 'chip' }, 'Ruler');
  readonly #crosshair = make('div', {
    part: 'crosshair',
    tabindex: 0,
    role: 'application',
    'aria-label': 'Ruler. Arrows move the crosshair, Enter sets an end, Escape clears',
  });
  readonly #stops: (() => void)[];
  /** The ends that are set, and what they are set on. */
  #ends: Seat[] = [];
  #measured?: { assembly: Assembly; model: Model };
  /** Where the pointer or the crosshair is, and the end that it would set. */
  #aim?: Point;
  #next?: { assembly: Assembly; seat: Seat };
  #pressed?: { at: Point; reach: number };
  #keyAim?: Point;

  constructor(viewer: RulerHost, sheet: DraftingSheet) {
    [this.#viewer, this.#sheet] = [viewer, sheet];
    this.#line = new DimensionLine(sheet, { part: 'ruler-reading' }, { part: 'ruler-line' });
    const canvas = viewer.canvas!;
    const buttons = addOverlay(viewer, 'buttons');
    buttons.element.append(this.#button);
    sheet.texts.append(this.#crosshair);
    this.#button.onclick = () => this.#turn(!this.#isOn);
    const pointOf = ({ offsetX, offsetY }: PointerEvent): Point => [offsetX, offsetY];
    this.#stops = [
      buttons.remove,
      listen(canvas, 'pointerdown', (event: PointerEvent) => {
        const isClick = event.isPrimary && !event.button;
        this.#pressed = isClick ? { at: pointOf(event), reach: REACH[event.pointerType] ?? USUAL_REACH } : undefined;
      }),
      listen(canvas, 'pointermove', (event: PointerEvent) => {
        const [x, y] = this.#pressed?.at ?? pointOf(event);
        if (Math.hypot(event.offsetX - x, event.offsetY - y) > CLICK_SLOP) this.#pressed = undefined;
        this.#aimAt(event.buttons ? undefined : pointOf(event));
      }),
      listen(canvas, 'pointerleave', () => this.#aimAt(undefined)),
      listen(canvas, 'click', () => this.#pressed && this.#setEnd(this.#pressed.at, this.#pressed.reach)),
      listen(canvas, 'keydown', (event: KeyboardEvent) => event.key === 'Escape' && this.#escape(event)),
      listen(this.#crosshair, 'keydown', (event: KeyboardEvent) => this.#press(event)),
      listen(this.#crosshair, 'focus', () => this.#moveCrosshair([0, 0])),
      listen(this.#crosshair, 'blur', () => this.#aimAt(undefined)),
    ];
    this.#turn(true);
  }

  get #isOn(): boolean {
    return this.#button.ariaPressed === 'true';
  }

  clear(): void {
    this.#ends = [];
    this.#next = undefined;
    this.show();
  }

  show(): void {
    const { assembly, model } = this.#measured ?? {};
    if (assembly?.model?.model !== model || !this.assemblies.includes(assembly!)) this.#ends = [];
    const next =
      this.#next?.assembly.model && this.#ends.length < 2 && (!this.#ends.length || this.#next.assembly === assembly)
        ? this.#next
        : undefined;
    const seats = [...this.#ends, ...(next ? [next.seat] : [])];
    const on = next?.assembly ?? assembly!;
    const isRemoved = (seat: Seat): boolean =>
      !!on.model!.arrangement.styles[seat.node].hidden || on.cutsAway(worldOf(on, seat));
    const ends =
      seats.length &&
      !seats.some(isRemoved) &&
      projectLine(
        this.#sheet,
        [seats[0], seats.at(-1)!].map((seat) => worldOf(on, seat)),
      );
    if (!ends) return this.#line.hide();
    // Only a finished measurement is read out.
    this.#line.text.role = next ? null : 'status';
    this.#line.show(this.#sheet, ends, seats.length < 2 ? '' : readingOf(on, seats));
  }

  dispose(): void {
    this.#turn(false);
    cancelFrame(this.#preview);
    for (const stop of this.#stops) stop();
    this.#crosshair.remove();
    this.#line.remove();
  }

  #turn(on: boolean): void {
    this.#button.ariaPressed = String(on);
    this.#crosshair.hidden = !on;
    this.#viewer.canvas!.toggleAttribute('data-measuring', on);
    this.clear();
  }

  #find(at: Point | undefined, reach: number): { assembly: Assembly; seat: Seat } | undefined {
    const { painter } = this.#viewer;
    if (!at || !this.#isOn || !painter.view || painter.error) return undefined;
    for (const assembly of this.assemblies) {
      const seat = assembly.model && snap(assembly, painter, this.#sheet, at, reach);
      if (seat) return { assembly, seat };
    }
    return undefined;
  }

  #aimAt(at: Point | undefined): void {
    if (!at && !this.#aim) return;
    this.#aim = at;
    requestFrame(this.#preview);
  }

  readonly #preview = (): boolean => {
    this.#next = this.#ends.length < 2 ? this.#find(this.#aim, USUAL_REACH) : undefined;
    this.show();
    return false;
  };

  #setEnd(at: Point, reach: number): void {
    const found = this.#find(at, reach);
    if (!found) return this.#ends.length === 2 ? this.clear() : undefined;
    const { assembly, seat } = found;
    const { model, origin } = assembly.model!;
    const goesOn = this.#ends.length === 1 && assembly === this.#measured?.assembly;
    this.#ends = goesOn ? [this.#ends[0], seat] : [seat];
    this.#measured = { assembly, model };
    this.#next = this.#aim = undefined;
    this.show();
    if (!goesOn) return;
    const [from, to] = this.#ends.map(({ point }) => along(point, origin, 1));
    const measured = { from, to, distance: distance(this.#ends[0].point, seat.point) };
    emit(assembly.content.tag, 'measure', measured, { bubbles: true });
  }

  #moveCrosshair(step: Point): void {
    const { free } = this.#sheet;
    const from = this.#keyAim ?? free.map((side) => side / 2);
    const at = (this.#keyAim = free.map((side, axis) => clamp(from[axis] + step[axis], 0, side - 1)) as Point);
    this.#crosshair.style.translate = `${at[0]}px ${at[1]}px`;
    this.#aimAt(at);
  }

  #press(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const direction = ARROWS[key];
    if (ctrlKey || metaKey || altKey) return;
    if (direction) this.#moveCrosshair(direction.map((part) => part * (shiftKey ? 1 : KEY_STEP)) as Point);
    else if (key === 'Enter' || key === ' ') this.#setEnd(this.#keyAim!, USUAL_REACH);
    else return key === 'Escape' ? this.#escape(event) : undefined;
    event.preventDefault();
  }

  /** With nothing to clear, the key is the page's, and may close a dialog. */
  #escape(event: KeyboardEvent): void {
    if (!this.#ends.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.clear();
  }
}

function readingOf({ model, units }: Assembly, [from, to]: Seat[]): string {
  const size = model!.boundingSphere.radius * 2;
  const parts = subtract(to.point, from.point).map(
    (part, axis) => `Δ${'xyz'[axis]} ${formatLength(Math.abs(part), '', size)}`,
  );
  return `${formatLength(distance(from.point, to.point), units, size)}\n${parts.join('  ')}`;
}
