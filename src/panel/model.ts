import type { Measurements } from '../core/geometry/measure.js';
import type { Control, Histogram } from '../core/params/control.js';

/** The controls of one element. */
export interface Section {
  id: number;
  /** Left out for the viewer's own. */
  title?: string;
  controls: Control[];
  /** The list of a model's parts. */
  parts?: { element: HTMLElement; refresh(): void };
  /** Of a volume's values. It stands under the row that sets its range. */
  histogram?: () => Histogram | undefined;
  /** Whether the controls go in the folders that their tables name. */
  grouped: boolean;
  /** Whether it stands open at the top. */
  first?: boolean;
}

export type FileFormat = 'png' | 'svg' | 'video' | 'glb' | 'stl' | 'usdz';

/** How a video that is being made is followed and stopped. */
export interface Recording {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** What the panel shows of a viewer, and does to it. */
export interface PanelModel {
  readonly stats: Record<'triangles' | 'lines' | 'points' | 'drawCalls', number>;
  readonly playback: { readonly playing: boolean; moves(): boolean; toggle(): void };
  readonly timeControl: Control;
  readonly measures: boolean;
  readonly measurements?: Measurements;
  /** What somebody who takes the HTML must know. */
  readonly htmlNotes: string[];
  reset(): void;
  restart(): void;
  html(): string;
  copyHtml(): Promise<void>;
  /** Resolves to a sentence on what the file leaves out, if it does. */
  save(format: FileFormat, watch?: Recording): Promise<string | undefined>;
}
