/** The build provides this, since only it knows where OpenCASCADE's files lie. */
declare module 'meshlight:occt' {
  export function kernelUrls(): { script: URL; wasm: URL };
}
