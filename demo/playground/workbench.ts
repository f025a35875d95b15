import { sanitize } from '../sanitize.js';
import { newDraftId, saveDraft } from './drafts.js';
import { Editor } from './editor.js';
import { SceneFiles } from './files.js';
import { button, dismiss, notify } from './notices.js';
import { Preview } from './preview.js';
import type { Scene } from './scene.js';
import { numberedMarkup, sourceTags } from './source-tags.js';

const TYPING_PAUSE_MS = 150;

export interface WorkbenchListener {
  /** The scene, its draft or its history has changed. */
  changed(): void;
  dropped(files: File[]): void;
}

/** Keeps the text, the result and the draft in step. */
export class Workbench {
  readonly editor: Editor;
  readonly preview: Preview;
  scene: Scene = { title: '', markup: '', files: [], address: '' };
  files = new SceneFiles([]);
  #scripts = '';
  /** The scripts that the present frame has run. */
  #ranScripts = '';
  #typingTimer?: ReturnType<typeof setTimeout>;
  #isDrawn = false;
  readonly #awaitingDraw: (() => void)[] = [];

  constructor(private readonly listener: WorkbenchListener) {
    this.editor = new Editor(document.querySelector('#editor')!, document.querySelector('#problems')!, (isShown) =>
      this.#textChanged(isShown),
    );
    this.preview = new Preview(document.querySelector('.result')!, {
      findFile: (url) => this.files.find(url),
      dropped: listener.dropped,
      edited: (...edit) => this.editor.mirror(...edit),
      drawn: (problems) => {
        this.editor.showProblems(problems);
        this.#isDrawn = true;
        for (const resolve of this.#awaitingDraw.splice(0)) resolve();
      },
    });
  }

  get hasScripts(): boolean {
    return !!this.#scripts;
  }

  get scriptsHaveRun(): boolean {
    return this.hasScripts && this.#scripts === this.#ranScripts;
  }

  open(scene: Scene): void {
    for (const topic of ['problem', 'hosts', 'script', 'done']) dismiss(topic);
    this.scene = scene;
    this.files = new SceneFiles(scene.files);
    this.editor.open(scene.markup);
    this.restart(!!scene.isOurs);
    this.listener.changed();
  }

  restart(runScripts: boolean): void {
    this.preview.restart();
    this.#scripts = '';
    this.#ranScripts = runScripts ? this.#scriptsInText() : '';
    this.#show();
    if (this.scriptsHaveRun) this.preview.runScripts();
  }

  /** Shows what has been typed without waiting for a pause. */
  flush(): void {
    if (this.#typingTimer) this.#show();
  }

  /** Resolves when the result has every file that it is going to get. */
  async drawn(): Promise<void> {
    this.flush();
    if (this.#isDrawn) return;
    this.files.askForConsent();
    await new Promise<void>((resolve) => this.#awaitingDraw.push(resolve));
  }

  /** A demo or a link becomes a new draft, so that no earlier one is lost. Returns the draft's id. */
  saveDraft(): string {
    const { scene } = this;
    const id = (scene.draftId ??= newDraftId());
    scene.markup = this.editor.text;
    try {
      saveDraft({ id, title: scene.title, markup: scene.markup, saved: Date.now() });
      scene.address = `draft=${id}`;
      if (location.hash !== `#${scene.address}`) history.replaceState(null, '', `#${scene.address}`);
    } catch {
      notify('problem', 'This browser could not store the draft. Use Download to keep your work.');
    }
    this.listener.changed();
    return id;
  }

  #textChanged(isShown: boolean): void {
    this.files.markupChanged(this.scene.markup, this.editor.text);
    this.saveDraft();
    if (isShown) return;
    this.preview.outdate();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => {
      // Half a tag can swallow the viewer, and the reader's camera with it.
      if (sourceTags(this.editor.view.state).some(({ unfinished }) => unfinished)) this.editor.showProblems([]);
      else this.#show();
    }, TYPING_PAUSE_MS);
  }

  #scriptsInText(): string {
    return sanitize(this.editor.text).scripts.join('\n');
  }

  #show(): void {
    clearTimeout(this.#typingTimer);
    this.#typingTimer = undefined;
    this.#isDrawn = false;
    this.preview.show(numberedMarkup(this.editor.view.state));

    const before = this.#scripts;
    this.#scripts = this.#scriptsInText();
    if (!this.hasScripts || this.scriptsHaveRun) dismiss('script');
    else if (this.#scripts !== before) {
      const message = this.#ranScripts ? 'The script has changed.' : 'This scene has a script, which has not been run.';
      notify(
        'script',
        message,
        button('Run script', () => this.restart(true)),
      );
    }
  }
}
