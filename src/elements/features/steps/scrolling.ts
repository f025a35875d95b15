import { listen, parentOf, windowOf } from '../../dom.js';
import type { Step } from '../../tags/step/steps.js';

/**
 * The middle of the window or, for an article that scrolls in a box of its own, of that box. Until that has been
 * scrolled, no block has crossed anything, and the figure starts where its markup says.
 */
function middleFor(block: Element): number {
  for (let box = parentOf(block); box && box !== block.ownerDocument.body; box = parentOf(box)) {
    if (box.scrollHeight <= box.clientHeight || !/auto|scroll/.test(getComputedStyle(box).overflowY)) continue;
    const { top, bottom } = box.getBoundingClientRect();
    return box.scrollTop > 0 ? (top + bottom) / 2 : -Infinity;
  }
  const { scrollY, innerHeight } = windowOf(block);
  return scrollY > 0 ? innerHeight / 2 : -Infinity;
}

/** Says which block of an article has crossed the middle of the window. */
export class Scrolling {
  readonly #reached: (block?: Step) => void;
  readonly #stops: (() => void)[];
  #blocks: Step[] = [];
  #last?: Step;

  /** `reached` gets no block once the reader is back above the first. */
  constructor(viewer: Element, reached: (block?: Step) => void) {
    this.#reached = reached;
    const page = windowOf(viewer);
    const check = (): void => this.check();
    // Pictures and fonts that arrive late move the blocks too.
    const layout = new page.ResizeObserver(check);
    layout.observe(page.document.documentElement);
    // A scroll event does not bubble, nor leave its shadow root, and any box may be the one that scrolls.
    const roots = new Set([page.document, viewer.getRootNode()]);
    this.#stops = [
      ...[...roots].map((root) => listen(root, 'scroll', check, { capture: true, passive: true })),
      listen(page, 'resize', check),
      () => layout.disconnect(),
    ];
  }

  watch(blocks: Step[]): void {
    if (blocks.length === this.#blocks.length && blocks.every((block, at) => block === this.#blocks[at])) return;
    this.#blocks = blocks;
    this.#last = undefined;
    this.check();
  }

  /** Goes by where the blocks are now, and not by which have passed, so that no speed of scrolling can miss one. */
  check(): void {
    const middle = this.#blocks.length && middleFor(this.#blocks[0]);
    const block = this.#blocks.findLast((each) => each.getClientRects()[0]?.top <= middle);
    if (block !== this.#last) this.#reached((this.#last = block));
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
  }
}
