import type { ReactiveControllerHost } from 'lit';
import type { Environment } from '../../core/environment/atlas.js';
import { encloseSpheres } from '../../core/math.js';
import { DrawList } from '../../core/scene/draw-list.js';
import { Framing } from '../../core/scene/framing.js';
import { LightNode } from '../../core/scene/light-node.js';
import { MAX_LIGHTS } from '../../core/scene/max-lights.js';
import { SceneNode } from '../../core/scene/node.js';
import type { Content, ContentHost, ContentStage } from '../content/content.js';
import { isShaderScript } from '../content/shaders.js';
import { isTableScript } from '../content/table-script.js';
import { formulas } from '../formulas/link.js';
import { nextTask } from '../next-task.js';
import { checkSpellingSoon } from '../spelling/schedule.js';
import { Loads } from './loads.js';
import { Summary } from './summary.js';
import { contentOf, gatherTree, plant } from './tree.js';

const LARGE_SCENE = 50;
/** Taking in a heavy plot or a large model is work enough for one task, so the picture is drawn in the next. */
const LONG_UPDATE_MS = 30;
/** A point may lie on a line that ends at a point on a surface. A longer chain would be a cycle. */
const FOLLOWING_ROUNDS = 8;

const isOwnScript = (node: Node | null): boolean => isShaderScript(node) || isTableScript(node);

// Not `host.scope`, which would make the cells of a copy that has no need of them.
const isCopy = ({ host }: Content): boolean => 'scope' in host;

export type StageHost = ContentStage['viewer'] &
  ReactiveControllerHost & {
    redraw(): void;
    /** The nodes have just been brought up to date. */
    sceneChanged(): void;
  };

/** A viewer's scene: the contents of its tags as a tree of nodes. */
export class Stage implements ContentStage {
  readonly loads: Loads;
  readonly root = new SceneNode();
  contents = new Set<Content>();
  readonly framing = new Framing();
  readonly followers = new Set<() => void>();
  hasLights = false;
  /** What the viewer's attribute names, once it has loaded. */
  environment?: Environment;
  /** The tags that a reader has changed by dragging in the picture, each with the parameter that changed. */
  readonly dragged = new Map<ContentHost, string>();
  /** Called at each moment that `sweep` visits, from time 0 on. */
  onSweep?: (time: number) => void;
  /** As `listAt` last filled it. */
  readonly list = new DrawList();
  readonly #stale = new Set<Content>();
  readonly #scripts = new MutationObserver((records) => this.#readScripts(records));
  #treeIsStale = false;
  #listIsStale = true;
  #flushIsDue = false;
  #hadLongUpdate = false;
  /** Whether the last sweep met a plot that was still being made. */
  #sweptDraft = false;
  #summary?: Summary;

  constructor(readonly viewer: StageHost) {
    this.loads = new Loads(viewer);
    viewer.addController(this);
  }

  hostConnected(): void {
    this.#scripts.observe(this.viewer, { childList: true, characterData: true, subtree: true });
    this.restructure();
  }

  hostDisconnected(): void {
    this.#scripts.disconnect();
    this.restructure();
  }

