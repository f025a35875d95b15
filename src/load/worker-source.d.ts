/** The build provides this, since only it knows how the worker's code is delivered. */
declare module 'meshlight:worker' {
  /** The URL of a module beside this one or, where a bundler may have moved things, the whole of a classic script. */
  export function workerCode(kind: 'mesh' | 'table'): Promise<{ url: URL } | { text: string }>;
}
