import { toHex } from '../../core/color.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { column, invert, transformPoint } from '../../core/math.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../gl/frame.js';
import type { Content } from '../content/content.js';
import { LabelContent } from '../tags/label/content.js';
import type { Assembly } from '../tags/mesh/assembly.js';
import type { MeshContent } from '../tags/mesh/content.js';
import type { PartNode } from '../tags/parts/part-content.js';
import type { Size } from '../viewer/surroundings.js';
import { HostRule } from './host-rule.js';
import { leaderOf, placeLabel, translationOf, type LabelPlace } from './label-place.js';

const FADED_OPACITY = '0.15';
/** A leader needs some way to go. */
const LEADER_OFFSET: Size = [36, -36];
export const SVG = 'http://www.w3.org/2000/svg';

/** The content of the mesh tag or the `<scene-part>` that a label is in. */
type Holder = MeshContent & { assembly?: Assembly; node: Partial<PartNode> };

/** Whether what a label points at, at `world`, is hidden or cut away. */
function pointsAtNothing(label: SceneNode, world: Vec3, { assembly, node }: Holder): boolean {
  // A part's node stands at the centre of the part.
  if (node.assembly) return node.assembly.cutsAway(column(node.world, 3));
  return !!assembly?.hasRemoved(transformPoint(invert(assembly.placing), column(label.world, 3)), world, label);
}

/** One label on the page: a `<scene-label>`, or the text of a mark's `label` attribute. */
export class Label {
  place?: LabelPlace;
  covered = false;
  readonly #content: Content;
  readonly #element: HTMLElement;
  readonly #rule?: HostRule;
  readonly #leaders: Element;
  #leader?: SVGPathElement;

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

  get occlusion(): unknown {
    return this.#content.host.values.occlusion ?? 'fade';
  }

  locate({ camera }: View, size: Size): void {
    const { node, host } = this.#content;
    const { offset = null, leader } = host.values as { offset?: Size | null; leader?: boolean };
    const mark = this.#rule ? node.parent! : node;
    const holder = host.tag.closest<Element & { content: Holder }>('scene-part, scene-mesh, mesh-viewer')?.content;
    const place = node.isShown()
      ? placeLabel(node, mark, offset ?? (leader ? LEADER_OFFSET : null), camera, size, holder?.node)
      : undefined;
    // The text of a mark stays as long as the mark does.
    const isLeftInTheAir = place && holder && !('anchor' in mark) && pointsAtNothing(node, place.point, holder);
    this.place = isLeftInTheAir ? undefined : place;
  }

  show(size: Size): void {
    const { place } = this;
    const { values } = this.#content.host;
    const gone = this.covered && this.occlusion === 'hide';
    // One that is wholly outside the picture must not take the focus.
    const shows = !!place && !gone && this.#reachesIn(place, size);
    const seen = this.covered && this.occlusion !== 'none' ? FADED_OPACITY : '1';
    const properties = { placed: shows ? 'visible' : 'hidden', place: place ? translationOf(place) : 'none', seen };
    if (this.#rule) this.#rule.set(properties);
    else this.#showText(properties);
    this.#showLeader(shows && values.leader ? place : undefined, seen);
  }

  remove(): void {
    this.#leader?.remove();
    (this.#rule ?? this.#element).remove();
  }

  get #box(): Size {
    return [this.#element.offsetWidth, this.#element.offsetHeight];
  }

  #reachesIn({ at, offset }: LabelPlace, size: Size): boolean {
    const beyond = size.map((side, axis) => Math.abs(at[axis] + offset[axis] - side / 2) - side / 2);
    return beyond.every((pixels, axis) => pixels <= 0 || pixels < this.#box[axis] / 2);
  }

  #showText(properties: Record<string, string>): void {
    const element = this.#element;
    const { label, color } = this.#content.host.values as Record<string, string>;
    if (element.textContent !== label) element.textContent = label;
    element.style.setProperty('--ml-color', toHex(this.#content.color(color)));
    for (const name in properties) element.style.setProperty(`--ml-${name}`, properties[name]);
  }

  #showLeader(place: LabelPlace | undefined, opacity: string): void {
    if (!place) return void (this.#leader = void this.#leader?.remove());
    const leader = (this.#leader ??= this.#leaders.appendChild(document.createElementNS(SVG, 'path')));
    leader.setAttribute('part', 'leader');
    leader.setAttribute('d', leaderOf(place, this.#box));
    leader.setAttribute('opacity', opacity);
  }
}
