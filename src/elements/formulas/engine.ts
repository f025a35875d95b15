import type { Cell } from '../../core/formula/cells.js';
import type { Definition } from '../../core/formula/scope.js';
import { attributeName, printParam } from '../../core/params/param.js';
import { stageOf } from '../viewer/tree.js';
import { ancestry, precedes } from './declarations.js';
import type { Formula } from './formula.js';
import type { Declaration, FormulaHost } from './host.js';
import { contentFunctions, Member, signatureOf } from './member.js';
import { declarations, findDeclaration, cells, unresolved, usersOfName } from './page.js';

export { formatValue } from '../../core/formula/values.js';

/** A viewer, whose clock is the variable `time`. */
export interface ClockHost extends FormulaHost {
  readonly playback: { readonly duration?: number };
  readonly stage: {
    readonly framing: { readonly swept?: object };
    sweep(times: number[], pose: (time: number) => void): void;
  };
  redraw(): void;
}

/** Time for the rest of the page, or a framework's next render, to bring a declaration. */
const PATIENCE_MS = 300;
/** A result may seek a clock, which other formulas read. More rounds than this would be a cycle. */
const MAX_ROUNDS = 4;
/** The camera takes in this many moments of the duration, or else of the first seconds. */
const [SWEEP_STEPS, SWEEP_SECONDS] = [16, 10];
const SWEEP_CELLS = 400;

/** A hint compares a name with every variable, so only this many unknown names at a time get one. */
const MAX_HINTS = 50;

const members = new WeakMap<object, Member>();
/** Each with whether it has come or gone. */
const touched = new Map<FormulaHost, boolean>();
let flushing = false;
let patience: ReturnType<typeof setTimeout> | undefined;

/** Called when formulas or declarations have come or gone. */
export const watchers = new Set<() => void>();
/** Rises at those times. */
export let revision = 0;

/** Set while the clock is swept to frame a scene, and a new object for each sweep. */
export let sweep: object | undefined;
/** Set while a scene goes through many states to be framed. What is costly may be done roughly then, and again `afterwards`. */
export let rough: { cells: number; isForAll: boolean; afterwards: Set<{ changed(): void }> } | undefined;

/** Meanwhile, a plot that changes has at most about that many cells. With `isForAll`, so has one that is merely updated. */
export function roughly<Result>(cells: number, isForAll: boolean, work: () => Result): Result {
  const outer = rough;
  const { afterwards } = (rough = { cells, isForAll, afterwards: outer?.afterwards ?? new Set() });
  try {
    return work();
  } finally {
    rough = outer;
    if (!outer) for (const content of afterwards) content.changed();
  }
}

export function touch(host: FormulaHost, moved: boolean): void {
  if (!touched.size && !flushing) queueMicrotask(flush);
  touched.set(host, moved || !!touched.get(host));
}

/** Brings every result up to date. */
export function flush(): void {
  if (flushing || (!touched.size && cells.isSettled)) return;
  flushing = true;
  try {
    for (let round = 0; round < MAX_ROUNDS && (touched.size || !cells.isSettled); round++) takeChanges();
  } finally {
    touched.clear();
    flushing = false;
  }
}

function takeChanges(): void {
  const changes = [...touched].map(([host, moved]) => {
    if (!members.has(host)) members.set(host, new Member(host));
    return [members.get(host)!, moved] as const;
  });
  touched.clear();
  const names = new Set(changes.flatMap(([member, moved]) => member.updateDeclaration(moved)));
  for (const name of names) for (const user of [...(usersOfName.get(name) ?? [])]) user.resolve();
  const rewired = changes.filter(([member, moved]) => member.updateFormulas(moved) || moved);
  cells.settle();
  if (!names.size && !rewired.length) return;

  for (const [member] of rewired) for (const attribute of member.attributes.values()) attribute.settled = true;
  revision++;
  // A viewer whose clock is now read must start to draw, although nothing in its picture may change.
  for (const { host, cell } of declarations.named('time')) if (cell.users.size) (host as Partial<ClockHost>).redraw?.();
  for (const watcher of watchers) watcher();
  if (unresolved.size) patience ??= setTimeout(reportUnknown, PATIENCE_MS);
}

/** Says which names have no declaration, unless the page is still being read. */
export function reportUnknown(): void {
  clearTimeout(patience);
  patience = undefined;
  flush();
  let hints = MAX_HINTS;
  for (const user of unresolved) {
    if (user.host.tag.ownerDocument.readyState === 'loading') patience ??= setTimeout(reportUnknown, PATIENCE_MS);
    else if (unresolved.delete(user)) user.reportUnknown(hints-- > 0 ? declarations.names : []);
  }
}

