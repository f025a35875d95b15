import type { Mat4 } from '../core/math.js';
import type { Draw } from '../core/scene/draw-list.js';
import type { Inputs } from './draw-call.js';
import type { Frame, Overrides, View } from './frame.js';
import type { RenderTarget } from './render-target.js';

/** Something to draw into: the picture, or what `offscreen` in targets.ts makes. */
export interface Target {
  /** Shaders read its attachments as the uniforms `<name>`, `<name>1` and so on, and its depth as `<name>Depth`. */
  name: string;
  /** For a target that a material reads, in whichever pass the material is drawn. */
  isReadBy?(step: Step, view: View): boolean;
  /** For a target that is drawn by the picture's own passes: which draws it shows. */
  showsOfPicture?(draw: Draw): boolean;
  /** What it shows is what the picture shows. It counts as that in the statistics, and is there even when empty. */
  standsForPicture?: boolean;
  /** Where this is true, it is not cleared, and its passes add to what it holds. */
  accumulates?(view: View): boolean;
  /** Lends it the memory in a slot of the frame's pool. The picture has none. */
  open?(frame: Frame, slot: number): RenderTarget;
  /** Where its contents last from picture to picture, the function that brings them up to date. */
  kept?(view: View): ((frame: Frame, graph: Graph) => RenderTarget) | undefined;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PassCamera {
  /** From positions measured from the view's eye to clip space. */
  clip: Mat4;
  /** The default is the whole target. */
  viewport?: Box;
  /** Nothing outside this is touched. */
  scissor?: Box;
  uniforms?: Inputs;
  /** Leaves out the draws that it cannot see. */
  sees?(draw: Draw): boolean;
}

const QUEUES = ['opaque', 'caps', 'marks', 'blended', 'resolve'] as const;

export interface Pass extends Overrides {
  name: string;
  target: Target;
  /** The targets that it reads. One that nothing draws into is left unbound. */
  inputs?: Target[];
  /**
   * Its turn among the passes of its target. All that are `blended` run as one, from back to front. While a `resolve`
   * pass has draws, it alone draws the picture, from the input `SCENE` that the other passes then draw.
   */
  queue?: (typeof QUEUES)[number];
  /** It runs once for each. The default is the view's camera. */
  cameras?(view: View): PassCamera[];
  draws(view: View): Draw[];
  uniformsOf?(draw: Draw, frame: Frame): Inputs;
  /** Makes the calls for its draws, in place of the drawer for their kind. */
  drawer?(frame: Frame, draw: Draw): void;
}

export interface Step {
  pass: Pass;
  draw: Draw;
}

/** The work on one target. */
export interface Stage {
  target: Target;
  /** Stages whose targets are never needed at the same time may have the same slot of the pool. */
  slot: number;
  /** The steps of a run share their cameras. */
  runs: Step[][];
  /** Set for a target that keeps its contents, and so is planned only when they are out of date. */
  kept?: (frame: Frame, graph: Graph) => RenderTarget;
}

/** Changes the steps that draw the scene into a target, such as by repeating them for each layer of depth. */
export type Arranger = (runs: Step[][], view: View, target: Target) => Step[][];

export interface Graph {
  passes: Pass[];
  arrangers?: Arranger[];
  /** Those that materials read. Any other is found through the pass that reads it. */
  targets: Target[];
}

/** The page's own canvas. */
export const PICTURE: Target = { name: 'picture' };

function passesInto(target: Target, passes: Pass[], view: View): Pass[] {
  const own = passes.filter((pass) => pass.target === (target.showsOfPicture ? PICTURE : target));
  const resolving = own.filter((pass) => pass.target === target && pass.queue === 'resolve' && pass.draws(view).length);
  return resolving.length ? resolving : own.filter(({ queue }) => queue !== 'resolve');
}

function runsInto(target: Target, { passes, arrangers = [] }: Graph, view: View): Step[][] {
  const depthOf = ({ sphere, sortBy }: Draw): number =>
    view.camera.depthOf((sortBy ?? sphere).centre) - (sortBy?.radius ?? 0);
  const own = passesInto(target, passes, view);
  const runs = QUEUES.flatMap((queue) => {
    const queued = own
      .filter((pass) => (pass.queue ?? 'opaque') === queue)
      .map((pass) =>
        pass.draws(view).flatMap((draw) => ((target.showsOfPicture?.(draw) ?? true) ? { pass, draw } : [])),
      );
    if (queue !== 'blended') return queued;
    const steps = queued.flat();
    // At equal depth the order of the list holds, in which a surface comes before its own lines.
    const places = new Map(steps.length > 1 ? view.list.draws.map((draw, place) => [draw, place]) : []);
    return [
      steps
        .map(({ pass, draw }) => ({ pass, draw, depth: depthOf(draw) }))
        .sort((a, b) => b.depth - a.depth || places.get(a.draw)! - places.get(b.draw)!),
    ];
  });
  const showsScene = own.some((pass) => pass.target === PICTURE && pass.queue !== 'resolve');
  const arranged = showsScene ? arrangers.reduce((steps, arrange) => arrange(steps, view, target), runs) : runs;
  return arranged.filter((run) => run.length);
}

function inputsOf(steps: Step[], { targets }: Graph, view: View): Target[] {
  const passes = [...new Set(steps.map(({ pass }) => pass))];
  return [
    ...passes.flatMap(({ inputs = [] }) => inputs),
    ...targets.filter((target) => steps.some((step) => target.isReadBy?.(step, view))),
  ];
}

/** The stages that lead to `output`, each after those that it reads. Passes with no draws or no reader are dropped. */
export function planFrame(graph: Graph, output: Target, view: View): Stage[] {
  const stages: Stage[] = [];
  /** For each target, the place of the last stage that reads it. */
  const lastRead = new Map<Target, number>();
  const visit = (target: Target, readers: Target[]): void => {
    if (readers.includes(target)) throw new Error(`The target ${target.name} depends on itself.`);
    if (lastRead.has(target)) return;
    const kept = target === output ? undefined : target.kept?.(view);
    const runs = kept ? [] : runsInto(target, graph, view);
    if (!runs.length && !kept && target !== output && !target.standsForPicture) return;
    const inputs = inputsOf(runs.flat(), graph, view);
    for (const input of inputs) visit(input, [...readers, target]);
    for (const input of inputs) if (lastRead.has(input)) lastRead.set(input, stages.length);
    lastRead.set(target, stages.length);
    stages.push({ target, slot: 0, runs, kept });
  };
  visit(output, []);
  stages.forEach((stage, place) => {
    const live = stages.slice(0, place).filter(({ target }) => lastRead.get(target)! >= place);
    while (live.some(({ slot }) => slot === stage.slot)) stage.slot++;
  });
  return stages;
}
