import { tableData } from '../../content/table-script.js';
import { SceneElement } from '../../scene-element.js';

/** A scene tag that can take the rows of a table. */
export class TableElement extends SceneElement {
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
    // The copies within a repeat share their tag's data.
    this.parentElement?.closest<TableElement>('scene-repeat')?.content.stage?.touchAll();
  }
}
