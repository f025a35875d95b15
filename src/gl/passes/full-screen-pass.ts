import type { DrawConfig } from 'regl';
import vert from '../../shaders/full-screen.vert.glsl';
import { uploadsOf } from '../buffers.js';
import { extend, type DrawCall, type Shader } from '../draw-call.js';
import type { Frame, View } from '../frame.js';
import type { Pass } from '../graph.js';

const CHUNKS = [{ name: 'full-screen', vert }];
/** One triangle that covers the target. */
const CORNERS = new Float32Array([-1, -1, 3, -1, -1, 3]);
const NO_DEPTH_TEST: DrawConfig = { depth: { enable: false } };

export interface FullScreenPass extends Pick<Pass, 'name' | 'target' | 'inputs' | 'queue' | 'state'> {
  /** The default is always. */
  when?: (view: View) => unknown;
  /** Its fragment shader, which finds its place on the target in `mlOnTarget`. */
  shader: (frame: Frame) => Partial<Shader>;
}

/** A pass that runs a shader for each pixel of its target. With a `state` that tests depth, it lies on the far plane. */
export const fullScreenPass = ({
  when = () => true,
  shader,
  state = NO_DEPTH_TEST,
  ...pass
}: FullScreenPass): Pass => ({
  ...pass,
  state,
  draws: (view) => (when(view) ? [{ kind: 'full-screen', blended: false, sphere: view.list.reach, nodes: [] }] : []),
  drawer: (frame) => frame.draw(extend(cornersCall(frame, CHUNKS, CORNERS), shader(frame))),
});

/** A call that draws flat triangles, whose corners are the attribute `mlCorner`. */
export const cornersCall = (frame: Frame, chunks: DrawCall['chunks'], corners: Float32Array): DrawCall => ({
  chunks,
  defines: {},
  attributes: { mlCorner: uploadsOf(frame, corners).buffer('corners', 0, () => corners) },
  uniforms: {},
  elements: null,
  primitive: 'triangles',
  offset: 0,
  count: corners.length / 2,
  instances: -1,
});
