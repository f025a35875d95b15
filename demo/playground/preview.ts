import type {
  Answers,
  Edit,
  FileReply,
  FromSandbox,
  ModelPoint,
  PartsEdit,
  Problem,
  ToSandbox,
  Watch,
} from '../messages.js';

export interface PreviewListener {
  findFile(url: string): Promise<FileReply>;
  drawn(problems: Problem[]): void;
  /** Of something that is no fault of the markup. */
  warned?(message: string): void;
  edited?(edit: Edit): void;
  partsEdited?(edit: PartsEdit): void;
  /** No number means a click on nothing. */
  picked?(source?: number, point?: ModelPoint): void;
  dropped?(files: File[]): void;
  stepped?(step: 'undo' | 'redo'): void;
}

/** The result: a frame with no origin, which is reached by messages alone. */
export class Preview {
  #frame?: HTMLIFrameElement;
  /** Held back until the frame is ready. */
  #queue?: ToSandbox[];
  #revision = 0;
  #lastQuestion = 0;
  readonly #questions = new Map<number, (answer: { value?: unknown; failure?: string }) => void>();
  readonly #watches = new Map<number, Watch | undefined>();
  readonly #holder: HTMLElement;
  readonly #listener: PreviewListener;
  readonly #life = new AbortController();

  constructor(holder: HTMLElement, listener: PreviewListener) {
    this.#holder = holder;
    this.#listener = listener;
    const receive = ({ source, data }: MessageEvent<FromSandbox>): void => {
      if (source && source === this.#frame?.contentWindow) void this.#receive(data);
    };
    addEventListener('message', receive, { signal: this.#life.signal });
  }

  dispose(): void {
    this.#life.abort();
    this.#frame?.remove();
  }

  /** A new frame: the only way to stop a script, or to have a file read again. */
  restart(): void {
    this.#frame?.remove();
    for (const answer of this.#questions.values()) answer({ failure: 'The scene changed meanwhile. Try again.' });
    this.#questions.clear();
    this.#queue = [];
    this.#frame = Object.assign(document.createElement('iframe'), { title: 'Result', allow: 'clipboard-write *' });
    // Downloads and the clipboard are for the panel's own buttons.
    this.#frame.sandbox.add('allow-scripts', 'allow-downloads');
    this.#frame.src = 'sandbox.html';
    this.#holder.prepend(this.#frame);
  }

  /** Says that the text has moved on, so that a report on the old text is of no use. */
  outdate(): void {
    this.#revision++;
    this.#holder.dataset.state = 'drawing';
  }

  show(markup: string): void {
    this.outdate();
    this.#send({ type: 'show', markup, revision: this.#revision });
  }

  runScripts(): void {
    this.#send({ type: 'run' });
  }

  select(source?: number): void {
    this.#send({ type: 'select', source });
  }

  ask<Question extends keyof Answers>(question: Question, watch?: Watch): Promise<Answers[Question]> {
    const id = ++this.#lastQuestion;
    this.#watches.set(id, watch);
    watch?.signal.addEventListener('abort', () => this.#send({ type: 'cancel', id }));
    return new Promise<Answers[Question]>((resolve, reject) => {
      this.#questions.set(id, ({ value, failure }) =>
        value ? resolve(value as Answers[Question]) : reject(new Error(failure)),
      );
      this.#send({ type: 'ask', question, id });
    }).finally(() => this.#watches.delete(id));
  }

  #send(message: ToSandbox): void {
    if (this.#queue) this.#queue.push(message);
    else this.#frame?.contentWindow?.postMessage(message, '*');
  }

  async #receive(message: FromSandbox): Promise<void> {
    if (message.type === 'ready') {
      const queued = this.#queue ?? [];
      this.#queue = undefined;
      for (const each of queued) this.#send(each);
    } else if (message.type === 'need') {
      const frame = this.#frame;
      const reply = await this.#listener.findFile(message.url);
      if (frame === this.#frame) this.#send({ type: 'file', id: message.id, reply });
    } else if (message.type === 'drawn' && message.revision === this.#revision) {
      this.#holder.dataset.state = message.problems.some(({ severity }) => severity === 'error') ? 'failed' : 'drawn';
      this.#listener.drawn(message.problems);
    } else if (message.type === 'answer') {
      this.#questions.get(message.id)?.(message);
      this.#questions.delete(message.id);
    } else if (message.type === 'edit') this.#listener.edited?.(message);
    else if (message.type === 'warning') this.#listener.warned?.(String(message.message));
    else if (message.type === 'parts') this.#listener.partsEdited?.(message);
    else if (message.type === 'picked') this.#listener.picked?.(message.source, message.point);
    else if (message.type === 'progress') this.#watches.get(message.id)?.onProgress(Number(message.share) || 0);
    else if (message.type === 'history') this.#listener.stepped?.(message.step);
    else if (message.type === 'drop') this.#listener.dropped?.(message.files);
  }
}
