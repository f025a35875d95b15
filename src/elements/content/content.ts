import type { Rgba } from '../../core/color.js';
import type { Value } from '../../core/formula/tree.js';
import type { Measurements } from '../../core/geometry/measure.js';
import type { Vec3 } from '../../core/geometry/types.js';
import type { BoundingSphere } from '../../core/math.js';
import type { Histogram } from '../../core/params/control.js';
import type { ParamHost, Table } from '../../core/params/param.js';
import type { Coloring } from '../../core/plot/coloring.js';
import type { Framing } from '../../core/scene/framing.js';
import { NO_TRANSFORM, SceneNode, type Transform } from '../../core/scene/node.js';
import type { Uniform } from '../../core/scene/uniforms.js';
import { resolveColor } from '../css-colors.js';
import { Slot, type SlotWatcher } from './slot.js';

/** A content's source of values. Usually that is a tag, but one tag's markup may stand for many sources. */
export interface ContentHost extends ParamHost {
  /** The tag that it is written in, which gets its events and messages. */
  readonly tag: Tag;
  readonly table: Table;
  content?: Content;
  /** The page's address when each URL was set. */
  readonly bases: Record<string, string>;
  /** The texts of the parameters that are formulas. */
  readonly formulas?: Map<string, string>;
  /** The parameters whose formulas give NaN or infinity just now. */
  readonly notFinite?: Set<string>;
  /** Within a repeat: its own names, which come before the variables that the page has at the place of its tag. */
  readonly scope?: ReadonlyMap<string, unknown>;
  /** Within a repeat: the values of those names. `copy` is needed where one source stands for many copies. */
  namesOf?(copy?: number): Record<string, Value>;
  writeProperty(name: string, value: unknown): void;
  /** Takes back a person's edits of these parameters, or of all. */
  undoEdits(names?: string[]): void;
  complain(message: string): void;
  notify(): void;
}

/** A source of values that is an element itself. */
export interface Tag extends ContentHost, HTMLElement {}

/** What a content needs of the scene that it stands in. */
export interface ContentStage {
  readonly viewer: Tag & { readonly swatch?: HTMLElement; readonly time: number; rewind(): void };
  readonly loads: SlotWatcher;
  readonly framing: Framing;
  readonly contents: ReadonlySet<Content>;
  /** Each is called whenever the nodes have been brought up to date, and may change them again. */
  readonly followers: Set<() => void>;
  flush(): void;
  finishPlots(): void;
  summarize(): { extent: BoundingSphere };
  touch(content: Content): void;
  touchAll(): void;
  restructure(): void;
  /** Has the camera frame the content afresh. */
  reframe(): void;
}

/** Something held by the pointer, in world space. */
export interface Grip {
  move(point: Vec3): void;
  release(): void;
}

/** How a content is coloured by value. */
export interface Colors {
  readonly coloring?: Coloring;
  /** What the value is called. */
  readonly title: string;
  readonly hasLegend: boolean;
}

/** What the rest of a viewer needs of a plot of a table. */
export interface PlottedRows {
  /** The names and the texts that a readout shows for the row at a place in the world. */
  read(position: Vec3): string[][];
  /** All the cells of that row. */
  valuesAt(position: Vec3): Record<string, Value | null>;
}

let lastUrl: string[] = [];

/** Thousands of tags may name one file, and parsing its URL would be a good part of their work. */
function absolute(text: string, base: string): string {
  if (text !== lastUrl[0] || base !== lastUrl[1])
    lastUrl = [text, base, URL.canParse(text, base) ? new URL(text, base).href : text];
  return lastUrl[2];
}

/** Keeps one scene node in step with a source of values. A preset viewer and its scene tag use the same kind. */
export class Content<Node extends SceneNode = SceneNode, Values = unknown> {
  stage?: ContentStage;
  readonly slots: Slot<unknown>[] = [];
  /** Set on content that takes shader hooks: the uniforms that they declare, and the value of each. */
  declare readonly shaders?: { readonly declared: Uniform[]; values(): object | undefined };
  /** Set while the pointer can take hold of it. A `wide` target lets a finger scroll the page from on top of it. */
  declare handle?: { wide?: boolean; grab(point: Vec3): Grip };
  /** Set on content that can be coloured by value, once the code for that is there. */
  declare colors?: Colors;
  /** Set on a plot or on axes, which have text over the picture and answer to the pointer. */
  declare readonly annotated?: boolean;
  /** Set on a plot of a table, once the code for that is there. */
  declare rows?: PlottedRows;
  /** Whether lengths or handles are drawn over the picture for it. */
  declare drafted?: boolean;
  /** Set while it has a point that a reader can move, other than its position. */
  declare movable?: Content;
  /** Set on such a point: the source and the parameter that it stands for. */
  declare dragged?: [host: ContentHost, name: string];
  #stale = true;
  #moved = false;

