import type { SlotName } from './texture-slots.js';

type Vec3 = [number, number, number];

export type Wrap = 'repeat' | 'clamp' | 'mirror';

export type Filter = 'nearest' | 'linear';

/** `[a, b, c, d, e, f]`: an image is read at (a·u + c·v + e, b·u + d·v + f), with v up on both sides. */
export type UvTransform = [number, number, number, number, number, number];

/** An image as it lay in or beside a model, not yet decoded. Materials that share an image share this object. */
export interface ImageFile {
  name: string;
  bytes: Uint8Array;
}

/** An image, and how a material reads it. What the file does not say is left out. */
export interface TextureMap {
  image: ImageFile;
  /** 0 for the stream `texCoords`, 1 for `texCoords1`, and so on. */
  uvSet?: number;
  transform?: UvTransform;
  /** Along u and v. */
  wrap?: [Wrap, Wrap];
  magFilter?: Filter;
  minFilter?: Filter | `${Filter} mipmap ${Filter}`;
}

/** The factors of glTF's material model, which its maps multiply. Colours are linear. What is left out has glTF's default. */
export interface PhysicalMaterial {
  /** Left out: 0. */
  metalness?: number;
  /** Left out: 0.5. */
  roughness?: number;
  /** The roughness map holds glossiness, in its alpha. */
  glossiness?: boolean;
  /** Times its strength. */
  emissive?: Vec3;
  /** A map says where it glows. Where that is missing, it glows nowhere rather than all over. */
  glowsByMap?: boolean;
  normalScale?: number;
  occlusionStrength?: number;
  ior?: number;
  specular?: number;
  specularColor?: Vec3;
  clearcoat?: number;
  clearcoatRoughness?: number;
  clearcoatNormalScale?: number;
  sheenColor?: Vec3;
  sheenRoughness?: number;
  transmission?: number;
  thickness?: number;
  attenuationColor?: Vec3;
  attenuationDistance?: number;
  dispersion?: number;
  anisotropy?: number;
  /** In radians, anticlockwise from the tangent. */
  anisotropyRotation?: number;
  iridescence?: number;
  iridescenceIor?: number;
  /** Of the film, in nanometres. */
  iridescenceThinnest?: number;
  iridescenceThickest?: number;
}

/** Colour, maps and vertex colours multiply. */
export interface FileMaterial {
  name?: string;
  /** sRGB, 0 to 1. Left out where the file gives none. */
  color?: Vec3;
  opacity?: number;
  /** By default, blend when the opacity, a map or a vertex colour is transparent. */
  alphaMode?: 'opaque' | 'mask' | 'blend';
  alphaCutoff?: number;
  unlit?: boolean;
  /** Only where the material is physically based. */
  physical?: PhysicalMaterial;
  /** False: the backs of faces are not drawn. By default, they are. */
  doubleSided?: boolean;
  /** False: the mesh's vertex colours are not used. */
  vertexColors?: boolean;
  /** Vertex colours are interpolated across a face as sRGB values. By default, they are interpolated in linear light. */
  srgbVertexColors?: boolean;
  /** The colour map is laid over the colour by its alpha. `clip` says whether it ends at its border, along u and v. */
  decal?: { clip: [boolean, boolean] };
  maps?: Partial<Record<SlotName, TextureMap>>;
  /** Unpacks quantised texture coordinates, for an image that takes the place of the maps. */
  uvTransform?: UvTransform;
  /** @internal Where a clip moves some maps: what takes the place of their own transforms. */
  movedMaps?: Partial<Record<SlotName, UvTransform>>;
}
