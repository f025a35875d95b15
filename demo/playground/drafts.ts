import { createStore, del, get, set, type UseStore } from 'idb-keyval';

/** Each draft has its own key, so that two tabs, or a link, never write over one. */
const PREFIX = 'meshlight.draft.';

export interface Draft {
  id: string;
  title: string;
  markup: string;
  /** Milliseconds since 1970. */
  saved: number;
}

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** A draft that is damaged or from a newer playground is passed over, and left as it is. */
function read(key: string): Draft[] {
  try {
    const { version, title, markup, saved } = JSON.parse(localStorage.getItem(key)!);
    if (version !== 1 || typeof markup !== 'string') return [];
    return [{ id: key.slice(PREFIX.length), title: String(title), markup, saved: Number(saved) }];
  } catch {
    return [];
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap(read).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** Throws where storage is full or forbidden. */
export function saveDraft({ id, ...draft }: Draft): void {
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: 1, ...draft }));
}

let store: UseStore | undefined;
const fileStore = (): UseStore => (store ??= createStore('meshlight', 'draft-files'));

export async function saveDraftFiles(id: string, files: File[]): Promise<void> {
  await set(id, { version: 1, files }, fileStore());
}

export async function loadDraftFiles(id: string): Promise<File[]> {
  try {
    return (await get<{ files: File[] }>(id, fileStore()))?.files ?? [];
  } catch {
    return [];
  }
}

export async function deleteDraft(id: string): Promise<void> {
  localStorage.removeItem(PREFIX + id);
  await del(id, fileStore());
}
