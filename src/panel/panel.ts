import type { FolderApi } from 'tweakpane';
import type { Control } from '../core/params/control.js';
import { actionRows } from './actions.js';
import { button, buttonRow, describeStats, measurementList, setText, statsLine } from './extras.js';
import { histogramChart } from './histogram.js';
import type { PanelModel, Section } from './model.js';
import { addRow } from './rows.js';
import { ShadowPane } from './shadow-pane.js';
import { letFingersScroll } from './touch.js';
import { panelCss } from './styles.js';

/** Folders in order; those that start open are marked. */
const FOLDERS: Record<string, boolean> = {
  Shader: true,
  Model: true,
  Assembly: true,
  Section: true,
  Shape: true,
  Emitter: true,
  Motion: true,
  Appearance: true,
  Physics: true,
  Light: true,
  Surface: true,
  Colour: true,
  Material: false,
  Lines: false,
  'Light source': false,
  Environment: false,
  Transform: false,
  Camera: false,
};
/** With more tags than this, a tag's rows are made when its folder is first opened. */
const MAX_EAGER = 8;

/** The Tweakpane panel of one viewer. */
export class Panel {
  readonly #model: PanelModel;
  readonly #pane: ShadowPane;
  readonly #removeStyles: () => void;
  /** Which folders a person has opened or closed, kept across a rebuild. */
  readonly #folded = new Map<string, boolean>();
  #refreshers: (() => void)[] = [];
  readonly #stats = statsLine();
  readonly #life = new AbortController();
  #personChose = false;

  constructor(
    readonly element: HTMLElement,
    model: PanelModel,
    addStyles: (css: string) => () => void,
  ) {
    this.#model = model;
    Object.assign(element, { id: 'panel', role: 'group', ariaLabel: 'Controls' });
    element.setAttribute('part', 'panel');
    this.#pane = new ShadowPane({
      container: element,
      title: 'Controls',
      expanded: false,
      document: element.ownerDocument,
    });
    this.#removeStyles = addStyles(ShadowPane.css + panelCss);
    // Tweakpane places its rows by counting children, so ours stand before its container, not in it.
    this.#pane.element.lastElementChild!.before(actionRows(model, this.#life.signal), this.#stats);
    this.#announceFolding(this.#pane);
    this.#pane.element.firstElementChild!.addEventListener('click', () => (this.#personChose = true));
    // The edited element sends `input` and `change` of its own.
    element.addEventListener('input', (event) => event.stopPropagation());
    letFingersScroll(element);
  }

  get open(): boolean {
    return this.#pane.expanded;
  }

  /** Opens or closes the panel, until a person has done so. */
  suggestOpen(open: boolean): void {
    if (!this.#personChose) this.#pane.expanded = open;
  }

  build(sections: Section[]): void {
    const pane = this.#pane;
    for (const blade of [...pane.children]) blade.dispose();
    this.#refreshers = [];
    for (const { id, title, controls } of sections.filter(({ first }) => first)) {
      this.#addRows(this.#addFolder(pane, title!, `${id}`, true), controls);
    }
    this.#addClock();
    const own = sections.find((section) => !section.title);
    const children = sections.filter((section) => section !== own && !section.first);
    // In a composed scene its tags are what matters; in a preset, the viewer's own object is.
    const ownFirst = !own?.grouped || own.controls.some(({ name }) => name === 'position');
    if (own && ownFirst) this.#addSection(pane, own);
    for (const section of children) this.#addChild(section, children.length);
    if (own && !ownFirst) this.#addSection(pane, own);
    if (this.#model.measures) this.#addMeasurements();

    this.refresh();
  }

  refresh(): void {
    setText(this.#stats, describeStats(this.#model.stats));
    for (const refresh of this.#refreshers) refresh();
  }

  dispose(): void {
    this.#life.abort();
    this.#pane.dispose();
    this.#removeStyles();
  }

  #addChild(section: Section, siblings: number): void {
    const folder = this.#addFolder(
      this.#pane,
      section.title!,
      `${section.id}`,
      siblings === 1 || (!section.grouped && siblings <= MAX_EAGER),
    );
    const fill = (): void => void (folder.children.length || this.#addSection(folder, section));
    if (folder.expanded || siblings <= MAX_EAGER) fill();
    // Before Tweakpane's own handler, which measures the folder as it opens.
    else folder.element.addEventListener('click', fill, { capture: true, once: true });
  }

  #addSection(parent: FolderApi, { id, controls, grouped, parts, histogram }: Section): void {
    if (parts) {
      this.#addFolder(parent, 'Parts', `${id} parts`, true).element.lastElementChild!.append(parts.element);
      this.#refreshers.push(() => parts.refresh());
    }
    if (!grouped) return this.#addRows(parent, controls, histogram);
    const titles = Object.keys(FOLDERS).filter((title) => controls.some(({ param }) => param.folder === title));
    for (const title of titles) {
      const rows = controls.filter(({ param }) => param.folder === title);
      const open = titles.length === 1 || (FOLDERS[title] && !(title === 'Light' && titles.includes('Emitter')));
      this.#addRows(this.#addFolder(parent, title, `${id} ${title}`, open), rows, histogram);
    }
  }

  #addRows(folder: FolderApi, controls: Control[], histogram?: Section['histogram']): void {
    for (const control of controls) this.#refreshers.push(addRow(folder, control));
    if (histogram && controls.some(({ name }) => name === 'color-range')) {
      const [chart, fill] = histogramChart();
      folder.element.lastElementChild!.append(chart);
      this.#refreshers.push(() => fill(histogram()));
    }
    if (folder !== this.#pane)
      this.#refreshers.push(() => (folder.hidden = folder.children.every((row) => row.hidden)));
  }

  #addClock(): void {
    const { playback, timeControl } = this.#model;
    const folder = this.#addFolder(this.#pane, 'Clock', 'clock', true);
    const refreshTime = addRow(folder, timeControl);
    const toggle = button('Pause', () => playback.toggle());
    folder.element.lastElementChild!.append(
      buttonRow(
        toggle,
        button('Restart', () => this.#model.restart()),
      ),
    );
    this.#refreshers.push(() => {
      folder.hidden = !playback.moves();
      if (folder.hidden) return;
      setText(toggle, playback.playing ? 'Pause' : 'Play');
      refreshTime();
    });
  }

  #addMeasurements(): void {
    const [list, fill] = measurementList();
    this.#addFolder(this.#pane, 'Measurements', 'measurements', true, 1).element.lastElementChild!.append(list);
    this.#refreshers.push(() => fill(this.#model.measurements));
  }

  #addFolder(parent: FolderApi, title: string, key: string, open: boolean, index?: number): FolderApi {
    const folder = parent.addFolder({ title, expanded: this.#folded.get(key) ?? open, index });
    folder.on('fold', ({ expanded }) => this.#folded.set(key, expanded));
    this.#announceFolding(folder);
    return folder;
  }

  #announceFolding(folder: FolderApi): void {
    const announce = (): void => void (folder.element.firstElementChild!.ariaExpanded = String(folder.expanded));
    folder.on('fold', announce);
    announce();
  }
}
