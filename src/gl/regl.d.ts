// The build that skips regl's run-time checks is a quarter smaller, and has the same interface.
declare module 'regl/dist/regl.unchecked.js' {
  import createRegl from 'regl';
  export default createRegl;
}
