import { MORPHED_STREAMS, targetStream } from '../../geometry/rig.js';
import { MAX_MORPH_TARGETS } from '../limits.js';
import { counted } from '../model-file.js';
import type { RawMesh } from '../raw-model.js';
import type { Accessors } from './accessors.js';
import type { GltfFile } from './gltf-file.js';
import { fillFlatNormals, gather } from './mesh.js';
import type { Piece, PiecePlan } from './primitives.js';

const ATTRIBUTES = ['POSITION', 'NORMAL', 'TANGENT'];

/** A mesh of the model, with the primitives that it was joined from. */
export interface JoinedMesh {
  mesh: RawMesh;
  plans: PiecePlan[];
  pieces: Piece[];
}

/**
 * Adds the streams of a mesh's morph targets, and returns their names. `reserve` is told first how many vectors they
 * take, and may throw.
 */
export async function readTargets(
  gltf: GltfFile,
  accessors: Accessors,
  { mesh, plans, pieces }: JoinedMesh,
  index: number,
  reserve: (vectors: number) => void,
): Promise<string[]> {
  const lists = plans.map(({ definition, place }) => gltf.list(definition.targets, `${place}.targets`));
  const count = lists.reduce((most, { length }) => Math.max(most, length), 0);
  if (count > MAX_MORPH_TARGETS) {
    throw gltf.error(`it has more than the limit of ${counted(MAX_MORPH_TARGETS, 'morph target')}`, `meshes[${index}]`);
  }
  const { positions } = mesh;
  const kinds = MORPHED_STREAMS.filter((name) => name === 'positions' || mesh.streams[name]);
  reserve((positions.length / 3) * count * kinds.length);

  const streams: Record<string, Float32Array> = {};
  const reads: Promise<void>[] = [];
  let end = 0;
  pieces.forEach(({ vertices, attributes, isFlat }, piece) => {
    const range = [end, (end += vertices.length * 3)];
    const fraction = (target: number, name: string): Float32Array =>
      (streams[targetStream(target, name)] ??= new Float32Array(positions.length)).subarray(...range);

    const readTarget = async (listed: Record<string, number>, target: number): Promise<void> => {
      const place = `${plans[piece].place}.targets[${target}]`;
      if (Object.keys(gltf.object(listed, place)).some((name) => !ATTRIBUTES.includes(name))) {
        gltf.file.warn('morph targets change only positions, normals and tangents here');
      }
      const readStream = async (name: string, kind: number): Promise<void> => {
        const accessor = listed[ATTRIBUTES[kind]];
        if (accessor === undefined || !attributes.has(name)) return;
        const attribute = await accessors.read(accessor, [3], place);
        const wanted = attributes.get('positions')!.count;
        if (attribute.count < wanted) {
          throw gltf.error(`it has ${attribute.count} of ${ATTRIBUTES[kind]} for ${wanted} positions`, place);
        }
        gather(attribute, vertices, fraction(target, name));
      };
      await Promise.all(MORPHED_STREAMS.map(readStream));
      if (!isFlat) return;
      // With no normals in the file, each target has flat ones of its own.
      const [moves, turns] = [fraction(target, 'positions'), fraction(target, 'normals')];
      const moved = positions.slice(...range).map((value, i) => value + moves[i]);
      fillFlatNormals(moved as Float64Array, turns);
      mesh.streams.normals!.subarray(...range).forEach((value, i) => (turns[i] -= value));
    };
    reads.push(...lists[piece].map(readTarget));
  });
  await Promise.all(reads);
  Object.assign(mesh.streams, streams);

  // The specification has no place for the names, and notes that exporters put them here.
  const names = gltf.item('meshes', index, '').extras?.targetNames ?? plans[0]?.definition.extras?.targetNames;
  return Array.from({ length: count }, (_, target) => {
    const name: unknown = Array.isArray(names) && names[target];
    // The `morph` attribute could not spell a name with these in it.
    return (typeof name === 'string' && name.replace(/[:;=]/g, '_').trim()) || String(target);
  });
}
