import { boundsOf } from '../geometry/bounds.js';
import { boundsByNode, unionOf } from '../geometry/model-bounds.js';
import { boundsFrom, LARGEST_COORDINATE, measuredFrom, originFor } from '../geometry/origin.js';
import { influencesOf, isRigStream, MORPHED_STREAMS, targetStream } from '../geometry/rig.js';
import { renormalize } from '../geometry/unit-vectors.js';
import type { Model, ModelMesh, Stream, Vec3, VertexStreams } from '../geometry/types.js';
import { along, type Mat4 } from '../math.js';
import { poseOf, type MeshPose, type RigPose } from './pose.js';

// What pose.vert.glsl does on the GPU, for all that needs the posed vertices themselves.

interface Deformed {
  /** In the model's space if there are joints, and else measured as the stored ones are. */
  positions: Float64Array;
  normals?: Float32Array;
  tangents?: Stream;
}

export function deform(streams: VertexStreams, { joints, weights }: MeshPose): Deformed {
  const deformed = {
    positions: new Float64Array(streams.positions),
    normals: streams.normals?.slice(),
    tangents: streams.tangents?.slice(),
  };
  weights.forEach((weight, target) => {
    for (const name of weight ? MORPHED_STREAMS : []) {
      const [values, added] = [deformed[name], streams[targetStream(target, name)]];
      if (!values || !added) continue;
      const width = name === 'tangents' ? 4 : 3;
      for (let from = 0, to = 0; from < added.length; to += width) {
        for (let axis = 0; axis < 3; axis++) values[to + axis] += weight * added[from++];
      }
    }
  });
  if (joints) skin(deformed, influencesOf(streams), joints);
  if (deformed.normals) renormalize(deformed.normals, streams.normals!);
  return deformed;
}

/** Written out in numbers, since it runs on the page for every vertex. */
function skin({ positions, normals, tangents }: Deformed, influences: [Stream, Stream][], joints: Mat4[]): void {
  const m = new Float64Array(16);
  const cofactors = new Float64Array(16);
  const turn = (values: Stream | Float64Array, at: number, by: Float64Array, shift: number, scale: number): void => {
    const x = values[at];
    const y = values[at + 1];
    const z = values[at + 2];
    for (let i = 0; i < 3; i++)
      values[at + i] = (by[i] * x + by[i + 4] * y + by[i + 8] * z + by[i + 12] * shift) * scale;
  };
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    m.fill(0);
    let total = 0;
    for (const [numbers, weights] of influences) {
      for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
        if (!weights[at]) continue;
        const joint = joints[numbers[at]];
        for (let i = 0; i < 15; i++) m[i] += joint[i] * weights[at];
        total += weights[at];
      }
    }
    // In 32 bits the weights do not quite add up to 1, which would show far from the origin.
    turn(positions, vertex * 3, m, 1, 1 / total);
    if (!normals) continue;
    for (let i = 0; i < 12; i += 4) {
      const b = (i + 4) % 12;
      const c = (i + 8) % 12;
      cofactors[i] = m[b + 1] * m[c + 2] - m[b + 2] * m[c + 1];
      cofactors[i + 1] = m[b + 2] * m[c] - m[b] * m[c + 2];
      cofactors[i + 2] = m[b] * m[c + 1] - m[b + 1] * m[c];
    }
    const side = m[0] * cofactors[0] + m[1] * cofactors[1] + m[2] * cofactors[2] < 0 ? -1 : 1;
    turn(normals, vertex * 3, cofactors, 0, side);
    if (!tangents) continue;
    turn(tangents, vertex * 4, m, 0, 1);
    tangents[vertex * 4 + 3] *= side;
  }
}

function withoutRigStreams(mesh: ModelMesh): ModelMesh {
  const kept = Object.entries(mesh.streams).filter(([name]) => !isRigStream(name));
  return { ...mesh, streams: Object.fromEntries(kept) as VertexStreams };
}

function posedMesh(mesh: ModelMesh, pose: MeshPose): ModelMesh {
  const { positions, ...turned } = deform(mesh.streams, pose);
  // Damaged joints may put a vertex where no 32-bit number reaches.
  for (let i = 0; i < positions.length; i++) if (!(Math.abs(positions[i]) < LARGEST_COORDINATE)) positions[i] = 0;
  const box = boundsOf({ positions, indices: mesh.indices });
  const shift = originFor(box);
  const { streams } = withoutRigStreams(mesh);
  for (const [name, values] of Object.entries(turned)) if (values) streams[name] = values;
  streams.positions = measuredFrom(shift, positions);
  return {
    ...mesh,
    streams,
    origin: pose.joints ? shift : along(mesh.origin, shift, 1),
    bounds: boundsFrom(shift, box),
  };
}

/** A model with a rig, as a plain one in that pose. `from` is its origin, if that is settled. */
export function posedModel(model: Model, pose: RigPose = poseOf(model), from?: Vec3): Model {
  const meshes: ModelMesh[] = [];
  const numbers = new Map<string, number>();
  const nodes = pose.nodes.map((node, index) => {
    if (node.mesh === undefined) return node;
    const own = pose.meshes.get(index);
    // Nodes that give a mesh the same weights go on sharing it. A skinned mesh has only one node.
    const key = [node.mesh, own?.weights].join();
    const mesh = model.meshes[node.mesh];
    if (!numbers.has(key)) numbers.set(key, meshes.push(own ? posedMesh(mesh, own) : mesh) - 1);
    return { ...node, mesh: numbers.get(key) };
  });
  const whole = unionOf(boundsByNode({ nodes, meshes }).values());
  const origin = from ?? originFor(whole);
  const posed = { ...model, nodes, meshes, origin, bounds: boundsFrom(origin, whole) };
  delete posed.rig;
  return posed;
}
