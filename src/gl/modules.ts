import { Batch, type Draw, type DrawList } from '../core/scene/draw-list.js';
import type { Drawable } from '../core/scene/drawables.js';
import { isPlainOmni } from '../core/scene/light-node.js';
import * as surfaces from './passes/surfaces.js';
import { registry, type RenderModule } from './registry.js';

type Need = (list: DrawList) => boolean;

const anyDraw =
  (test: (draw: Draw) => unknown): Need =>
  (list) =>
    list.draws.some(test);

const anyOfKind = (wanted: string): Need => anyDraw(({ kind }) => kind === wanted);

const anyDrawable = (test: (drawable: Drawable) => unknown): Need =>
  anyDraw((draw) => (draw instanceof Batch ? test(draw.drawable) : draw.bodies?.some((body) => test(body.drawable))));

/** For a module that the viewer asks for by its name, because of an attribute. */
const byName: Need = () => false;

/** All that a bare tag does not use: when each is needed, and how it is loaded. Passes of one queue run in this order. */
const ON_DEMAND = {
  skybox: [byName, () => import('./passes/skybox.js')],
  lines: [anyOfKind('lines'), () => import('./passes/lines.js')],
  section: [anyDraw((draw) => (draw as Batch).section), () => import('./passes/section.js')],
  particles: [anyOfKind('particles'), () => import('./passes/particles.js')],
  eyeDome: [anyDrawable(({ part }) => part?.primitive === 'points'), () => import('./passes/eye-dome.js')],
  groundShadow: [({ floor }) => !!floor, () => import('./passes/ground-shadow.js')],
  clip: [anyDraw((draw) => (draw as Batch).clip), () => import('./features/clip.js')],
  guides: [anyOfKind('guides'), () => import('./passes/guides.js')],
  dots: [anyOfKind('dots'), () => import('./passes/dots.js')],
  coloredMarks: [anyOfKind('colored-marks'), () => import('./passes/colored-marks.js')],
  marks: [anyOfKind('marks'), () => import('./passes/marks.js')],
  volume: [anyOfKind('volume'), () => import('./passes/volume.js')],
  splats: [anyOfKind('splats'), () => import('./passes/splats.js')],
  explode: [anyDrawable(({ explode }) => explode), () => import('./features/explode.js')],
  maps: [anyDrawable(({ material }) => material.maps), () => import('./features/maps.js')],
  colormap: [anyDrawable(({ coloring }) => coloring), () => import('./features/colormap.js')],
  pose: [anyDrawable(({ pose }) => pose), () => import('./features/pose.js')],
  physical: [
    anyDrawable(({ material }) => material.physical ?? material.emissive ?? material.maps?.normal),
    () => import('./features/physical.js'),
  ],
  glass: [anyDrawable(({ material }) => material.physical?.transmission), () => import('./features/glass.js')],
  transparency: [
    anyDrawable(({ material, lines }) => material.blended && !lines),
    () => import('./passes/transparency.js'),
  ],
  displace: [anyDrawable(({ shape }) => shape), () => import('./features/displace.js')],
  ambientOcclusion: [byName, () => import('./features/ambient-occlusion.js')],
  lightKinds: [({ lights }) => !lights.every(isPlainOmni), () => import('./features/light-kinds.js')],
  shadows: [({ lights }) => lights.some((light) => light.shadows), () => import('./features/shadows.js')],
} satisfies Record<string, [Need, () => Promise<RenderModule>]>;

type ModuleName = keyof typeof ON_DEMAND;

const NAMES = Object.keys(ON_DEMAND) as ModuleName[];
const loaded = new Map<ModuleName, RenderModule>();

/** In the order of the table, so that the picture does not depend on which module arrived first. */
function fillRegistry(): void {
  const modules: RenderModule[] = [surfaces, ...NAMES.flatMap((name) => loaded.get(name) ?? [])];
  for (const kind of ['passes', 'features', 'targets', 'arrangers', 'refinements'] as const) {
    // Several modules may list one thing that they share.
    registry[kind] = [...new Set(modules.flatMap<unknown>((module) => module[kind] ?? []))] as never;
  }
  for (const { drawers } of modules) Object.assign(registry.drawers, drawers);
}

fillRegistry();

/** A loader may call this beside its own request, so that the first picture need not wait for another. */
export async function loadModule(name: ModuleName): Promise<void> {
  if (loaded.has(name)) return;
  loaded.set(name, await ON_DEMAND[name][1]());
  fillRegistry();
}

/** Returns a promise while a module that the list needs is on its way. */
export function loadModulesFor(list: DrawList): Promise<unknown> | undefined {
  const needed = NAMES.filter((name) => !loaded.has(name) && ON_DEMAND[name][0](list));
  return needed.length ? Promise.all(needed.map(loadModule)) : undefined;
}
