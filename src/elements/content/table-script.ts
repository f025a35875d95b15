import type { TableData } from '../../core/data/from-script.js';
import type { Content, Tag } from './content.js';

export interface GivenTable {
  data: TableData;
  /** The data as markup. It is set once the code for tables has come. */
  markup?: Content['markup'];
}

/** What scripts have given to the property `data`. Each setting is a new object, so that an array may be changed and set again. */
export const tableData = new WeakMap<object, GivenTable>();

export const isTableScript = (node: Node | null): boolean =>
  node?.nodeName === 'SCRIPT' && (node as HTMLScriptElement).type === 'text/csv';

export const tableScript = (tag: Element): Element | undefined => [...tag.children].find(isTableScript);

export const hasTable = (tag: Tag): boolean =>
  tableData.has(tag) || !!(tag.values.src as string | null)?.trim() || !!tableScript(tag);

/** What `toHTML()` writes in place of a tag's own attributes. A tag within a repeat has data, but no content at work. */
export const markupOf = (tag: Tag): ReturnType<NonNullable<Content['markup']>> =>
  tableData.get(tag)?.markup?.() ?? tag.content?.markup?.();
