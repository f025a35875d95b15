import { redo, undo } from '@codemirror/commands';
import type { Problem } from '../messages.js';
import { sanitize } from '../sanitize.js';
import { offerLabel } from './add-label.js';
import { fileNews } from './draft-files.js';
import { Editor, type Origin } from './editor.js';
import { SceneFiles, type Requests } from './files.js';
import { button, complain, dismiss, listOf, notify } from './notices.js';
import { OpenScene, UNSAVED } from './open-scene.js';
import { Preview } from './preview.js';
import type { Scene } from './scene.js';
import { sourceTags } from './source-tags.js';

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
  scene = new OpenScene({ title: '', markup: '', files: [], address: '' }, () => {});
  files = new SceneFiles(this.scene);
  /** Of the present frame, so also of earlier versions of the text. */
  requests: Requests = new Map();
  readonly #listener: WorkbenchListener;
  #problems: Problem[] = [];
  #isEditedSinceRestart = false;
  #scripts = '';
  /** The scripts that the present frame has run. */
  #ranScripts = '';
  #typingTimer?: ReturnType<typeof setTimeout>;
  #isDrawn = false;
  #scenesLeft = 0;
  readonly #awaitingDraw: (() => void)[] = [];

  constructor(listener: WorkbenchListener) {
    this.#listener = listener;
    this.editor = new Editor(document.querySelector('#editor')!, document.querySelector('#problems')!, {
      store: (text, origin) => origin === 'other tab' || this.scene.edit(text),
      changed: (origin, before) => this.#textChanged(origin, before),
      selected: () => this.preview.select(this.editor.selected),
    });
    this.preview = new Preview(document.querySelector('.result')!, {
      findFile: (url) => this.files.find(url, this.requests),
      dropped: listener.dropped,
      warned: (message) => notify('warning', message),
      edited: (edit) => this.editor.mirror(edit),
      partsEdited: (edit) => this.editor.mirrorParts(edit),
      picked: (source, point) => {
        this.editor.select(source);
        offerLabel(this.editor, point);
      },
      stepped: (step) => (step === 'undo' ? undo : redo)(this.editor.view),
      drawn: (problems) => {
        this.editor.showProblems((this.#problems = problems));
        this.#isDrawn = true;
        for (const resolve of this.#awaitingDraw.splice(0)) resolve();
      },
    });
    for (const type of ['storage', 'pageshow']) addEventListener(type, () => this.#followOtherTabs());
    addEventListener('beforeunload', (event) => this.scene.isUnsaved && event.preventDefault());
    fileNews.addEventListener('message', ({ data }) => data === this.scene.draftId && void this.#followFiles());
  }

  get hasScripts(): boolean {
    return !!this.#scripts;
  }

  get scriptsHaveRun(): boolean {
    return this.hasScripts && this.#scripts === this.#ranScripts;
  }

  open(found: Scene): void {
    for (const topic of ['problem', 'warning', UNSAVED, 'hosts', 'script', 'done', 'draft', 'video']) dismiss(topic);
    if (this.scene.isUnsaved) this.#offerReturn(this.scene);
    const scene = (this.scene = new OpenScene(found, this.#listener.changed));
    this.files = new SceneFiles(scene);
    this.#problems = [];
    this.editor.open(scene.markup);
    this.restart(!!found.isOurs);
    this.#listener.changed();
    if (!found.unreadable?.length) return;
    notify('problem', `This draft pointed to ${listOf(found.unreadable)} on the disk. Open what has moved again.`);
  }

  /** As a new entry of the browser's history, so that Back returns to what was open. */
  async startDraft(title: string, markup: string, files: File[]): Promise<void> {
    history.pushState(null, '', location.pathname);
    this.open({ title, markup, files, address: '' });
    await this.scene.save();
  }

  restart(runScripts: boolean): void {
    this.preview.restart();
    this.requests = new Map();
    this.#isEditedSinceRestart = false;
    this.#scripts = '';
    this.#ranScripts = runScripts ? this.#scriptsInText() : '';
    this.#show();
    if (this.scriptsHaveRun) this.preview.runScripts();
  }

  /** Shows what has been typed without waiting for a pause. */
  flush(): void {
    if (this.#typingTimer) this.#show();
  }

  /** What the present text asks for, once the result has every file that it is going to get. */
  async presentRequests(): Promise<Requests> {
    this.flush();
    if (!this.#isDrawn) {
      this.files.hosts.askForConsent();
      await new Promise<void>((resolve) => this.#awaitingDraw.push(resolve));
    }
    // A script may ask for a file at any time, so what it has asked for cannot be found again.
    if (!this.#isEditedSinceRestart || !this.requests.size || this.scriptsHaveRun) return this.requests;
    return requestsOf(this.editor.text, this.files);
  }

  /** Text that could not be stored is nowhere else. */
  #offerReturn({ title, markup, files }: OpenScene): void {
    const topic = `problem left-${++this.#scenesLeft}`;
    const goBack = (): void => {
      dismiss(topic);
      this.startDraft(title, markup, files).catch(complain);
    };
    notify(topic, `Your changes to “${title}” are not stored.`, button('Return to them', goBack));
  }

  #followOtherTabs(): void {
    const before = this.scene.markup;
    this.scene.follow();
    if (this.scene.markup !== before) this.editor.replaceText(this.scene.markup, 'other tab');
  }

  async #followFiles(): Promise<void> {
    const { scene } = this;
    await scene.followFiles();
    if (scene === this.scene) this.restart(this.scriptsHaveRun);
  }

  #textChanged(origin: Origin, before: string): void {
    // A link or a copy that it speaks of is now out of date.
    dismiss('done');
    this.#isEditedSinceRestart = true;
    this.files.hosts.markupChanged(before, this.editor.text);
    if (origin === 'result') return;
    this.preview.outdate();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => {
      // Half a tag can swallow the viewer, and the reader's camera with it.
      const isHalfTyped = sourceTags(this.editor.view.state).some(({ unfinished }) => unfinished);
      if (isHalfTyped) this.editor.showProblems(this.#problems);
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
    this.preview.show(this.editor.numbers.numberedMarkup(this.editor.view.state));
    this.preview.select(this.editor.selected);
    // The result may wait long for a file, and what the text alone shows need not.
    this.editor.showProblems(this.#problems);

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

/** Draws markup once, unseen, in a frame that has loaded nothing else. */
async function requestsOf(markup: string, files: SceneFiles): Promise<Requests> {
  const requests: Requests = new Map();
  await new Promise<void>((resolve) => {
    const preview = new Preview(document.querySelector('#backstage')!, {
      findFile: (url) => files.find(url, requests),
      drawn() {
        preview.dispose();
        resolve();
      },
    });
    preview.restart();
    preview.show(markup);
  });
  return requests;
}
