import type { Model } from '../../../core/geometry/types.js';
import { clamp, transformPoint } from '../../../core/math.js';
import { measure, type Measurement, type Target } from '../../../core/measuring/readings.js';
import { evenUnitsOf } from '../../../core/scene/fit.js';
import { cancelFrame, requestFrame } from '../../../gl/frame-loop.js';
import { emit, listen, make } from '../../dom.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { Painter } from '../../viewer/painter.js';
import type { Point } from '../../viewer/pointer-input.js';
import { addOverlay } from '../feature.js';
import { RulerDrawing, sizeOf } from './ruler-drawing.js';
import { worldOf } from './seat.js';
import type { DraftingSheet } from './sheet.js';
import { Sight } from './sight.js';
import { FINDERS } from './snap.js';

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

const PREPARING = 'Preparing to measure…';

type Tool = Measurement['kind'];
const TOOLS: Record<Tool, { label: string; clicks: number }> = {
  distance: { label: 'Distance', clicks: 2 },
  diameter: { label: 'Diameter', clicks: 1 },
  angle: { label: 'Angle', clicks: 2 },
};

/** Measures distances, diameters and angles on a model, by mouse, finger or keyboard. */
export class Ruler {
  #assemblies: Assembly[] = [];
  #tool: Tool = 'distance';
  readonly #viewer: RulerHost;
  readonly #sheet: DraftingSheet;
  readonly #drawing: RulerDrawing;
  readonly #buttons = new Map<Tool, HTMLElement>();
  #isOn = true;
  readonly #crosshair = make('div', {
    part: 'crosshair',
    tabindex: 0,
    role: 'application',
    'aria-label': 'Ruler. Arrows move the crosshair, Enter picks, Escape clears',
  });
  readonly #stops: (() => void)[];
  /** The ends that are set, and what they are set on. */
  #ends: Target[] = [];
  #measured?: { assembly: Assembly; model: Model };
  /** Where the pointer or the crosshair is, and the end that it would set. */
  #aim?: Point;
  #next?: { assembly: Assembly; target: Target };
  /** Why the last click gave nothing. */
  #refusal?: { words: string; at: Point };
  #pressed?: { at: Point; reach: number };
  #keyAim?: Point;
  /** While a worker surveys a large part, clicks wait for it. */
  #surveying = false;
  #heldClicks: { at: Point; reach: number; picture: string }[] = [];

  constructor(viewer: RulerHost, sheet: DraftingSheet) {
    [this.#viewer, this.#sheet] = [viewer, sheet];
    this.#drawing = new RulerDrawing(sheet);
    const canvas = viewer.canvas!;
    const buttons = addOverlay(viewer, 'buttons');
    const group = buttons.element.appendChild(
      make('div', { part: 'ruler-tools', role: 'group', 'aria-label': 'Ruler' }),
    );
    for (const tool of Object.keys(TOOLS) as Tool[]) {
      const button = group.appendChild(make('button', { part: 'ruler', class: 'chip' }, TOOLS[tool].label));
      button.onclick = () => this.#choose(tool);
      this.#buttons.set(tool, button);
    }
    sheet.texts.append(this.#crosshair);
    const pointOf = ({ offsetX, offsetY }: PointerEvent): Point => [offsetX, offsetY];
    this.#stops = [
      buttons.remove,
      listen(canvas, 'pointerdown', (event: PointerEvent) => {
        this.#refusal = undefined;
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

  /** The models that have a ruler. They share the buttons, so the first one's tool counts. */
  follow(assemblies: Assembly[]): void {
    this.#assemblies = assemblies;
    const tool = assemblies[0].values.rulerTool;
    if (tool === this.#tool) return;
    this.#tool = tool;
    this.#turn(true);
  }

  clear(): void {
    this.#ends = [];
    this.#heldClicks = [];
    this.#next = this.#refusal = undefined;
    this.show();
  }

  show(): void {
    const { assembly, model } = this.#measured ?? {};
    if (assembly?.model?.model !== model || !this.#assemblies.includes(assembly!)) this.#ends = [];
    if (this.#refusal) return this.#drawing.say(this.#refusal.words, this.#refusal.at);
    const next =
      this.#next?.assembly.model && (!this.#ends.length || this.#next.assembly === assembly) ? this.#next : undefined;
    const targets = [...(next && this.#isDone ? [] : this.#ends), ...(next ? [next.target] : [])];
    const on = next?.assembly ?? assembly!;
    const isRemoved = (target: Target): boolean =>
      (on.model!.arrangement.styles[target.node]?.hidden ?? false) || on.cutsAway(worldOf(on, target));
    if (!targets.length || targets.some(isRemoved)) return this.#drawing.hide();
    this.#drawing.show(on, targets, this.#read(on, targets), !next);
  }

  dispose(): void {
    this.#turn(false);
    cancelFrame(this.#preview);
    for (const stop of this.#stops) stop();
    this.#crosshair.remove();
    this.#drawing.remove();
  }

  get #isDone(): boolean {
    return this.#ends.length === TOOLS[this.#tool].clicks;
  }

  #read(assembly: Assembly, targets: Target[]): Measurement | undefined {
    const even = evenUnitsOf(assembly.content.node.model?.model);
    const placed = targets.map((target) => ({ ...target, point: transformPoint(even, target.point) }));
    return measure(this.#tool, placed, transformPoint(even, assembly.model!.origin), sizeOf(assembly));
  }

  /** The button of the tool in use puts the ruler away. */
  #choose(tool: Tool): void {
    if (tool === this.#tool) return this.#turn(!this.#isOn);
    for (const { content } of this.#assemblies) content.host.edit('rulerTool', tool);
  }

  #turn(on: boolean): void {
    this.#isOn = on;
    for (const [tool, button] of this.#buttons) button.ariaPressed = String(on && tool === this.#tool);
    this.#crosshair.hidden = !on;
    this.#viewer.canvas!.toggleAttribute('data-measuring', on);
    this.clear();
  }

  #find(at: Point | undefined, reach: number): { assembly: Assembly; target: Target } | string | undefined {
    const { view, error } = this.#viewer.painter;
    if (!at || !this.#isOn || !view || error) return undefined;
    if (this.#surveying) return PREPARING;
    for (const assembly of this.#assemblies) {
      if (!assembly.model) continue;
      const sight = new Sight(assembly, view, this.#sheet, at, reach);
      if (sight.awaited.length) return this.#waitFor(sight.awaited);
      const target = FINDERS[this.#tool](sight);
      if (target) return typeof target === 'string' ? target : { assembly, target };
    }
    return undefined;
  }

  #waitFor(surveys: Promise<void>[]): string {
    const resume = (failure?: Error): void => {
      const clicks = this.#heldClicks.splice(0);
      this.#surveying = false;
      if (this.#refusal?.words === PREPARING) this.#refusal = failure && { ...this.#refusal, words: failure.message };
      if (failure) return this.show();
      requestFrame(this.#preview);
      // A click on another picture would mean another point.
      for (const { at, reach, picture } of clicks) if (picture === this.#picture) this.#setEnd(at, reach);
    };
    this.#surveying = true;
    Promise.all(surveys).then(() => resume(), resume);
    return PREPARING;
  }

  get #picture(): string {
    const { view, time } = this.#viewer.painter;
    return [time, view?.camera.eye, view?.camera.clip].join();
  }

  #aimAt(at: Point | undefined): void {
    if (!at && !this.#aim) return;
    this.#aim = at;
    requestFrame(this.#preview);
  }

  readonly #preview = (): boolean => {
    // A finished reading stays while the reader moves to look at it. A diameter has no first click, so it gives way to the next circle.
    const found = this.#isDone && this.#tool !== 'diameter' ? undefined : this.#find(this.#aim, USUAL_REACH);
    this.#next = typeof found === 'string' || this.#isMeasured(found?.target) ? undefined : found;
    if (this.#next) this.#refusal = undefined;
    this.show();
    return false;
  };

  #isMeasured(target?: Target): boolean {
    return this.#isDone && !!target?.circle && target.circle.axis === this.#ends[0].circle?.axis;
  }

  #setEnd(at: Point, reach: number): void {
    const found = this.#find(at, reach);
    this.#next = this.#aim = this.#refusal = undefined;
    if (found === PREPARING) this.#heldClicks.push({ at, reach, picture: this.#picture });
    if (typeof found !== 'object') {
      if (this.#isDone) this.#ends = [];
      if (found) this.#refusal = { words: found, at };
      return this.show();
    }
    const { assembly, target } = found;
    const goesOn = !this.#isDone && assembly === this.#measured?.assembly;
    this.#ends = [...(goesOn ? this.#ends : []), target];
    this.#measured = { assembly, model: assembly.model!.model };
    this.show();
    const reading = this.#read(assembly, this.#ends);
    if (reading) emit(assembly.content.tag, 'measure', reading, { bubbles: true });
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
    if (!this.#ends.length && !this.#refusal) return;
    event.preventDefault();
    event.stopPropagation();
    this.clear();
  }
}
