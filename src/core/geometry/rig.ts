import type { FileMaterial, PhysicalMaterial } from './file-material.js';
import type { SlotName } from './texture-slots.js';

/** How one value changes. */
export interface Keys {
  interpolation: 'STEP' | 'LINEAR' | 'CUBICSPLINE';
  /** In seconds, never falling. */
  times: Float32Array;
  /** A value for each key. In a spline it stands between the tangents that lead in and out. */
  values: Float32Array;
  /** Where several clips play at once: the duration of its own, after which it starts again. */
  period?: number;
}

export type LightPath = 'color' | 'intensity' | 'range' | 'innerConeAngle' | 'outerConeAngle';

/** The keys of one property of a node or of its light. */
export interface Track extends Keys {
  /** Indices in the model's `nodes`: several, where the file's node has several parents. */
  nodes: number[];
  /** A number is that of one morph target. */
  path: 'translation' | 'rotation' | 'scale' | 'weights' | 'visible' | LightPath | number;
}

/** The keys of one property of a material. */
export interface MaterialTrack extends Keys {
  material: FileMaterial;
  path: keyof PhysicalMaterial | 'baseColor' | 'alphaCutoff' | 'emissiveStrength' | 'offset' | 'angle' | 'scale';
  /** For the transform of a texture, the slots that read it. */
  slots?: SlotName[];
  /** The file's own values of the properties that this one is combined with. */
  rest?: Partial<Record<MaterialTrack['path'], number[]>>;
}

export interface Clip {
  name: string;
  /** The time of its last key, in seconds. */
  duration: number;
  tracks: Track[];
  materialTracks?: MaterialTrack[];
  /** It stands for several, whose tracks each start again by themselves. */
  isSeveral?: boolean;
}

/** The joints that a mesh's `joints0`, `joints1`… streams number. The `weights` of each vertex add up to 1. */
export interface Skin {
  /** Indices in the model's `nodes`. */
  joints: number[];
  /** Sixteen numbers for each joint. */
  inverseBinds: Float32Array;
}

/** A node whose mesh has a skin, morph targets or both. */
export interface Deformer {
  node: number;
  skin?: Skin;
  /** The names of the morph targets: their numbers, where the file gives none. */
  targets: string[];
  /** Of each target, at rest. */
  weights: number[];
}

/** All that can move in a model. The meshes of a model that has a rig are not yet posed. */
export interface Rig {
  clips: Clip[];
  deformers: Deformer[];
  /** The nodes that some clip moves, with all below them, and the deformers. */
  moving: number[];
}

/** The streams that a morph target can change, in the order in which the GPU holds them. */
export const MORPHED_STREAMS = ['positions', 'normals', 'tangents'] as const;

/** The stream with what a target adds to another: three numbers a vertex. */
export const targetStream = (target: number, stream: string): string => `target${target}:${stream}`;

export const isRigStream = (name: string): boolean => /^(joints|weights|target)\d/.test(name);

/** The joints and the weights of each set of four. */
export function influencesOf<Values>(streams: Record<string, Values | undefined>): [Values, Values][] {
  const sets: [Values, Values][] = [];
  for (let set = 0; streams[`joints${set}`] && streams[`weights${set}`]; set++) {
    sets.push([streams[`joints${set}`]!, streams[`weights${set}`]!]);
  }
  return sets;
}
