import type { Draw } from '../core/scene/draw-list.js';
import type { Frame } from './frame.js';

type Target = 'color' | 'depth';

/** One way of drawing. Its commands are compiled on first use and fed props. */
export interface Pass<Work extends Draw = Draw> {
  name: string;
  reads: Target[];
  writes: Target[];
  draw(frame: Frame, work: Work): void;
}

export interface Step {
  pass: Pass;
  work: Draw;
}

const feeds = (earlier: Pass, later: Pass): boolean =>
  later.reads.some((target) => earlier.writes.includes(target) && !earlier.reads.includes(target));

/**
 * Orders the work of a frame. A pass runs after those that write what it reads, and a pass with no work never comes up.
 * Passes that read the colour blend with it, so their work is merged into one run, from back to front.
 */
export function schedule(draws: Draw[], passOf: (name: string) => Pass, depthOf: (draw: Draw) => number): Step[] {
  const passes = [...new Set(draws.map((draw) => draw.pass))].map(passOf);
  const stageOf = (pass: Pass): number =>
    Math.max(0, ...passes.filter((other) => other !== pass && feeds(other, pass)).map((other) => stageOf(other) + 1));
  const blends = (pass: Pass): boolean => pass.reads.includes('color');
  const blendStage = Math.max(...passes.map(stageOf)) + 1;
  const stages = new Map(passes.map((pass) => [pass, blends(pass) ? blendStage : stageOf(pass)]));
  return draws
    .map((work) => {
      const pass = passOf(work.pass);
      return { pass, work, stage: stages.get(pass)!, rank: blends(pass) ? -depthOf(work) : passes.indexOf(pass) };
    })
    .sort((a, b) => a.stage - b.stage || a.rank - b.rank);
}