  constructor(
    readonly host: ContentHost,
    readonly node: Node,
  ) {}

  get tag(): Tag {
    return this.host.tag;
  }

  protected get values(): Values {
    return this.host.values as Values;
  }

  /** Whether light makes a difference to it. */
  get lit(): boolean {
    return false;
  }

  /** Whether no picture should be drawn just now, since this is about to be ready. */
  get holdsPicture(): boolean {
    return false;
  }

  /** Set on a repeat, whose tags only describe its children. It adds those to the tree, and to `found`. */
  plantCopies?(found: Set<Content>): void;

  /** Set on a repeat, which must then read its children again. */
  markupChanged?(): void;

  /** A new content of the same kind, for one of a repeat's copies. */
  copyFor(host: ContentHost): Content {
    return new (this.constructor as typeof Content)(
      host,
      (this.constructor === Content ? new SceneNode() : undefined)!,
    );
  }

  /** What it can be coloured by. */
  valueNames?(): string[];

  /** Set on a volume: its value at a point of its own space. */
  valueAt?(point: Vec3): number | null;

  /** Set on a volume: what a readout adds for a point that has been picked. */
  readingAt?(point: Vec3): [name: string, value: number, range: number] | undefined;

  /** What the sliders of some parameters span, where that depends on its data. */
  sliders?(): Record<string, [number, number]>;

  histogram?(): Histogram | undefined;

  /** Takes back what a person has done to it other than through its attributes. */
  reset?(): void;

  /** Values that `toHTML()` writes in place of the element's own, and what their reader must then know. */
  markup?(): { values?: object; note?: string; inside?: string } | undefined;

  measure(): Measurements {
    return { triangles: 0, points: 0, min: [0, 0, 0], max: [0, 0, 0], area: 0, volume: 0, watertight: false };
  }

  paramChanged(name: string, isNew: boolean): void {
    this.slots.find((slot) => slot.error && slot.param === name)?.retry();
    if (!isNew) return;
    // Formulas move thousands of objects in a frame, so a mere move skips the rest of the update.
    if (name in NO_TRANSFORM) this.#moved = true;
    else this.#stale = true;
    this.stage?.touch(this);
  }

  changed(): void {
    this.#stale = true;
    this.stage?.touch(this);
  }

  attach(stage: ContentStage): void {
    if (this.stage) this.detach();
    this.stage = stage;
    this.changed();
  }

  detach(): void {
    for (const slot of this.slots) slot.release();
    this.stage = undefined;
  }

  flush(): void {
    const [stale, moved] = [this.#stale, this.#moved];
    this.#stale = this.#moved = false;
    if (stale) this.update();
    else if (moved) this.place();
  }

  protected update(): void {
    this.place();
  }

  /** All that a change of the transform alone needs. */
  protected place(): void {
    const { host } = this;
    const {
      position = NO_TRANSFORM.position,
      rotation = NO_TRANSFORM.rotation,
      scale = NO_TRANSFORM.scale,
      basis,
      spin = NO_TRANSFORM.spin,
      hidden = false,
    } = host.values as Partial<Transform>;
    // On a viewer, a plain `hidden` is the page's business: the element goes, and the picture stays as it is.
    const hides = hidden && (host !== this.stage?.viewer || !!host.formulas?.has('hidden'));
    // A plot that is not moved must stay where it is on log axes, too.
    const isPlaced = position !== (host.table.position?.default ?? position);
    const place = (isPlaced && this.node.parent?.warp(position)) || position;
    const isLost = !!host.notFinite?.size || (place !== position && !place.every(Number.isFinite));
    this.node.transform = {
      position: isLost ? position : place,
      rotation,
      scale,
      basis,
      spin,
      hidden: hides || isLost,
    };
  }

  /** `param` names the attribute, where the slot holds a file. Another slot may name the `attribute` that it serves. */
  slot<Value>(param?: string, attribute?: string): Slot<Value> {
    const slot = new Slot<Value>(this, param, attribute);
    this.slots.push(slot);
    return slot;
  }

  color<Css extends string | null | undefined>(css: Css): Rgba | (Css extends string ? never : undefined) {
    return (css ? resolveColor(css, this.stage?.viewer.swatch) : undefined) as Rgba;
  }

  /** A parameter as an absolute URL, or nothing if it is empty. A malformed one is left for the fetch to report. */
  protected url(name: keyof Values & string): string | undefined {
    const text = this.host.values[name] as string | null;
    return text?.trim() ? absolute(text, this.host.bases[name]) : undefined;
  }
}
