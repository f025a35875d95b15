import type { Cell } from '../../../core/formula/cells.js';
import { idOf } from '../../../core/identity.js';
import { isFormula, readParam } from '../../../core/params/param.js';
import { readEntries, unquoted, type Entry } from '../../../core/steps/entries.js';
import { formulas } from '../../formulas/link.js';
import type { ParamElement } from '../../param-element.js';
import type { Problem } from '../../problems.js';
import type { Step } from '../../tags/step/steps.js';
import type * as FormulaCode from './formula-code.js';
import { isFunctionBody, targetOf, type Target } from './targets.js';
import { Track, type Keyframe } from './track.js';

export const CAMERA = ['view', 'cameraPosition', 'cameraTarget'] as const;

interface Line {
  step: Step;
  number: number;
  entry: Entry;
  target: Target | string;
}

const holdsFormula = ({ entry, target }: Line): boolean =>
  typeof target !== 'string' && !isFunctionBody(target) && isFormula(target.element.table[target.name], entry.value);

/** What a viewer's steps say: a track for each parameter that they set. */
export class Script {
  tracks: Track[] = [];
  /** By step. */
  problems = new Map<Step, Problem[]>();
  /** Stands for all that they say but the places of the camera, which formulas may move in every frame. */
  sceneKey?: string;
  readonly #viewer: ParamElement;
  readonly #changed: () => void;
  #key?: string;
  #lines: Line[] = [];
  #followed: FormulaCode.FollowedEntry[] = [];

  /** `changed` is called when a keyframe or a reader gives a track a new value. */
  constructor(viewer: ParamElement, changed: () => void) {
    [this.#viewer, this.#changed] = [viewer, changed];
  }

  /** Whether some entry is a formula, or may name a variable. */
  get needsFormulas(): boolean {
    const hasVariables = (): boolean =>
      !!formulas || !!this.#viewer.ownerDocument.querySelector('scene-var, scene-point[name]');
    const mayBeVariable = ({ entry, target }: Line): boolean =>
      entry.id === undefined && (typeof target === 'string' || hasVariables());
    return this.#lines.some((line) => holdsFormula(line) || (!formulas && mayBeVariable(line)));
  }

  /** Reads the steps. True if they say anything else than before. */
  read(steps: Step[], code?: typeof FormulaCode): boolean {
    const viewer = this.#viewer;
    const lines = steps.flatMap((step, index) =>
      readEntries(step.values.set ?? '').map((entry) => ({
        step,
        number: index + 1,
        entry,
        target: targetOf(entry, viewer, step),
      })),
    );
    this.sceneKey = JSON.stringify([
      !code,
      steps.map((step) => [idOf(step), step.values.set, step.values.view]),
      lines.map(({ target }) => (typeof target === 'string' ? target : idOf(target.element))),
    ]);
    const key = this.sceneKey + JSON.stringify(steps.map(({ values }) => CAMERA.map((name) => values[name])));
    if (key === this.#key) return false;
    [this.#key, this.#lines] = [key, lines];
    const before = this.tracks;
    this.#clear();
    const trackOf = (target: Target): Track => {
      const isSame = ({ element, name }: Track): boolean => element === target.element && name === target.name;
      if (!this.tracks.some(isSame)) this.tracks.push(before.find(isSame) ?? new Track(target, this.#changed));
      return this.tracks.find(isSame)!;
    };
    const camera = CAMERA.map((name) => trackOf({ element: viewer, name }));
    const feeds = new Map<Cell, Cell[]>();
    steps.forEach((step, index) => {
      this.#addCamera(step, index + 1, camera);
      for (const line of lines.filter((each) => each.step === step)) {
        const fault =
          typeof line.target === 'string' ? line.target : this.#add(line, trackOf(line.target), feeds, code);
        const message = `set="${step.values.set!.slice(0, 80)}", column ${line.entry.at + 1}: ${fault}`;
        if (fault) this.problems.set(step, [...(this.problems.get(step) ?? []), { attribute: 'set', message }]);
      }
    });
    for (const track of before) if (!this.tracks.includes(track)) track.dispose();
    return true;
  }

  dispose(): void {
    for (const track of this.tracks) track.dispose();
    this.#clear();
  }

  #clear(): void {
    for (const followed of this.#followed.splice(0)) followed.dispose();
    for (const track of this.tracks) track.keyframes = [];
    this.tracks = [];
    this.problems = new Map();
  }

  /** A view starts from the viewer's own camera, and a position leaves any view. */
  #addCamera({ values }: Step, step: number, [view, position, target]: Track[]): void {
    if (values.view ?? values.cameraPosition) view.keyframes.push({ step, value: values.view });
    if (values.view ?? values.cameraPosition)
      position.keyframes.push({ step, value: values.cameraPosition ?? undefined });
    if (values.view ?? values.cameraTarget) target.keyframes.push({ step, value: values.cameraTarget ?? undefined });
  }

  /** Returns what is wrong, if anything is. `feeds` has the formulas that steps give each variable. */
  #add(line: Line, track: Track, feeds: Map<Cell, Cell[]>, code?: typeof FormulaCode): string | undefined {
    const { step, number, entry } = line;
    const { param } = track;
    const keyframe: Keyframe = { step: number };
    if (!holdsFormula(line)) {
      const isText = param.kind === 'text' || isFunctionBody(track);
      const text = isText ? unquoted(entry.value) : entry.value;
      // An empty value is a bare attribute, where that means something, and otherwise no attribute.
      const isUnset = !entry.value && param.kind !== 'boolean' && !param.bare;
      const { value, problem } = isFunctionBody(track) ? { value: text } : readParam(param, isUnset ? null : text);
      track.keyframes.push({ step: number, value });
      return problem && `${entry.name} ${problem}.`;
    }
    if (!code) return undefined;
    const followed = code.followEntry(step, entry, param, (value) => {
      keyframe.value = value ?? keyframe.value;
      if (track.keyframes.includes(keyframe)) this.#changed();
    });
    const variable = track.name === track.element.declared && formulas!.cellOf(track.element);
    if (variable && reads(followed.cells, variable, feeds)) {
      followed.dispose();
      return `the value of ${entry.name} depends on ${entry.name} itself. Write the number that it comes to.`;
    }
    if (variable) feeds.set(variable, [...(feeds.get(variable) ?? []), ...followed.cells]);
    this.#followed.push(followed);
    track.keyframes.push(keyframe);
    return undefined;
  }
}

function reads(from: Cell[], wanted: Cell, feeds: Map<Cell, Cell[]>): boolean {
  const reached = new Set(from);
  for (const cell of reached) for (const source of [...cell.sources, ...(feeds.get(cell) ?? [])]) reached.add(source);
  return reached.has(wanted);
}
