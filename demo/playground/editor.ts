import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type ChangeSpec } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Problem } from '../messages.js';
import { completeMarkup } from './completion.js';
import { diagnose } from './diagnostics.js';
import { markupLanguage } from './languages.js';
import { attributeChange, sourceTags } from './source-tags.js';

const FROM_PANEL = 'input.panel';
/** CodeMirror joins every change of this kind to the one before, so that a whole drag is undone at once. */
const CONTINUED = 'input.type.compose';

/** The markup's editor, with its list of problems. */
export class Editor {
  readonly view: EditorView;
  #dragged?: string;
  #isMirroring = false;

  /** `changed` is told whether the result already shows the change. */
  constructor(
    parent: Element,
    private readonly problemList: Element,
    private readonly changed: (isShown: boolean) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with no history. */
  open(doc: string): void {
    const onUpdate = ({ docChanged }: ViewUpdate): void => {
      if (!docChanged) return;
      if (!this.#isMirroring) this.#dragged = undefined;
      this.changed(this.#isMirroring);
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
      syntaxHighlighting(classHighlighter),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Markup' }),
      EditorView.updateListener.of(onUpdate),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.problemList.replaceChildren();
  }

  /** Sets attributes of tags, given by their numbers, as one step of the history. */
  setAttributes(edits: [source: number, name: string, text: string | null][]): void {
    const changes = edits.map((edit) => this.#change(...edit));
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  /** Writes down what a person has done in the result. */
  mirror(source: number, name: string, text: string | null, final: boolean): void {
    const changes = this.view.state.changes(this.#change(source, name, text));
    const key = `${source} ${name}`;
    if (!changes.empty) {
      let place = 0;
      changes.iterChangedRanges((_from, _to, from) => (place = from));
      this.#isMirroring = true;
      const userEvent = this.#dragged === key ? CONTINUED : FROM_PANEL;
      this.view.dispatch({ changes, userEvent, effects: EditorView.scrollIntoView(place) });
      this.#isMirroring = false;
      this.#dragged = key;
    }
    if (final) this.#dragged = undefined;
  }

  showProblems(problems: Problem[]): void {
    const { view } = this;
    const diagnostics = diagnose(view.state, problems);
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
    this.problemList.replaceChildren(...rows);
  }

  #change(source: number, name: string, text: string | null): ChangeSpec {
    const tag = sourceTags(this.view.state)[source];
    return tag ? attributeChange(this.view.state, tag, name, text) : [];
  }
}
