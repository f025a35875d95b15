import type { Vec3 } from '../../geometry/types.js';
import type { UnitShape } from '../surface-node.js';

export interface ClothShape {
  width: number;
  depth: number;
  segments: number;
  pins: 'none' | 'corners' | 'two-corners' | 'edge';
}

/** Gravity and wind are world vectors; the rest run from 0 to 1. */
export interface ClothForces {
  gravity: Vec3;
  wind: Vec3;
  stiffness: number;
  bending: number;
  friction: number;
}

export interface Collider {
  kind: UnitShape;
  /** Column-major, from that shape to the world. */
  matrix: ArrayLike<number>;
}

export interface ClothWorld {
  /** Column-major, from the cloth's own space to the world. */
  matrix: ArrayLike<number>;
  colliders: Collider[];
}
