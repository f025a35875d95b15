import { addDraftFiles, loadDraftFiles, withFiles } from './draft-files.js';
import { newDraftId, readDraft, saveDraft, unusedTitle } from './drafts.js';
import { dismiss, notify } from './notices.js';
import type { Scene } from './scene.js';

/** The topic of the notice that stands for as long as the text is not stored. */
export const UNSAVED = 'problem unsaved';

const storeFiles = (id: string, files: File[]): Promise<unknown> =>
  addDraftFiles(id, files).catch(() =>
    notify('problem', 'This browser could not store the files, so they will be gone after a reload.'),
  );

/**
 * The scene in this tab, and its draft. A demo or a link has none until its first edit. A draft is written only if it
 * still holds the text that this tab last saw in it; otherwise the edit starts another, so none is ever overwritten.
 */
export class OpenScene {
  title: string;
  markup: string;
  files: File[];
  address: string;
  draftId?: string;
  /** Whether the last attempt to store the text failed. */
  isUnsaved = false;
  #storedMarkup: string;
  #draftTitle: string;
  readonly #changed: () => void;

  constructor({ title, markup, files, address, draftId, isOurs }: Scene, changed: () => void) {
    this.title = title;
    this.markup = this.#storedMarkup = markup;
    this.files = files;
    this.address = address;
    this.draftId = draftId;
    this.#draftTitle = isOurs ? `${title}, edited` : title;
    this.#changed = changed;
  }

  edit(markup: string): void {
    this.markup = markup;
    void this.save();
  }

  rename(title: string): void {
    void this.save(title);
  }

  async addFiles(added: File[]): Promise<void> {
    this.files = withFiles(this.files, added);
    await this.save(undefined, added);
  }

  /** The text is stored at once. Resolves when the files are too. */
  async save(newTitle?: string, newFiles: File[] = []): Promise<void> {
    const stored = this.draftId ? readDraft(this.draftId) : undefined;
    const own = stored?.markup === this.#storedMarkup ? stored : undefined;
    const id = own?.id ?? newDraftId();
    const title = newTitle ?? own?.title ?? unusedTitle(stored?.title ?? this.#draftTitle);
    try {
      saveDraft({ id, title, markup: this.markup, saved: Date.now() });
    } catch {
      this.isUnsaved = true;
      notify(UNSAVED, 'This browser could not store the draft. Use Download to keep your work.');
      return this.#changed();
    }
    this.isUnsaved = false;
    dismiss(UNSAVED);
    if (stored && !own)
      notify('draft', `Another tab has changed “${stored.title}”, so this one goes on as “${title}”.`);
    [this.draftId, this.address, this.#storedMarkup] = [id, `draft=${id}`, this.markup];
    this.title = this.#draftTitle = title;
    const files = own ? newFiles : this.files;
    // Started first, so that nothing which fails below can lose the files.
    const storing = files.length && storeFiles(id, files);
    if (location.hash !== `#${this.address}`) history.replaceState(null, '', `#${this.address}`);
    this.#changed();
    await storing;
  }

  /** Takes on what another tab has done to the draft's title and text. */
  follow(): void {
    if (!this.draftId) return;
    const stored = readDraft(this.draftId);
    if (!stored) {
      [this.draftId, this.address] = [undefined, ''];
      notify('draft', 'This draft was deleted in another tab. An edit here keeps it, with its files.');
    } else if (this.markup === this.#storedMarkup) {
      this.title = this.#draftTitle = stored.title;
      this.markup = this.#storedMarkup = stored.markup;
    }
    this.#changed();
  }

  async followFiles(): Promise<void> {
    if (this.draftId) this.files = withFiles(this.files, (await loadDraftFiles(this.draftId)).files);
  }
}