/** Has the name that a content's tag declares mean a function. `formulas` are those that the function rests on. */
export function declareFunction(host: FormulaHost, definition: Definition, formulas: Formula[]): void {
  if (contentFunctions.get(host)?.definition === definition) return;
  contentFunctions.set(host, { definition, formulas });
  touch(host, false);
  flush();
}

export function find(name: string, user: Element): Declaration | undefined {
  flush();
  return findDeclaration(name, user);
}

export const declaredNames = (): string[] => declarations.names;

/** The variable that a tag declares. A viewer's is its clock. */
export const cellOf = (host: object): Cell | undefined => members.get(host)?.declaration?.cell;

export const readsClock = (viewer: object): boolean => !!cellOf(viewer)?.users.size;

/** Gives the formulas the time of the picture that is about to be drawn. */
export function tick(viewer: ClockHost, time: number): void {
  flush();
  if (!readsClock(viewer)) return;
  const clock = cellOf(viewer)!;
  const pose = (moment: number): void => {
    cells.define(clock, clock.sources, () => moment);
    flush();
  };
  if (!viewer.stage.framing.swept) {
    const step = (viewer.playback.duration ?? SWEEP_SECONDS) / SWEEP_STEPS;
    const times = Array.from({ length: SWEEP_STEPS + 1 }, (_, index) => index * step);
    sweep = {};
    roughly(SWEEP_CELLS, false, () => viewer.stage.sweep(times, pose));
    sweep = undefined;
  }
  if (time !== clock.value) pose(time);
}

const isInside = (node: Node, viewer: Element): boolean => ancestry(node).includes(viewer);

const usesOf = (host: object): Declaration[] =>
  members.get(host)?.formulas.flatMap(({ uses }) => [...uses.values()].filter(({ isLocal }) => !isLocal)) ?? [];

export const readsVariables = (host: Element, name: string): boolean =>
  !!members
    .get(host)
    ?.attributes.get(name)
    ?.formulas.some(({ uses }) => uses.size);

type StoryHost = Element & { readonly story?: { steps: object[]; declarers: object[] } };

/** The variables that a viewer and its tags read, and those that they are worked out from, in the order of the page. */
export function variablesOf(viewer: StoryHost, hosts: object[]): Declaration[] {
  flush();
  const inLabels = [...viewer.querySelectorAll('scene-value, scene-control')];
  const controlled = inLabels.flatMap((tag) => {
    const name = !tag.hasAttribute('for') && tag.getAttribute('name')?.split('.')[0];
    return (name && find(name, tag)) || [];
  });
  const { steps = [], declarers = [] } = viewer.story ?? {};
  const stepped = declarers.flatMap((host) => members.get(host)?.declaration ?? []);
  const used = new Set([...[viewer, ...hosts, ...inLabels, ...steps].flatMap(usesOf), ...controlled, ...stepped]);
  for (const { host } of used) if (!stageOf(host.tag)) for (const source of usesOf(host)) used.add(source);
  return [...used].filter(({ host }) => !stageOf(host.tag)).sort((a, b) => (precedes(a.host.tag, b.host.tag) ? -1 : 1));
}

/** What a curve needs in order to declare its function. */
const OF_CURVE = ['name', 'of', 'rate', 'from', 'range'];

type Markup = [tag: string, attributes: Record<string, string | null>];

/** Tags that stand for the variables and functions which a viewer takes from outside itself. */
export function carriedVariables(viewer: StoryHost, hosts: object[]): Markup[] {
  // Inside the viewer, a name must go on meaning what it means now.
  const meansTheSame = (used: Declaration): boolean => find(used.name, viewer) === used;
  const outside = variablesOf(viewer, hosts).filter((used) => !isInside(used.host.tag, viewer) && meansTheSame(used));
  return outside.map(({ host, name, cell, isFunction }): Markup => {
    if (host.declared === 'name') {
      const texts = OF_CURVE.map((key) => [key, host.tag.getAttribute(attributeName(key))]);
      return [host.tag.localName, { ...Object.fromEntries(texts), hidden: '' }];
    }
    if (isFunction) return ['scene-var', { name: signatureOf(host), value: host.tag.getAttribute('value') }];
    const isPlain = !host.values.on && usesOf(host).every(meansTheSame);
    const formula = isPlain ? host.formulas?.get(host.declared!) : undefined;
    const print = (key: string, value = host.values[key]): string | null =>
      typeof value === 'string' ? `"${value}"` : printParam({ kind: 'value', default: null, help: '' }, value);
    const value =
      formula ??
      print('value', host.layers?.isOverridden(host.declared!) ? host.layers.underlying(host.declared!) : cell.value);
    return ['scene-var', { name, value, min: print('min'), max: print('max'), step: print('step') }];
  });
}
