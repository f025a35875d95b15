import type { Draw } from '../../core/scene/draw-list.js';
import type { Pass } from '../graph.js';
import { surfaces, transparent } from './surfaces.js';

const particles = (): Promise<Record<string, Pass>> => import('./particles.js');

/** Passes that a bare tag does not use, each loaded when it first has work. A module exports passes and nothing else. */
const ON_DEMAND: Record<string, () => Promise<Record<string, Pass>>> = {
  lines: () => import('./lines.js'),
  section: () => import('./section.js'),
  particles,
  'mesh-particles': particles,
};

const loaded = new Map<string, Pass>([surfaces, transparent].map((pass) => [pass.name, pass]));

export const passOf = (name: string): Pass => loaded.get(name)!;

/** Returns a promise while some of the draws have no pass yet. */
export function loadPasses(draws: Draw[]): Promise<void> | undefined {
  const waiting = draws.find((draw) => !loaded.has(draw.pass));
  return (
    waiting &&
    ON_DEMAND[waiting.pass]().then((passes) => {
      for (const pass of Object.values(passes)) loaded.set(pass.name, pass);
    })
  );
}
