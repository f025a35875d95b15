import { isHidden, localMatrix, worldMatrices } from '../geometry/placements.js';
import type { Clip, Deformer, LightPath } from '../geometry/rig.js';
import type { FileLight, Model, ModelNode, Quaternion, Vec3 } from '../geometry/types.js';
import { column, isMirroring, multiply, scaling, translation, type Mat4 } from '../math.js';
import { sample } from './sample.js';

/** Weights that take the place of a clip's and the file's, by a morph target's name or number. */
export type Morph = ReadonlyMap<string, number>;

/** What changes the shape of one node's mesh. */
export interface MeshPose {
  /** Each takes the mesh's positions, as stored, to the model's space. */
  joints?: Mat4[];
  weights: number[];
}

/** A model with a rig, at one moment. */
export interface RigPose {
  nodes: ModelNode[];
  /** By node. */
  meshes: Map<number, MeshPose>;
}

type Keyed = Partial<
  Pick<ModelNode, 'translation' | 'rotation' | 'scale'> & Record<'weights' | 'visible' | LightPath | number, number[]>
>;

function keyedLight(light: FileLight, { color, intensity, range, innerConeAngle, outerConeAngle }: Keyed): FileLight {
  const { cone } = light;
  return {
    ...light,
    color: (color as Vec3) ?? light.color,
    intensity: Math.max(intensity?.[0] ?? light.intensity, 0),
    range: range?.[0] ?? light.range,
    cone: cone && [innerConeAngle?.[0] ?? cone[0], outerConeAngle?.[0] ?? cone[1]],
  };
}

/** The format forbids a matrix on a node that a clip moves, but some programs write one all the same. */
function withKeys(matrix: Mat4, keyed: Keyed): Mat4 {
  const scale = [0, 1, 2].map((axis) => Math.hypot(...column(matrix, axis))) as Vec3;
  if (isMirroring(matrix)) scale[0] *= -1;
  const turn = keyed.rotation
    ? localMatrix({ translation: [0, 0, 0], rotation: keyed.rotation, scale: [1, 1, 1] })
    : multiply(matrix.toSpliced(12, 3, 0, 0, 0), scaling(scale.map((size) => 1 / (size || 1)) as Vec3));
  return multiply(multiply(translation(keyed.translation ?? column(matrix, 3)), turn), scaling(keyed.scale ?? scale));
}

export const weightIn = (morph: Morph | undefined, { targets }: Deformer, target: number): number | undefined =>
  morph?.get(targets[target]) ?? morph?.get(String(target));

/** The pose at `time` seconds into a clip. With no clip, it is the rest pose. */
export function poseOf(model: Model, clip?: Clip, time = 0, morph?: Morph): RigPose {
  const nodes = [...model.nodes];
  const keyed = new Map<number, Keyed>();
  for (const track of clip?.tracks ?? []) {
    const value = sample(track, time) as Vec3 & Quaternion;
    for (const node of track.nodes) {
      if (!keyed.has(node)) keyed.set(node, {});
      keyed.get(node)![track.path] = value;
    }
  }
  for (const [index, values] of keyed) {
    const node = nodes[index];
    const { translation = node.translation, rotation = node.rotation, scale = node.scale } = values;
    nodes[index] = node.matrix
      ? { ...node, matrix: withKeys(node.matrix, values) }
      : { ...node, translation, rotation, scale };
    if (values.visible) nodes[index].hidden = !values.visible[0];
    if (node.light) nodes[index].light = keyedLight(node.light, values);
  }

  let worlds: Mat4[] | undefined;
  const meshes = new Map<number, MeshPose>();
  for (const deformer of model.rig!.deformers) {
    const { node, skin } = deformer;
    const mesh = model.meshes[nodes[node].mesh!];
    if (!mesh) continue;
    const fromOrigin = translation(mesh.origin);
    const isGone = isHidden(nodes, node);
    const joints = skin?.joints.map((joint, i) => {
      // A skin takes no notice of its own node's matrix, which is nothing when hidden.
      if (isGone) return (worlds ??= worldMatrices(nodes))[node];
      const inverseBind = skin.inverseBinds.subarray(i * 16) as unknown as Mat4;
      const matrix = multiply((worlds ??= worldMatrices(nodes))[joint], inverseBind);
      return multiply(matrix, fromOrigin, matrix);
    });
    const weights = (keyed.get(node)?.weights ?? deformer.weights).map(
      (own, target) => weightIn(morph, deformer, target) ?? keyed.get(node)?.[target]?.[0] ?? own,
    );
    meshes.set(node, { joints, weights });
  }
  return { nodes, meshes };
}
