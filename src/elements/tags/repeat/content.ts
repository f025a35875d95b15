import { Cell } from '../../../core/formula/cells.js';
import type { Binding } from '../../../core/formula/scope.js';
import { FormulaError, type Value } from '../../../core/formula/tree.js';
import { metered, spend } from '../../../core/formula/work.js';
import { idOf } from '../../../core/identity.js';
import type { Values } from '../../../core/params/param.js';
import { readRange, type RangeEntry } from '../../../core/plot/lattice.js';
import { SceneNode } from '../../../core/scene/node.js';
import { Content, type ContentHost, type ContentStage } from '../../content/content.js';
import { hasTable } from '../../content/table-script.js';
import { flush } from '../../formulas/engine.js';
import type { Declaration, FormulaHost } from '../../formulas/host.js';
import { importFormulas } from '../../formulas/link.js';
import { setOpenFormulas } from '../../formulas/open-formula.js';
import { cells } from '../../formulas/page.js';
import { tableSlot } from '../plots/table-slot.js';
import { warn } from '../plots/warn.js';
import { copierOf, type Copier } from './copiers.js';
import type { CopySource } from './copy-host.js';
import type { repeatParams } from './params.js';
import { Plan } from './plan.js';
import { Rows, type NamedColumns } from './rows.js';

/** Each label is an element that the page must lay out. */
const MAX_LABELS = 1000;

/** Only the outermost of nested repeats is part of the page's layout. */
function outermost(repeat: Element): Element {
  const outer = repeat.parentElement?.closest('scene-repeat');
  return outer ? outermost(outer) : repeat;
}

