import createDecoder, {
  type DracoMesh,
  type DracoModule,
  type DracoType,
} from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { MAX_INDICES } from '../limits.js';
import { ARRAY_TYPES, type Values } from './accessors.js';

export interface DracoRequest {
  id: number;
  componentType: number;
}

export interface DracoResult {
  indices?: Uint32Array;
  attributes: { values: Values; size: number }[];
}

/** Gives nothing if the data is damaged. */
export type DecodeDraco = (bytes: Uint8Array, requests: DracoRequest[]) => DracoResult | undefined;

const TYPES: Record<number, DracoType> = {
  5120: 'DT_INT8',
  5121: 'DT_UINT8',
  5122: 'DT_INT16',
  5123: 'DT_UINT16',
  5125: 'DT_UINT32',
  5126: 'DT_FLOAT32',
};
/** The byte of a Draco header that is 0 for a point cloud. */
const GEOMETRY_KIND = 7;

/** A decoder for one file: its memory never shrinks, and damaged data can leave it unusable. */
export async function startDraco(loadWasm: () => Promise<Uint8Array>): Promise<DecodeDraco> {
  const wasmBinary = await loadWasm();
  // What it would print is also what it throws.
  const draco = await createDecoder({ wasmBinary, printErr: () => undefined });
  return (bytes, requests) => {
    try {
      return decode(draco, bytes, requests);
    } catch {
      return undefined;
    }
  };
}

function decode(draco: DracoModule, bytes: Uint8Array, requests: DracoRequest[]): DracoResult {
  const check = (ok: unknown): void => {
    if (!ok) throw new Error('Draco refused the data.');
  };
  const withMemory = <Result>(length: number, use: (address: number) => Result): Result => {
    const address = draco._malloc(length);
    check(address);
    const result = use(address);
    draco._free(address);
    return result;
  };
  const copyOut = (length: number, write: (address: number) => boolean): ArrayBuffer =>
    withMemory(length, (address) => {
      check(write(address));
      return draco.HEAPU8.buffer.slice(address, address + length);
    });

  const decoder = new draco.Decoder();
  const isCloud = bytes[GEOMETRY_KIND] === 0;
  const mesh: DracoMesh = isCloud ? new draco.PointCloud() : new draco.Mesh();
  withMemory(bytes.length, (address) => {
    draco.HEAPU8.set(bytes, address);
    check(decoder[isCloud ? 'DecodeArrayToPointCloud' : 'DecodeArrayToMesh'](address, bytes.length, mesh).ok());
  });
  const corners = isCloud ? 0 : mesh.num_faces() * 3;
  check(corners <= MAX_INDICES && mesh.num_points() <= MAX_INDICES);

  const attributes = requests.map(({ id, componentType }) => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    check(attribute.ptr);
    const [type, Array] = [TYPES[componentType], ARRAY_TYPES.get(componentType)!];
    const size = attribute.num_components();
    const length = mesh.num_points() * size * Array.BYTES_PER_ELEMENT;
    const buffer = copyOut(length, (to) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], length, to),
    );
    return { values: new Array(buffer), size };
  });
  const indices = isCloud
    ? undefined
    : new Uint32Array(copyOut(corners * 4, (to) => decoder.GetTrianglesUInt32Array(mesh, corners * 4, to)));
  draco.destroy(mesh);
  draco.destroy(decoder);
  return { indices, attributes };
}
