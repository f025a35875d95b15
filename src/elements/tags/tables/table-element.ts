import { tableData } from '../../content/table-script.js';
import { SpatialElement } from '../spatial-element.js';

/** A scene tag that can take the rows of a table. */
export class TableElement extends SpatialElement {
  /** A table from code: an array of row objects, an object of columns, or an array of arrays. It comes before `src`. */
  get data(): readonly object[] | Record<string, ArrayLike<unknown>> | null {
    this.takeEarlyValues();
    return tableData.get(this)?.data ?? null;
  }

  set data(data: readonly object[] | Record<string, ArrayLike<unknown>> | null | undefined) {
    this.takeEarlyValues();
    if (data) tableData.set(this, { data });
    else tableData.delete(this);
    this.content.changed();
    const repeat = this.parentElement?.closest<TableElement>('scene-repeat');
    // The copies within a repeat share their tag's data. While there are none, it must still be read for `toHTML()`.
    repeat?.content.stage?.touchAll();
    if (repeat && data) void Promise.allSettled([this.#takeData()]);
  }

  async #takeData(): Promise<void> {
    const { takeGiven } = await import('./given-table.js');
    if (tableData.has(this)) takeGiven(tableData.get(this)!);
  }
}
