// What the playground and its sandbox say to each other. `source` is the number that a tag was given in the markup.
import type { KeptCamera } from './cameras.js';

export interface Problem {
  severity: 'error' | 'warning';
  message: string;
  source?: number;
  /** The attribute at fault. */
  attribute?: string;
}

/** Where a model was clicked, in its own units. `source` is its mesh tag's. */
export interface ModelPoint {
  source: number;
  position: number[];
  part: string | null;
}

/** A new step, which goes after the present one. */
export interface NextStep {
  viewer: number;
  after?: number;
  attributes: Record<string, string | null>;
  /** To other tags: the ids that the step needs, and the old texts of the attributes that it takes over. */
  edits: [source: number, name: string, text: string | null][];
}

/** What is made of the selected tag's viewer, or else of the first. */
export type FileKind = 'png' | 'large-png' | 'svg' | 'video' | 'glb' | 'stl' | 'usdz';

export interface Answers extends Record<FileKind, { blob: Blob; losses?: string }> {
  /** Of each mesh tag. */
  parts: { source: number; names: string[] }[];
  /** The mesh tags whose files give their points colours. */
  colored: number[];
  step: NextStep;
  cameras: ({ source: number } & KeptCamera)[];
}

/** A file, a server's refusal, or nothing where the network or CORS let no answer through. */
export type FileReply = Blob | { status: number; statusText: string } | undefined;

export interface Edit {
  source: number;
  name: string;
  text: string | null;
  /** False while a drag goes on. */
  final: boolean;
}

/** The `<scene-part>` tags of a mesh tag that only hide or show, as the panel's list has left them. */
export interface PartsEdit {
  source: number;
  parts: { name: string; hidden: string }[];
}

/** How a long answer is followed and stopped. */
export interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}

export type ToSandbox =
  | { type: 'show'; markup: string; revision: number }
  | { type: 'run' }
  | { type: 'select'; source?: number }
  | { type: 'cancel'; id: number }
  | { type: 'ask'; question: keyof Answers; id: number }
  | { type: 'file'; id: number; reply: FileReply };

export type FromSandbox =
  | { type: 'ready' }
  | { type: 'drawn'; problems: Problem[]; revision: number }
  | { type: 'warning'; message: string }
  | ({ type: 'edit' } & Edit)
  | ({ type: 'parts' } & PartsEdit)
  | { type: 'picked'; source?: number; point?: ModelPoint }
  | { type: 'progress'; id: number; share: number }
  | { type: 'history'; step: 'undo' | 'redo' }
  | { type: 'need'; id: number; url: string }
  | { type: 'drop'; files: File[] }
  | { type: 'answer'; id: number; value?: Answers[keyof Answers]; failure?: string };
