// regl's own build without run-time checks.
declare module 'regl/dist/regl.unchecked.js' {
  export { default } from 'regl';
}
