import { toHex } from '../../core/color.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { column, invert, transformPoint } from '../../core/math.js';
import { moveTo, type Declutterer } from '../../core/plot/declutter.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../gl/frame.js';
import type { Content } from '../content/content.js';
import { LabelContent } from '../tags/label/content.js';
import type { Assembly } from '../tags/mesh/assembly.js';
import type { MeshContent } from '../tags/mesh/content.js';
import type { PartNode } from '../tags/parts/part-content.js';
import { writeText } from '../text/write-text.js';
import type { Size } from '../viewer/surroundings.js';
import type { Coverable } from './cover.js';
import { HostRule } from './host-rule.js';
import { checkHotspot, makeHotspot } from './hotspot.js';
import { gapTo, keepWithin, leaderOf, middleOf, placeLabel, translationOf, type LabelPlace } from './label-place.js';

const FADED_OPACITY = 0.15;
/** A leader needs some way to go. */
const LEADER_OFFSET: Size = [36, -36];
/** A label that has moved this many CSS pixels from its point gets a leader. */
const FAR = 12;
/** Black or white, whichever sets the text off from any colour behind it. */
const HALO = 'lch(from currentcolor calc((65 - l) * 99) 0 0 / 0.8)';
const CONTROLS = 'a, button, input, select, textarea, scene-control';
export const SVG = 'http://www.w3.org/2000/svg';

/** The content of the mesh tag or the `<scene-part>` that a label is in. */
type Holder = MeshContent & { assembly?: Assembly; node: Partial<PartNode> };

/** Whether what a label points at, at `world`, is hidden or cut away. */
function pointsAtNothing(label: SceneNode, world: Vec3, { assembly, node }: Holder): boolean {
  // A part's node stands at the centre of the part.
  if (node.assembly) return node.assembly.cutsAway(column(node.world, 3));
  return !!assembly?.hasRemoved(transformPoint(invert(assembly.placing), column(label.world, 3)), world, label);
}

const hasBackground = (element: Element): boolean => getComputedStyle(element).backgroundColor !== 'rgba(0, 0, 0, 0)';

/** A part is within its model, though in a `<mesh-viewer>` the two stand side by side in the tree. */
const isWithin = (node: SceneNode | undefined, owner: SceneNode): boolean =>
  !!node && (node === owner || isWithin((node as PartNode).assembly?.content.node ?? node.parent, owner));

/** One label on the page: a `<scene-label>`, or the text of a mark's `label` attribute. */
export class Label {
  /** Nothing while it does not show in the picture. */
  #place?: LabelPlace;
  #covered = false;
  /** Where it has moved to keep clear of other text, as `Wish` has it. */
  #slot = 0;
  #box: Size = [0, 0];
  #hasOwnBackground?: boolean;
  readonly #content: Content;
  readonly #element: HTMLElement;
  readonly #rule?: HostRule;
  readonly #leaders: Element;
  #leader?: SVGPathElement;
  #endHotspot?: () => void;

  constructor(content: Content, texts: Element, leaders: Element) {
    const { host } = (this.#content = content);
    this.#leaders = leaders;
    if (content instanceof LabelContent) {
      this.#element = host.tag;
      this.#rule = new HostRule(host.tag.shadowRoot!);
    } else {
      this.#element = texts.appendChild(host.tag.ownerDocument.createElement('div'));
      this.#element.setAttribute('part', 'label');
    }
  }

  get #occlusion(): unknown {
    return this.#content.host.values.occlusion ?? 'fade';
  }

