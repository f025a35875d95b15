// The package has no types. These are the parts of it that are used.
declare module 'draco3dgltf/draco_decoder_gltf.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export interface DracoMesh {
    num_points(): number;
    num_faces(): number;
  }
  export interface DracoAttribute {
    /** Zero when there is no such attribute. */
    ptr: number;
    num_components(): number;
  }
  export interface DracoDecoder {
    DecodeArrayToMesh(address: number, length: number, mesh: DracoMesh): { ok(): boolean };
    DecodeArrayToPointCloud(address: number, length: number, mesh: DracoMesh): { ok(): boolean };
    GetAttributeByUniqueId(mesh: DracoMesh, id: number): DracoAttribute;
    GetAttributeDataArrayForAllPoints(
      mesh: DracoMesh,
      attribute: DracoAttribute,
      type: number,
      length: number,
      address: number,
    ): boolean;
    GetTrianglesUInt32Array(mesh: DracoMesh, length: number, address: number): boolean;
  }
  export type DracoType = 'DT_INT8' | 'DT_UINT8' | 'DT_INT16' | 'DT_UINT16' | 'DT_UINT32' | 'DT_FLOAT32';
  export interface DracoModule extends Record<DracoType, number> {
    Decoder: new () => DracoDecoder;
    Mesh: new () => DracoMesh;
    PointCloud: new () => DracoMesh;
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(length: number): number;
    _free(address: number): void;
    destroy(object: object): void;
  }
  export default function createDecoder(options: {
    wasmBinary: Uint8Array;
    printErr(text: string): void;
  }): Promise<DracoModule>;
}
