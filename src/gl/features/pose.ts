import type { Texture2D } from 'regl';
import { influencesOf, MORPHED_STREAMS, targetStream } from '../../core/geometry/rig.js';
import type { Stream, VertexStreams } from '../../core/geometry/types.js';
import { oncePer } from '../../core/identity.js';
import type { DrawnPose } from '../../core/scene/drawables.js';
import vert from '../../shaders/pose.vert.glsl';
import { uploadsOf, type Layout } from '../buffers.js';
import type { Frame } from '../frame.js';
import type { Feature } from '../registry.js';

/** Before the maps' chunk, which poses tangents. */
const CHUNKS = [{ name: 'pose', vert, order: -1 }];
/** A float numbers each texel of such a square exactly. */
const MAX_SIDE = 4096;

/** What each vertex has in the rig's texture, as pose.vert.glsl reads it. */
interface RigLayout {
  /** One for each texel. */
  run: (Stream | undefined)[];
  influences: number;
  /** How many of the streams each target changes. */
  morphed: number;
}

const rigLayoutOf = oncePer((streams: VertexStreams, targets: number): RigLayout => {
  const influences = influencesOf(streams);
  const added = Array.from({ length: targets }, (_, i) =>
    MORPHED_STREAMS.map((name) => streams[targetStream(i, name)]),
  );
  const morphed = Math.max(1, ...added.map((target) => target.findLastIndex(Boolean) + 1));
  const run = [...influences.flat(), ...added.flatMap((target) => target.slice(0, morphed))];
  return { run, influences: influences.length, morphed };
});

/** Makes a texture of that many texels, or fills an old one anew. */
function floatTexture(
  { device }: Frame,
  texels: number,
  fill: (data: Float32Array) => void,
  old?: Texture2D,
): Texture2D {
  const side = Math.min(device.maxSide, MAX_SIDE);
  if (texels > side * side) throw new Error('A mesh has more skin and morph data than a texture holds here.');
  const width = Math.min(texels || 1, side);
  const height = Math.ceil(texels / width) || 1;
  const data = new Float32Array(width * height * 4);
  fill(data);
  const options = { data, width, height, type: 'float' } as const;
  return old?.(options) ?? device.regl.texture(options);
}

function rigTexture(frame: Frame, { run }: RigLayout, vertices: number): Texture2D {
  return floatTexture(frame, vertices * run.length, (data) =>
    run.forEach((stream = new Float32Array(), texel) => {
      const width = stream.length / vertices;
      for (let from = 0, to = texel * 4; from < stream.length; to += run.length * 4) {
        for (let i = 0; i < width; i++) data[to + i] = stream[from++];
      }
    }),
  );
}

/** The texture of a pose, which is written again only when its holder has a new one. */
class PoseTexture {
  texture?: Texture2D;
  targetsInUse = 0;
  #pose?: DrawnPose;

  update(frame: Frame, pose: DrawnPose, { influences, morphed }: RigLayout): this {
    if (pose === this.#pose) return this;
    const { joints = [], weights } = (this.#pose = pose);
    const inUse = weights.flatMap((weight, target) => (weight ? [[influences * 2 + target * morphed, weight]] : []));
    this.targetsInUse = inUse.length;
    const fill = (data: Float32Array): void => {
      joints.forEach((matrix, joint) => {
        for (let i = 0; i < 12; i++) data[joint * 12 + i] = matrix[(i % 4) * 4 + (i >> 2)];
      });
      inUse.forEach((target, i) => data.set(target, joints.length * 12 + i * 4));
    };
    this.texture = floatTexture(frame, joints.length * 3 + weights.length, fill, this.texture);
    return this;
  }

  destroy(): void {
    this.texture?.destroy();
  }
}

/** Skins and morphs a mesh. */
const posing: Feature = (frame, { drawable: { mesh, pose } }, layout) => {
  if (!pose) return undefined;
  const { joints = [], weights, holder } = pose;
  const rig = rigLayoutOf(mesh.data.streams, weights.length);
  const rigImage = frame.use(rig, () => rigTexture(frame, rig, mesh.vertexCount));
  const { texture, targetsInUse } = frame.use(holder, () => new PoseTexture()).update(frame, pose, rig);
  const numbers = (): Float32Array => new Float32Array(mesh.vertexCount).map((_, vertex) => vertex);
  const vertexNumbers = (at?: Layout): unknown =>
    at
      ? at.uploads.buffer(`${at.name} vertex`, at.version, () => at.arrange(numbers(), 1))
      : uploadsOf(frame, mesh).buffer('vertex', 0, numbers);
  return {
    chunks: CHUNKS,
    defines: {
      POSE: true,
      INFLUENCES: joints.length > 0 && rig.influences,
      TARGETS: weights.length > 0,
      MORPHED: rig.morphed,
    },
    attributes: { mlVertex: vertexNumbers(layout), mlEndVertex: layout && vertexNumbers(layout.end) },
    uniforms: {
      mlRigImage: rigImage,
      mlPoseImage: texture,
      mlPoseLayout: [rig.run.length, joints.length * 3, targetsInUse],
    },
  };
};

export const features = [posing];
