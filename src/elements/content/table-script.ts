import type { TableData } from '../../core/data/from-script.js';
import type { Tag } from './content.js';

/** What scripts have given to the property `data`. Each setting is a new object, so that an array may be changed and set again. */
export const tableData = new WeakMap<object, { data: TableData }>();

export const isTableScript = (node: Node | null): boolean =>
  node?.nodeName === 'SCRIPT' && (node as HTMLScriptElement).type === 'text/csv';

export const tableScript = (tag: Element): Element | undefined => [...tag.children].find(isTableScript);

export const hasTable = (tag: Tag): boolean =>
  tableData.has(tag) || !!(tag.values.src as string | null)?.trim() || !!tableScript(tag);
