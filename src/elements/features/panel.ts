import type { Measurements } from '../../core/geometry/measure.js';
import { modelOf } from '../../core/geometry/model.js';
import { idOf } from '../../core/identity.js';
import type { Control } from '../../core/params/control.js';
import { attributeName } from '../../core/params/param.js';
import { cancelFrame, requestFrame } from '../../gl/frame-loop.js';
import type { FileFormat, PanelModel, Recording, Section } from '../../panel/model.js';
import { Panel } from '../../panel/panel.js';
import { placePanel } from '../../panel/placement.js';
import { controlsOf, paramControl, shapeOf, variableControl } from '../controls.js';
import { markupOf } from '../content/table-script.js';
import { adoptStyles, windowOf } from '../dom.js';
import { formulas, formulasLoading } from '../formulas/link.js';
import type { ParamElement } from '../param-element.js';
import { about, complainOf } from '../problems.js';
import { MeshContent } from '../tags/mesh/content.js';
import type { Painter } from '../viewer/painter.js';
import type { Playback } from '../viewer/playback.js';
import type { Stage } from '../viewer/stage.js';
import type { Surroundings } from '../viewer/surroundings.js';
import { sectionControls } from '../tags/mesh/section-controls.js';
import { addedParts } from './parts/added-parts.js';
import type { PartsFolder, PartsHost } from './parts/parts-folder.js';
import { addOverlay, type Feature } from './feature.js';
import { saveFile, type Exporter } from './save-file.js';

export interface PanelHost extends ParamElement, Exporter, Pick<PartsHost, 'settings' | 'cameraController'> {
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly playback: Playback;
  readonly painter: Painter;
  readonly failure?: Error;
  resetFigure(): void;
  rewind(): void;
  toHTML(): string;
}

/** A scene may hold thousands of tags; a list that long helps nobody. */
const MAX_FOLDERS = 100;
/** A mesh that changes in every frame is measured only this often. */
const MEASURE_MS = 500;

function titleOf(element: ParamElement, index: number): string {
  return `${element.localName} ${element.id ? `#${element.id}` : index + 1}`;
}

/** The control, with a slider that spans the element's data. */
function fitted({ content }: ParamElement, control: Control): Control {
  const slider = content?.sliders?.()[control.name];
  return slider && slider[0] < slider[1] ? { ...control, param: { ...control.param, slider } } : control;
}

/** Describes a viewer to the panel, and keeps the two in step. */
class PanelFeature implements Feature, PanelModel {
  readonly #viewer: PanelHost;
  readonly #overlay;
  readonly #panel: Panel;
  readonly #resizes: ResizeObserver;
  #outline?: string;
  /** The names in the `panel` attribute that have no row. */
  #unknown: string[] = [];
  /** The tags that declare the variables which this viewer uses. */
  #variables: ParamElement[] = [];
  #formulasRevision?: number;
  #measured?: { data?: object; result?: Measurements };
  #measureTimer?: ReturnType<typeof setTimeout>;
  /** By the mesh tag. Null while its code is on the way. */
  readonly #partsFolders = new Map<ParamElement, PartsFolder | null>();
  #refreshIsDue = false;
  #disposed = false;

