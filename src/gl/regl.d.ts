// The build that regl publishes for production, without its run-time checks.
declare module 'regl/dist/regl.min.js' {
  export { default } from 'regl';
}
