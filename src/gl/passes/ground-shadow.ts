import type { Vec3 } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import { along, invert, subtract } from '../../core/math.js';
import { upright } from '../../core/scene/camera.js';
import { castersOf } from '../../core/scene/casters.js';
import type { Draw } from '../../core/scene/draw-list.js';
import blur from '../../shaders/ground-blur.frag.glsl';
import layers from '../../shaders/ground-layers.frag.glsl';
import frag from '../../shaders/ground.frag.glsl';
import vert from '../../shaders/ground.vert.glsl';
import type { View } from '../frame.js';
import { PICTURE, type Pass, type Target } from '../graph.js';
import { offscreen } from '../targets.js';
import { BLEND, CULL_BACK, KEEP_DEPTH } from '../states.js';
import { depthPass, withVeils } from './depth-pass.js';
import { cornersCall, fullScreenPass } from './full-screen-pass.js';

/** Of the blurred shadow. The layers are drawn twice as fine, so that thin parts do not flicker. */
const SIDE = 128;
/** Half the floor's width, in radii of the content: room for the widest blur. */
const REACH = 1.5;
/** How far above and below the floor casters are seen, in the same radii. */
const DEPTH = 8;

const CHUNKS = [{ name: 'ground', vert, frag }];
const SQUARE = new Float32Array([-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1]);

const castersIn = ({ list }: View): ReturnType<typeof castersOf> => castersOf(list.draws, list.time);

/** The floor's square. `axes` are three columns of a matrix: its two sides, and its depth. */
const squareOf = oncePer(({ list }: View): { centre: Vec3; axes: number[]; up: Vec3 } => {
  const { zUp, height } = list.floor!();
  const { radius } = list.extent;
  const sides: Vec3[] = [
    [REACH * radius, 0, 0],
    [0, 0, -REACH * radius],
    [0, DEPTH * radius, 0],
  ];
  return {
    centre: list.extent.centre.with(zUp ? 2 : 1, height) as Vec3,
    axes: sides.flatMap((side) => [...upright(side, zUp), 0]),
    up: upright([0, 1, 0], zUp),
  };
});

const LAYERS = offscreen({ name: 'mlGroundLayers', size: () => [SIDE * 2, SIDE * 2], filter: 'linear' });
const BLURRED_ACROSS = offscreen({ name: 'mlGroundAcross', size: () => [SIDE, SIDE], filter: 'linear' });
const SHADOW = offscreen({
  name: 'mlGround',
  size: () => [SIDE, SIDE],
  filter: 'linear',
  keep: (view) => ({ revision: JSON.stringify(squareOf(view)) + castersIn(view).state, view: { ...view, lights: [] } }),
});

const fromBelow: Pass = {
  ...depthPass('ground-layers', layers),
  target: LAYERS,
  draws: (view) => castersIn(view).draws,
  cameras(view) {
    const { centre, axes, up } = squareOf(view);
    const { origin, extent } = view.list;
    const mlHeight = [...along([0, 0, 0], up, 1 / extent.radius), 0];
    const uniforms = { mlEye: subtract(centre, origin), mlWorldEye: centre, mlHeight };
    return [{ clip: invert([...axes, 0, 0, 0, 1]), uniforms }];
  },
};

const blurPass = (source: Target, target: Target, mlStride: number[]): Pass =>
  fullScreenPass({
    name: 'ground-blur',
    target,
    inputs: [source],
    shader: () => ({
      chunks: [{ name: 'ground-blur', frag: blur }],
      defines: { SOURCE: source.name },
      uniforms: { mlStride },
    }),
  });

const onFloor: Pass = {
  name: 'ground-shadow',
  target: PICTURE,
  inputs: [SHADOW],
  queue: 'caps',
  // Nothing casts while a model is on its way.
  draws: (view) => (view.list.floor && castersIn(view).draws.length ? [{ kind: 'ground' } as Draw] : []),
  drawer(frame) {
    const { camera, tile } = frame.view;
    const { centre, axes } = squareOf(frame.view);
    const uniforms = {
      mlToWhole: tile ? [...tile.scale, ...tile.offset] : [1, 1, 0, 0],
      mlSquare: [...axes, ...subtract(centre, camera.eye), 1],
    };
    frame.draw({ ...cornersCall(frame, CHUNKS, SQUARE), uniforms }, BLEND, CULL_BACK, KEEP_DEPTH);
  },
};

export const passes = [
  ...withVeils(fromBelow),
  blurPass(LAYERS, BLURRED_ACROSS, [1 / SIDE, 0]),
  blurPass(BLURRED_ACROSS, SHADOW, [0, 1 / SIDE]),
  onFloor,
];
