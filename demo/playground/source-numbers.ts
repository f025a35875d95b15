import { MapMode, type ChangeDesc, type EditorState } from '@codemirror/state';
import { SOURCE_ATTRIBUTE, tagsByName } from '../allow-list.js';
import { sourceTags, tagAt, type SourceTag } from './source-tags.js';

/** Ties the elements of the result to their tags in the text, which may have been edited since it was shown. */
export class SourceNumbers {
  #last = 0;
  /** Where each tag's name starts: in the markup last shown, and in the one before, whose messages may be on the way. */
  #places: Map<number, number>[] = [];

  /** The text, with a new number in each of our tags. */
  numberedMarkup(state: EditorState): string {
    const places = new Map<number, number>();
    const numbers = sourceTags(state)
      .filter(({ name }) => tagsByName.has(name))
      .map(({ from, to }) => {
        places.set(++this.#last, from);
        return { from: to, insert: ` ${SOURCE_ATTRIBUTE}="${this.#last}"` };
      });
    this.#places = [places, ...this.#places.slice(0, 1)];
    return state.changes(numbers).apply(state.doc).toString();
  }

  /** For another text, in which the old places mean nothing. */
  forget(): void {
    this.#places = [];
  }

  follow(changes: ChangeDesc): void {
    for (const places of this.#places) {
      for (const [source, from] of places) {
        const moved = changes.mapPos(from, 1, MapMode.TrackAfter);
        if (moved === null) places.delete(source);
        else places.set(source, moved);
      }
    }
  }

  /** The number of the tag whose name starts here, once it has been shown. */
  sourceAt(from?: number): number | undefined {
    return [...(this.#places[0] ?? [])].find(([, place]) => place === from)?.[0];
  }

  /** Nothing, if the tag has been deleted. */
  tagOf(state: EditorState, source: number, tags = sourceTags(state)): SourceTag | undefined {
    const from = this.#places.find((places) => places.has(source))?.get(source);
    return from === undefined ? undefined : (tags.find((tag) => tag.from === from) ?? tagAt(state, from));
  }
}
