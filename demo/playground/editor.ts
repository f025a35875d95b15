import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, Transaction, type ChangeSpec } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Edit, PartsEdit, Problem } from '../messages.js';
import { closingTags } from './closing-tags.js';
import { completeMarkup } from './completion.js';
import { diagnose } from './diagnostics.js';
import { markupLanguage } from './languages.js';
import { partsChange } from './part-tags.js';
import { deselect, selectedTag } from './selected-tag.js';
import { SourceNumbers } from './source-numbers.js';
import { attributeChange, sourceTags } from './source-tags.js';

const FROM_PANEL = 'input.panel';
/** CodeMirror joins every change of this kind to the one before, so that a whole drag is undone at once. */
const CONTINUED = 'input.type.compose';

/** Who changed the text. The result already shows what comes from it, and another tab has stored what it sends. */
export type Origin = 'editor' | 'result' | 'other tab';
const origin = Annotation.define<Origin>();

export interface EditorListener {
  /** Hears of a change first, and whether or not anything that follows fails. */
  store(text: string, origin: Origin): void;
  changed(origin: Origin, textBefore: string): void;
  selected(): void;
}

const originOf = ({ transactions }: ViewUpdate): Origin => transactions[0].annotation(origin) ?? 'editor';

/** The markup's editor, with its list of problems. */
export class Editor {
  readonly view: EditorView;
  readonly numbers = new SourceNumbers();
  readonly #problemList: Element;
  readonly #listener: EditorListener;
  #dragged?: string;

  constructor(parent: Element, problemList: Element, listener: EditorListener) {
    this.view = new EditorView({ parent });
    this.#problemList = problemList;
    this.#listener = listener;
  }

  /** The number of the selected tag. */
  get selected(): number | undefined {
    return this.numbers.sourceAt(this.view.state.field(selectedTag, false)?.from);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with no history. */
  open(doc: string): void {
    this.numbers.forget();
    this.#dragged = undefined;
    const store = (update: ViewUpdate): void => {
      if (update.docChanged) this.#listener.store(update.state.doc.toString(), originOf(update));
    };
    const follow = (update: ViewUpdate): void => {
      const { docChanged, changes, state, startState } = update;
      if (docChanged) this.numbers.follow(changes);
      if (state.field(selectedTag) !== startState.field(selectedTag, false)) this.#listener.selected();
      if (!docChanged) return;
      if (originOf(update) !== 'result') this.#dragged = undefined;
      this.#listener.changed(originOf(update), startState.doc.toString());
    };
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completeMarkup], icons: false }),
      markupLanguage,
      closingTags,
      selectedTag,
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Markup' }),
      // CodeMirror catches each listener's errors apart.
      EditorView.updateListener.of(store),
      EditorView.updateListener.of(follow),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.#problemList.replaceChildren();
  }

  /** Changes only what differs, so that the cursor and the history keep their places. */
  replaceText(text: string, from: Origin): void {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === text[start]) start++;
    while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    this.view.dispatch({
      changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) },
      annotations: [origin.of(from), Transaction.addToHistory.of(from !== 'other tab')],
    });
  }

  /** Puts the cursor in a tag, but leaves the focus in the result: a phone would bring up its keyboard. */
  select(source?: number): void {
    const tag = source === undefined ? undefined : this.numbers.tagOf(this.view.state, source);
    this.view.dispatch(
      tag
        ? { selection: { anchor: tag.to }, effects: EditorView.scrollIntoView(tag.to, { yMargin: 48 }) }
        : { effects: deselect.of(null) },
    );
  }

  /** Sets attributes of tags, given by their numbers, as one step of the history. */
  setAttributes(edits: [source: number, name: string, text: string | null][]): void {
    const changes = edits.map((edit) => this.#change(...edit));
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  /** Writes down what a person has done in the result. */
  mirror({ source, name, text, final }: Edit): void {
    const changes = this.view.state.changes(this.#change(source, name, text));
    const key = `${source} ${name}`;
    if (!changes.empty) {
      let place = 0;
      changes.iterChangedRanges((_from, _to, from) => (place = from));
      const userEvent = this.#dragged === key ? CONTINUED : FROM_PANEL;
      this.view.dispatch({
        changes,
        userEvent,
        annotations: origin.of('result'),
        effects: EditorView.scrollIntoView(place),
      });
      this.#dragged = key;
    }
    if (final) this.#dragged = undefined;
  }

  /** Writes what the panel's list of parts has done. */
  mirrorParts({ source, parts }: PartsEdit): void {
    const { state } = this.view;
    const tags = sourceTags(state);
    const mesh = this.numbers.tagOf(state, source, tags);
    if (!mesh?.closed) return;
    const annotations = [origin.of('result'), isolateHistory.of('full')];
    this.view.dispatch({ changes: partsChange(state, tags, mesh, parts), userEvent: FROM_PANEL, annotations });
  }

  showProblems(problems: Problem[]): void {
    const { view } = this;
    const diagnostics = diagnose(view.state, this.numbers, problems);
    view.dispatch(setDiagnostics(view.state, diagnostics));
    const rows = diagnostics.map(({ from, severity, message }) => {
      const button = document.createElement('button');
      button.className = severity;
      button.textContent = `Line ${view.state.doc.lineAt(from).number}: ${message}`;
      button.onclick = () => {
        view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
        view.focus();
      };
      const row = document.createElement('li');
      row.append(button);
      return row;
    });
    this.#problemList.replaceChildren(...rows);
  }

  #change(source: number, name: string, text: string | null): ChangeSpec {
    const tag = this.numbers.tagOf(this.view.state, source);
    return tag && !tag.unfinished ? attributeChange(this.view.state, tag, name, text) : [];
  }
}
