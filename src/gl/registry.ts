import type { Batch } from '../core/scene/draw-list.js';
import type { Layout } from './buffers.js';
import type { Shader } from './draw-call.js';
import type { Frame, View } from './frame.js';
import type { Arranger, Pass, Target } from './graph.js';

/** Makes the draw calls for one kind of draw, the same in every pass. */
export type Drawer = (frame: Frame, draw: never) => void;

/** What a batch's shader gains, if anything. `layout` is given where the vertices are rearranged, as for lines. */
export type Feature = (frame: Frame, batch: Batch, layout?: Layout) => Partial<Shader> | undefined;

/** Work that waits until the picture is at rest. */
export interface Refinement {
  /** Whether the final picture may differ from a draft. This is asked for every frame, and must be quick. */
  isFor(view: View): unknown;
  /** How many samples the final picture needs, up to 16. */
  samples(view: View): number;
}

/** What a module of the renderer may export. */
export interface RenderModule {
  passes?: Pass[];
  /** By the kind of draw. */
  drawers?: Record<string, Drawer>;
  features?: Feature[];
  /** Those that its features read. */
  targets?: Target[];
  arrangers?: Arranger[];
  refinements?: Refinement[];
}

/** All that has been loaded. Only modules.ts writes to it. */
export const registry: Required<RenderModule> = {
  passes: [],
  drawers: {},
  features: [],
  targets: [],
  arrangers: [],
  refinements: [],
};