  get coverable(): Coverable | undefined {
    if (!this.#place || this.#occlusion === 'none') return undefined;
    return {
      point: this.#place.point,
      seesThrough: (node) => isWithin(this.#content.node, node),
      cover: (isCovered) => {
        if (isCovered === this.#covered) return;
        this.#covered = isCovered;
        this.show();
      },
    };
  }

  locate({ camera }: View, size: Size): void {
    const { node, host } = this.#content;
    const { offset = null, leader } = host.values as { offset?: Size | null; leader?: boolean };
    this.#updateHotspot();
    const mark = this.#rule ? node.parent! : node;
    const holder = host.tag.closest<Element & { content: Holder }>('scene-part, scene-mesh, mesh-viewer')?.content;
    const place = node.isShown()
      ? placeLabel(node, mark, offset ?? (leader ? LEADER_OFFSET : null), camera, size, holder?.node)
      : undefined;
    // The text of a mark stays as long as the mark does.
    const isLeftInTheAir = place && holder && !('anchor' in mark) && pointsAtNothing(node, place.point, holder);
    this.#place = isLeftInTheAir ? undefined : place;
    if (!this.#rule) writeText(this.#element, host.values.label as string, { tag: host.tag, attribute: 'label' });
  }

  /** Measures it, and moves it clear of the text before it. Where there is no room, it is left out. */
  findRoom(declutterer: Declutterer, picture: Size): void {
    const place = this.#place;
    if (!place) return;
    const size = (this.#box = [this.#element.offsetWidth, this.#element.offsetHeight]);
    this.#hasOwnBackground ??= [this.#element, ...this.#element.children].some(hasBackground);
    if (this.#endHotspot) keepWithin(place, size, picture);
    const centre = middleOf(place, size);
    // One that is wholly outside the picture must not take the focus.
    const isOutside = picture.some((side, axis) => Math.abs(centre[axis] - side / 2) > (side + size[axis]) / 2);
    if (isOutside) return void (this.#place = undefined);
    this.#slot = declutterer.place({ centre, size, anchor: place.at, slot: this.#slot });
    // A control that is partly covered is better than none.
    if (this.#slot < 0 && (this.#endHotspot ?? this.#element.querySelector(CONTROLS))) this.#slot = 0;
    if (this.#slot < 0) return void (this.#place = undefined);
    const [x, y] = moveTo(this.#slot, size);
    place.offset = [place.offset[0] + x, place.offset[1] + y];
  }

  show(): void {
    const place = this.#place;
    const shows = !!place && !(this.#covered && this.#occlusion === 'hide');
    const seen = `${(this.#covered && this.#occlusion !== 'none' ? FADED_OPACITY : 1) * this.#content.node.wholeFade}`;
    const properties = { placed: shows ? 'visible' : 'hidden', place: place ? translationOf(place) : 'none', seen };
    if (this.#rule) this.#rule.set({ ...properties, halo: this.#hasOwnBackground ? 'transparent' : HALO });
    else this.#showText(properties);
    const hasLeader = shows && (this.#content.host.values.leader || (this.#slot > 0 && gapTo(place, this.#box) > FAR));
    this.#showLeader(hasLeader ? place : undefined, seen);
  }

  remove(): void {
    this.#leader?.remove();
    this.#endHotspot?.();
    (this.#rule ?? this.#element).remove();
  }

  #updateHotspot(): void {
    const content = this.#content;
    if (!content.host.values.view || !this.#rule) return (this.#endHotspot = void this.#endHotspot?.());
    this.#endHotspot ??= makeHotspot(content);
    checkHotspot(content);
  }

  #showText(properties: Record<string, string>): void {
    const { style } = this.#element;
    style.setProperty('--ml-color', toHex(this.#content.color(this.#content.host.values.color as string)));
    for (const name in properties) style.setProperty(`--ml-${name}`, properties[name]);
  }

  #showLeader(place: LabelPlace | undefined, opacity: string): void {
    if (!place) return void (this.#leader = void this.#leader?.remove());
    const leader = (this.#leader ??= this.#leaders.appendChild(document.createElementNS(SVG, 'path')));
    leader.setAttribute('part', 'leader');
    leader.setAttribute('d', leaderOf(place, this.#box));
    leader.setAttribute('opacity', opacity);
  }
}