  constructor(viewer: PanelHost) {
    this.#viewer = viewer;
    this.#overlay = addOverlay(viewer, 'features');
    viewer.surroundings.measure();
    this.#panel = new Panel(this.#overlay.element, this, (css) => adoptStyles(viewer.shadowRoot!, css));
    this.#resizes = new (windowOf(viewer).ResizeObserver)(() => requestFrame(this.#layOutInFrame));
    this.#overlay.element.addEventListener('click', () => this.layOut());
    this.update();
    this.layOut();
    this.#resizes.observe(this.#overlay.element);
    this.#resizes.observe(viewer.shadowRoot!.getElementById('canvas')!);
    viewer.addEventListener('meshlight-problems', this.#refresh, true);
    viewer.watchers.add(this.#refresh);
    viewer.painter.watchers.add(this.#refresh);
  }

  dispose(): void {
    this.#disposed = true;
    complainOf(this.#viewer, 'panel', []);
    this.#watchVariables([]);
    this.#listPartsOf([]);
    formulas?.watchers.delete(this.#updateSoon);
    this.#viewer.removeEventListener('meshlight-problems', this.#refresh, true);
    this.#viewer.watchers.delete(this.#refresh);
    this.#viewer.painter.watchers.delete(this.#refresh);
    this.#viewer.painter.room = undefined;
    this.#frameStyle.removeProperty('--ml-free');
    clearTimeout(this.#measureTimer);
    cancelFrame(this.#layOutInFrame);
    this.#resizes.disconnect();
    this.#panel.dispose();
    this.#overlay.remove();
  }

  update(): void {
    const viewer = this.#viewer;
    const shaders = (element: ParamElement): number => idOf(element.content?.shaders?.declared[0]);
    formulas?.watchers.add(this.#updateSoon);
    if (formulas && formulas.revision !== this.#formulasRevision) {
      this.#formulasRevision = formulas.revision;
      const used = formulas.variablesOf(
        viewer,
        [...viewer.stage.contents].map(({ host }) => host),
      );
      // A named curve has no value to edit.
      this.#watchVariables(used.map(({ host }) => host as ParamElement).filter(({ declared }) => declared !== 'name'));
    }
    const elements = [viewer, ...this.#children.slice(0, MAX_FOLDERS)];
    const outline = [
      !formulasLoading,
      viewer.values.panel,
      this.#children.length,
      this.#listPartsOf(elements),
      viewer.table.view.offers!(viewer),
      this.#variables.slice(0, MAX_FOLDERS).map((tag) => [idOf(tag), shapeOf(variableControl(tag))]),
      elements.map((element) => [
        idOf(element),
        shaders(element),
        idOf((element.content as MeshContent)?.file),
        element.content?.valueNames?.(),
        JSON.stringify(element.content?.sliders?.()),
      ]),
    ].join();
    if (outline !== this.#outline) this.#panel.build(this.#sections());
    this.#outline = outline;
    this.#warnOfUnknown();
    this.#refresh();
  }

  layOut(): void {
    const { size } = this.#viewer.surroundings;
    if (!size.every(Boolean)) return;
    const { insets } = (this.#viewer.painter.room = placePanel(this.#panel, size));
    this.#frameStyle.setProperty('--ml-free', `${insets.join('px ')}px 0`);
  }

  get stats(): PanelModel['stats'] {
    return this.#viewer.painter.stats;
  }

  get playback(): PanelModel['playback'] {
    return this.#viewer.playback;
  }

  get timeControl(): Control {
    return paramControl(this.#viewer, 'time');
  }

  get measures(): boolean {
    return this.#viewer.content instanceof MeshContent && !this.#names.length;
  }

  get measurements(): Measurements | undefined {
    return this.#measured?.result;
  }

  reset(): void {
    for (const element of [this.#viewer, ...this.#children, ...this.#variables]) {
      element.undoEdits();
      element.content?.reset?.();
    }
    this.#viewer.resetFigure();
  }

  restart(): void {
    this.#viewer.rewind();
  }

  get htmlNotes(): string[] {
    return [...new Set([...this.#viewer.stage.contents].flatMap(({ tag }) => markupOf(tag)?.note ?? []))];
  }

  copyHtml(): Promise<void> {
    return windowOf(this.#viewer).navigator.clipboard.writeText(this.html());
  }

  html(): string {
    return this.#viewer.toHTML();
  }

  save(format: FileFormat, watch?: Recording): Promise<string | undefined> {
    return saveFile(this.#viewer, format, watch);
  }

  get #frameStyle(): CSSStyleDeclaration {
    return (this.#viewer.shadowRoot!.querySelector('.frame') as HTMLElement).style;
  }

  get #children(): ParamElement[] {
    // The copies within a repeat share one tag, which is what a person edits. Those of a label have tags of their own.
    const tags = [...this.#viewer.stage.contents].flatMap(({ host, tag }) => (host === tag && host.scope ? [] : tag));
    return [...new Set(tags as ParamElement[])].filter((tag) => tag !== this.#viewer && !addedParts.has(tag));
  }

  get #names(): string[] {
    return ((this.#viewer.values.panel as string | null) ?? '')
      .split(/[\s,]+/)
      .filter((name) => name && name !== 'true');
  }

  /** Keeps a list for each of these tags whose model has several parts, and says which lists there are. */
  #listPartsOf(elements: ParamElement[]): number[] {
    const folders = this.#partsFolders;
    const isListed = ({ content }: ParamElement): boolean =>
      content instanceof MeshContent && (content.file?.nodes.filter(({ mesh }) => mesh !== undefined).length ?? 0) > 1;
    const wanted = this.#names.length && !this.#names.includes('parts') ? [] : elements.filter(isListed);
    for (const [element, folder] of folders)
      if (!wanted.includes(element) && folders.delete(element)) folder?.dispose();
    for (const element of wanted.filter((each) => !folders.has(each))) {
      folders.set(element, null);
      void this.#viewer.stage.loads
        .loadCode(() => import('./parts/parts-folder.js'))
        .then(({ PartsFolder }) => {
          if (folders.get(element) === null)
            folders.set(element, new PartsFolder(this.#viewer, element.content as MeshContent));
          this.#updateSoon();
        });
    }
    return wanted.map((element) => idOf(folders.get(element) ?? undefined));
  }

  #watchVariables(tags: ParamElement[]): void {
    for (const tag of this.#variables) tag.watchers.delete(this.#updateSoon);
    for (const tag of (this.#variables = tags)) tag.watchers.add(this.#updateSoon);
  }

  readonly #updateSoon = (): void => this.#viewer.requestUpdate();

  #measure(): void {
    const { model, mesh } = (this.#viewer.content as MeshContent).node;
    const data = model?.model ?? mesh?.data;
    if (data === this.#measured?.data || this.#measureTimer) return;
    const measured = (this.#measured = { data, result: data && this.#measured?.result });
    this.#measureTimer = setTimeout(() => ((this.#measureTimer = undefined), this.#refresh()), MEASURE_MS);
    if (!data) return;
    void this.#viewer.stage.loads
      .loadCode(() => import('../../load/models.js'))
      .then(({ measureInWorker }) => measureInWorker('nodes' in data ? data : modelOf(data)))
      .catch(() => undefined)
      .then((result) => ((measured.result = result), this.#refresh()));
  }

  #sections(): Section[] {
    const viewer = this.#viewer;
    const names = this.#names;
    const matches = (name: string, control: Control): boolean =>
      [control.name, control.name.split('(')[0], control.entryOf].includes(name) ||
      control.name === attributeName(name);
    const variables = this.#variables.slice(0, MAX_FOLDERS).map(variableControl);
    const listed = (element: ParamElement): Control[] => {
      // A variable's row is the viewer's, wherever its tag stands.
      if (element.table.value) return [];
      const controls = [...(element === viewer && names.length ? variables : []), ...controlsOf(element)].flatMap(
        (control) =>
          control.name === 'section' && element.table.section
            ? sectionControls(element, control)
            : fitted(element, control),
      );
      if (!names.length) return controls.filter(({ param }) => param.folder);
      // Whatever moves has its clock in the panel anyway.
      const asked = names.filter((name) => name !== 'time' || !viewer.playback.moves());
      return [...new Set(asked.flatMap((name) => controls.filter((control) => matches(name, control))))];
    };
    const children = this.#children;
    const sections: Section[] = [viewer, ...children.slice(0, MAX_FOLDERS)]
      .map((element, index) => ({
        id: idOf(element),
        title: index ? titleOf(element, index - 1) : undefined,
        controls: listed(element),
        grouped: !names.length,
        parts: this.#partsFolders.get(element)?.list,
        histogram: element.content?.histogram?.bind(element.content),
      }))
      .filter(({ controls, parts }) => controls.length || parts);
    if (variables.length && !names.length)
      sections.push({ id: -1, title: 'Variables', controls: variables, grouped: false, first: true });
    if (children.length > MAX_FOLDERS && !names.length) {
      sections.push({ id: 0, title: `and ${children.length - MAX_FOLDERS} more tags`, controls: [], grouped: false });
    }
    this.#unknown = names.filter(
      (name) =>
        name !== 'time' &&
        name !== 'parts' &&
        !sections.some(({ controls }) => controls.some((control) => matches(name, control))),
    );
    return sections;
  }

  #warnOfUnknown(): void {
    const viewer = this.#viewer;
    const names = this.#unknown.join(', ');
    // A uniform's name is unknown until its shader has compiled.
    if (names && (viewer.stage.loads.pending.size || formulasLoading)) return;
    const message = !viewer.failure && names && `panel lists ${names}, which is no attribute or uniform here.`;
    complainOf(viewer, 'panel', about('panel', message));
  }

  // Laying out changes the panel's size, which an observer may not do while it is being told of one.
  readonly #layOutInFrame = (): boolean => {
    this.layOut();
    return false;
  };

  readonly #refresh = (): void => {
    if (this.#refreshIsDue) return;
    this.#refreshIsDue = true;
    queueMicrotask(() => {
      this.#refreshIsDue = false;
      if (this.#disposed) return;
      if (this.measures) this.#measure();
      this.#panel.refresh();
    });
  };
}

export const attach = (viewer: PanelHost): Feature => new PanelFeature(viewer);