class RepeatContent extends Content<SceneNode, Values<typeof repeatParams>> implements CopySource {
  count = 0;
  readonly #source = tableSlot(this, async () => (await import('./table.js')).RepeatTable);
  readonly #markup = new MutationObserver((records) => {
    if (records.some(({ type, target }) => type !== 'attributes' || target !== this.tag)) this.markupChanged();
  });
  /** Stands for what the plan was made from. */
  #key?: string;
  #plan?: Plan;
  #range: RangeEntry[] = [];
  #copiers: Copier[] = [];
  #rows?: Rows;
  #rowsKey?: string;
  /** The names of each copy as cells, for the copies that have formulas of their own. */
  readonly #scopes = new Map<number, Map<string, Declaration>>();
  #isPassing = false;
  /** The limit that the last pass went beyond. */
  #fault?: string;

  constructor(host: ContentHost) {
    super(host, new SceneNode());
  }

  get copies(): number {
    return Math.max(this.count, 1) * this.#outerCopies;
  }

  get #host(): FormulaHost {
    return this.host as FormulaHost;
  }

  get #outerCopies(): number {
    return this.#host.copies ?? 1;
  }

  override attach(stage: ContentStage): void {
    super.attach(stage);
    // A repeat within another is made anew whenever the outer one's markup changes.
    if (this.host === this.tag)
      this.#markup.observe(this.tag, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  override detach(): void {
    super.detach();
    this.#markup.disconnect();
    this.#dropPlan();
    this.count = 0;
  }

  override plantCopies(found: Set<Content>): void {
    for (const copier of this.#copiers) copier.plant(() => this.node, found);
  }

  namesOf(index: number): Record<string, Value> {
    const [plan, outer] = [this.#plan!, this.host.namesOf?.()];
    this.#rows!.goTo(index);
    const own = [...plan.names.values()]
      .filter(({ isFunction }) => !isFunction)
      .map(({ name, cell }): [string, Value] => [name, cell.value!]);
    plan.rest();
    return { ...outer, ...structuredClone(Object.fromEntries(own)) };
  }

  scopeOf(index: number): Map<string, Declaration> {
    const known = this.#scopes.get(index);
    if (known || !this.#plan || index >= this.count) return known ?? new Map<string, Declaration>();
    const scope = new Map(this.#host.scope);
    for (const [name, shared] of this.#plan.names)
      scope.set(name, { ...shared, cell: Object.assign(new Cell(), { name }) });
    this.#scopes.set(index, scope);
    this.#rows!.goTo(index);
    this.#fill(scope);
    this.#plan.rest();
    return scope;
  }

  protected override update(): void {
    super.update();
    const { range, where } = this.values;
    const table = this.#source()?.named(this.url('src'));
    const columns: NamedColumns = table?.named ?? new Map<never, never>();
    const key = JSON.stringify([range, where, idOf(table), hasTable(this.tag)]);
    const hadCopies = this.count > 0;
    this.#isPassing = true;
    if (key !== this.#key) this.#makePlan(columns);
    this.#key = key;
    const attribute = range?.trim() ? 'range' : 'src';
    let fault: string | undefined;
    try {
      metered(() => this.#pass(columns, table?.rowCount ?? +!hasTable(this.tag)), this.#outerCopies);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      fault = error.message;
      this.#resize(0);
      for (const copier of this.#copiers) copier.finish();
    }
    this.#plan?.rest();
    this.#isPassing = false;
    if (fault ?? this.#fault) warn(this, attribute, this.values[attribute] ?? '', (this.#fault = fault), 'limit');
    flush();
    // A declaration or a table came late.
    if (this.count && !hadCopies && !this.stage!.framing.isPinned) this.stage!.reframe();
  }

  override markupChanged(): void {
    this.#key = undefined;
    this.changed();
  }

  readonly #variableChanged = (): void => {
    if (this.#isPassing) return;
    if (this.count) this.stage?.framing.changed('variable');
    this.changed();
  };

  #dropPlan(): void {
    this.#resize(0);
    this.#copiers = [];
    this.#key = this.#plan = this.#rows = undefined;
    setOpenFormulas(this.#host, []);
  }

  #makePlan(columns: NamedColumns): void {
    const { tag } = this;
    const range = this.values.range ?? '';
    this.#dropPlan();
    this.stage!.restructure();
    try {
      this.#range = readRange(range);
    } catch (error) {
      return warn(this, 'range', range, (error as FormulaError).message);
    }
    const isReady = hasTable(this.tag) ? columns.size > 0 : this.#range.length > 0;
    warn(
      this,
      'range',
      range,
      !isReady && !hasTable(this.tag) && 'give a range such as "i: 1..10", or a table as src.',
    );
    if (!isReady) return;
    const plan = (this.#plan = new Plan(this.#host, [...columns.keys()], this.#range, this.#variableChanged));
    const labels = outermost(tag).shadowRoot!;
    this.#copiers = plan.templates.map((template) => copierOf(template, { plan, source: this, labels }, true));
    setOpenFormulas(this.#host, plan.formulas);
    const leftOut = plan.leftOut.map((each) => ({
      tag: each,
      message: `<${each.localName}> cannot be repeated, and is left out.`,
    }));
    this.stage!.loads.setWarnings(tag, 'left out', leftOut);
    for (const { localName } of tag.querySelectorAll(':not(:defined)'))
      if (localName.startsWith('scene-')) void customElements.whenDefined(localName).then(() => this.markupChanged());
  }

  #pass(columns: NamedColumns, rowCount: number): void {
    const [plan, copiers] = [this.#plan, this.#copiers];
    if (!plan) return;
    // Most sliders change the copies, and not which copies there are.
    const key = plan.where
      ? undefined
      : JSON.stringify([this.#outerCopies, plan.ends.flat().map(({ cell }) => cell.value)]);
    if (!key || key !== this.#rowsKey) this.#rows = undefined;
    const names = this.#range.map(({ name }) => name);
    const rows = (this.#rows ??= new Rows(plan, names, columns, rowCount, this.#outerCopies));
    this.#rowsKey = key;
    const total = (name: 'work' | 'labels'): number =>
      copiers.reduce((sum, copier) => sum + copier[name] * rows.count, 0);
    if (total('labels') * this.#outerCopies > MAX_LABELS)
      throw new FormulaError(`it makes more than the limit of ${MAX_LABELS.toLocaleString('en')} labels.`);
    spend(total('work'));
    this.#resize(rows.count);
    for (let index = 0; index < rows.count; index++) {
      rows.goTo(index);
      if (this.#scopes.size && this.#scopes.has(index)) this.#fill(this.#scopes.get(index)!);
      for (const copier of copiers) copier.take(index);
    }
    for (const copier of copiers) copier.finish();
  }

  #resize(count: number): void {
    this.count = count;
    for (const copier of this.#copiers) if (copier.resize(count)) this.stage?.restructure();
    for (const index of this.#scopes.keys()) if (index >= count) this.#scopes.delete(index);
  }

  /** Gives a copy's own cells the values that the plan's cells have now. */
  #fill(scope: Map<string, Declaration>): void {
    const { names } = this.#plan!;
    const ownOf = ([name, binding]: [string, Binding]): [string, Binding] => [
      name,
      binding === names.get(name)?.cell ? scope.get(name)!.cell : binding,
    ];
    for (const { name, cell: shared, isFunction } of names.values()) {
      const { cell } = scope.get(name)!;
      const { definition, value } = shared;
      cell.definition = definition && { ...definition, known: new Map([...definition.known].map(ownOf)) };
      // A function may read any name, so it counts as new in each pass.
      if (value !== undefined) cells.set(cell, isFunction ? idOf(cell.definition) : value);
    }
  }
}

/** Until the engine has started, it knows none of the page's variables. */
export const loadRepeat = (): Promise<typeof RepeatContent> => importFormulas().then(() => RepeatContent);
