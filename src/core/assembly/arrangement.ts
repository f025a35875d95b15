import type { Part } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import type { SurfaceSettings } from '../scene/drawables.js';
import { movesOf, type Link, type Move } from './linkage.js';
import type { PartTree } from './part-tree.js';

/** Whether and how a surface shows. */
export interface Finish {
  hidden?: boolean;
  look?: Partial<SurfaceSettings>;
}

/** What is said of some parts. What is left out stays as earlier rules have it. */
export interface Rule extends Link, Finish {
  /** The finish is only for the materials of these names. */
  materials?: string[];
}

/** What all the rules say of a node. Nodes that the same rules reach share one. It is `hidden` if all of it is. */
export interface Style extends Finish {
  move?: Move;
  /** By the name of the material, where they differ. */
  finishes?: Map<string, Finish>;
}

const PLAIN: Style = {};
/** The key of the finish for materials that no rule names. */
const OTHERS = '';

const finishNamed = (style: Style, name = OTHERS): Finish =>
  style.finishes?.get(name) ?? style.finishes?.get(OTHERS) ?? style;

export const finishOf = (style: Style, { material }: Part): Finish => finishNamed(style, material.name);

function styleAfter(old: Style, { hidden, look, materials }: Rule): Style {
  const after = (finish: Finish): Finish => ({ hidden: hidden ?? finish.hidden, look: { ...finish.look, ...look } });
  if (!materials) {
    const finishes = old.finishes && new Map([...old.finishes].map(([name, finish]) => [name, after(finish)]));
    return { ...after(old), finishes };
  }
  const finishes = new Map<string, Finish>(old.finishes ?? [[OTHERS, old]]);
  for (const name of materials) finishes.set(name, after(finishNamed(old, name)));
  return { ...old, finishes };
}

/** The style of each node of a model. */
export class Arrangement {
  readonly styles: Style[];
  readonly isPlain: boolean;
  readonly moves: boolean;
  #shown?: boolean[];

  constructor(
    readonly tree: PartTree,
    readonly rules: Rule[],
  ) {
    const styles = (this.styles = tree.model.nodes.map(() => PLAIN));
    for (const rule of rules) {
      const next = oncePer((old: Style) => styleAfter(old, rule));
      for (const root of rule.nodes) for (const node of tree.familyOf(root)) styles[node] = next(styles[node]);
    }
    const toggled = oncePer((style: Style): Style => ({ ...style, hidden: !style.hidden }));
    styles.forEach((style, node) => {
      if (!style.finishes || !tree.boxes[node]) return;
      const isHidden = tree.materialsOf(node).every((name) => finishNamed(style, name).hidden);
      if (isHidden !== !!style.hidden) styles[node] = toggled(style);
    });
    const moved = oncePer((style: Style) => oncePer((move: Move): Style => ({ ...style, move })));
    movesOf(tree, rules).forEach((move, node) => move && (styles[node] = moved(styles[node])(move)));
    this.isPlain = !rules.some(({ nodes }) => nodes.length);
    this.moves = rules.some(({ position, rotation }) => position ?? rotation);
  }

  /** Whether the model looks just as its file has it, although rules may name its parts. */
  get changesNothing(): boolean {
    const isIdle = ({ nodes, hidden, look = {}, position, rotation }: Rule): boolean =>
      !nodes.length || !(hidden || Object.keys(look).length || [position, rotation].flat().some(Boolean));
    return this.rules.every(isIdle);
  }

  /** Whether each node, or something below it, shows. */
  get shownNodes(): boolean[] {
    if (this.#shown) return this.#shown;
    const { boxes, model } = this.tree;
    const shown = this.styles.map(({ hidden }, node) => !!boxes[node] && !hidden);
    for (let node = shown.length; node--;) {
      const { parent } = model.nodes[node];
      if (shown[node] && parent !== undefined) shown[parent] = true;
    }
    return (this.#shown = shown);
  }
}
