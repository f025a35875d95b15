import type { PartTree } from '../../../core/assembly/part-tree.js';
import { emit, make } from '../../dom.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import { addedParts, removeAddedParts } from './added-parts.js';

/** Hides and shows parts by adding `<scene-part>` tags, so that the markup always says what the picture shows. */
export class PartEdits {
  readonly #assembly: Assembly;
  readonly #flush: () => void;

  constructor(assembly: Assembly, flush: () => void) {
    [this.#assembly, this.#flush] = [assembly, flush];
  }

  setHidden(tree: PartTree, node: number, hidden: boolean): void {
    const family = new Set(tree.familyOf(node));
    this.#remove((pattern) => tree.match(pattern).every((each) => family.has(each)));
    this.#ensure(tree.patternOf(node), family, hidden);
    this.#announce();
  }

  isolate(tree: PartTree, node: number): void {
    this.#remove();
    this.#add(tree.patternOfAll, true);
    this.#add(tree.patternOf(node), false);
    this.#announce();
  }

  showAll(tree: PartTree): void {
    this.#remove();
    this.#ensure(tree.patternOfAll, tree.paths.keys(), false);
    this.#announce();
  }

  undo(): void {
    if (this.#remove()) this.#announce();
  }

  #remove(test?: (pattern: string) => boolean): boolean {
    return removeAddedParts(this.#assembly.content.tag, test);
  }

  /** Adds a tag only if the others do not already say as much. */
  #ensure(pattern: string, nodes: Iterable<number>, hidden: boolean): void {
    this.#flush();
    const { styles, tree } = this.#assembly.model!.arrangement;
    if ([...nodes].some((node) => tree.boxes[node] && !!styles[node].hidden !== hidden)) this.#add(pattern, hidden);
  }

  #add(name: string, hidden: boolean): void {
    addedParts.set(
      this.#assembly.content.tag.appendChild(make('scene-part', { name, hidden: hidden || 'false' })),
      name,
    );
  }

  #announce(): void {
    emit(this.#assembly.content.tag, 'change', { name: 'parts', value: null }, { bubbles: true });
  }
}
