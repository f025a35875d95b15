// What the playground and its sandbox say to each other. `source` is the number of a tag in the markup.

export interface Problem {
  severity: 'error' | 'warning';
  message: string;
  source?: number;
}

export interface Answers {
  /** Of the first viewer. */
  picture: Blob;
  cameras: { source: number; position: number[]; target: number[] }[];
}

export type ToSandbox =
  | { type: 'show'; markup: string; revision: number }
  | { type: 'run' }
  | { type: 'ask'; question: keyof Answers; id: number }
  | { type: 'file'; id: number; blob?: Blob };

export type FromSandbox =
  | { type: 'ready' }
  | { type: 'drawn'; problems: Problem[]; revision: number }
  | { type: 'edit'; source: number; name: string; text: string | null; final: boolean }
  | { type: 'need'; id: number; url: string }
  | { type: 'drop'; files: File[] }
  | { type: 'answer'; id: number; value?: Answers[keyof Answers]; failure?: string };