  /** Brings the nodes up to date, and says what holds for the scene as a whole. */
  summarize(): Summary {
    this.flush();
    if (this.#summary) return this.#summary;
    const spheres = [this.root.extent(), this.framing.swept, this.framing.toured].filter((sphere) => !!sphere);
    const { centre = [0, 0, 0], radius } = encloseSpheres(spheres) ?? {};
    return (this.#summary = new Summary({ centre, radius: radius || 1 }, this.root, this.contents));
  }

  /** The draws at that time. Moving only the camera costs nothing here. */
  listAt(time: number): DrawList {
    const { extent, moves, simulated } = this.summarize();
    if (this.#listIsStale || simulated.length || (moves && time !== this.list.time))
      this.list.fill(this.root, time, extent);
    this.#listIsStale = false;
    return this.list;
  }

  /** Takes in all the places that `pose` gives the scene at these times. */
  sweep(times: number[], pose: (time: number) => void): void {
    this.#sweptDraft = false;
    const spheres = times.flatMap((time) => (pose(time), this.flush(), this.onSweep?.(time), this.root.extent() ?? []));
    this.framing.clockSwept(encloseSpheres(spheres) ?? { centre: [0, 0, 0], radius: 0 });
    this.#sweptDraft = this.loads.isComputing;
    this.#summary = undefined;
  }

  /** Runs the simulations towards that time; true once all are there. */
  simulate(time: number, budgetMs: number): boolean {
    const { simulated } = this.summarize();
    return simulated.map((node) => node.advance!(time, budgetMs / simulated.length)).every(Boolean);
  }

  /** Has the reset button and the R key take back a drag. */
  markDragged(host: ContentHost, name: string): void {
    if (!this.dragged.size) this.viewer.requestUpdate();
    this.dragged.set(host, name);
  }

  contentOf(node: SceneNode): Content | undefined {
    return [...this.contents].find((content) => content.node === node);
  }

  /** Resolves when nothing is pending, whether or not all of it worked. */
  async settled(): Promise<void> {
    this.loads.allow();
    for (this.flush(); this.loads.pending.size; this.flush()) await this.loads.nextChange();
    if (!this.#hadLongUpdate) return;
    this.#hadLongUpdate = false;
    await nextTask();
  }

  /** Brings the nodes up to date, with no draft among them, however long that takes. */
  finishPlots(): void {
    for (this.flush(); this.loads.isComputing; this.flush()) for (const slot of this.loads.pending) slot.finishNow?.();
  }

  /** Says that scene tags have come, gone or moved. */
  restructure(): void {
    this.#flushSoon();
    this.#treeIsStale = true;
  }

  touch(content: Content): void {
    this.#flushSoon();
    this.#stale.add(content);
  }

  touchAll(): void {
    for (const content of this.contents) content.changed();
  }

  reframe(): void {
    this.framing.changed('content');
    this.#summary = undefined;
    this.#listIsStale = true;
  }

  /** Has the camera frame the same content as it stands now. */
  rearrange(): void {
    this.framing.changed('arrangement');
    this.#summary = undefined;
    this.#listIsStale = true;
  }

  /** Brings the nodes up to date with the elements. */
  flush(): void {
    formulas?.flush();
    this.#readScripts(this.#scripts.takeRecords());
    if (!this.#treeIsStale && !this.#stale.size) return;
    const start = performance.now();
    this.#update();
    this.#hadLongUpdate ||= performance.now() - start > LONG_UPDATE_MS;
    for (let round = 0; round < FOLLOWING_ROUNDS && this.followers.size; round++) {
      for (const follow of this.followers) follow();
      if (!this.#stale.size) break;
      this.#update();
    }
    if (this.#sweptDraft && !this.loads.isComputing) {
      this.#sweptDraft = false;
      this.reframe();
    }
    this.#summary = undefined;
    this.#listIsStale = true;
    this.viewer.sceneChanged();
    this.loads.wake();
  }

  #update(): void {
    // Updating a content may change the tree: a placeholder gives way.
    do {
      if (this.#treeIsStale) this.#gather();
      for (const content of this.#stale) {
        this.#stale.delete(content);
        if (content.stage === this) content.flush();
      }
    } while (this.#treeIsStale);
  }

  #flushSoon(): void {
    if (this.#flushIsDue) return;
    this.#flushIsDue = true;
    const flush = (): void => {
      this.#flushIsDue = false;
      this.flush();
    };
    // The HTML parser runs microtasks before each tag it makes: a large scene would be walked once for every one.
    if (this.contents.size > LARGE_SCENE) setTimeout(flush);
    else queueMicrotask(flush);
    // So that a change made in an animation frame is drawn in that frame.
    this.viewer.redraw();
  }

  #gather(): void {
    const { viewer, root } = this;
    const before = this.contents;
    const found = new Set<Content>();
    this.#treeIsStale = false;
    root.children = [];
    if (viewer.isConnected) {
      if (viewer.content) plant(viewer.content, root, found);
      gatherTree(viewer, root, found);
    }
    this.contents = found;
    const left = [...before].filter((content) => !found.has(content));
    for (const content of left) if (content.stage === this) content.detach();
    for (const host of this.dragged.keys()) if (!host.tag.isConnected) this.dragged.delete(host);
    const joined = [...found].filter((content) => content.stage !== this);
    for (const content of joined) content.attach(this);
    // The copies that a slider brings or takes leave the camera as it is.
    if ([...joined, ...left].some((content) => !(isCopy(content) && this.framing.isPinned))) this.reframe();

    const lights = [...found].filter(({ node }) => node instanceof LightNode);
    this.hasLights = lights.length > 0;
    const tag = lights[MAX_LIGHTS]?.tag;
    const message = `The scene has ${lights.length} lights; only the first ${MAX_LIGHTS} shine.`;
    this.loads.setWarnings(undefined, 'lights', tag ? [{ message, tag }] : []);
  }

  #readScripts(records: MutationRecord[]): void {
    for (const { target, addedNodes, removedNodes } of records) {
      const script = [target, target.parentNode].find(isOwnScript);
      const content = contentOf((script?.parentNode ?? target) as Element);
      if (content && (script ?? [...addedNodes, ...removedNodes].some(isOwnScript))) content.changed();
      const label = (target.nodeType === Node.ELEMENT_NODE ? (target as Element) : target.parentElement)?.closest(
        'scene-label',
      );
      if (label) contentOf(label)?.changed();
      if (addedNodes.length) checkSpellingSoon(target);
    }
  }
}
