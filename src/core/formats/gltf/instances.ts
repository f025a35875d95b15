import { MathUtils } from '@gltf-transform/core';
import type { Accessors } from './accessors.js';
import type { GltfFile } from './gltf-file.js';
import { IDENTITY, multiply, type Matrix, type Placement } from './scene.js';

const PARTS = [
  { name: 'TRANSLATION', fallback: [0, 0, 0] },
  { name: 'ROTATION', fallback: [0, 0, 0, 1] },
  { name: 'SCALE', fallback: [1, 1, 1] },
];

export interface Instances {
  count: number;
  matrixAt(instance: number): Matrix;
}

export function countInstances(gltf: GltfFile, { instances = {}, place }: Placement): number {
  const counts = Object.values(instances).map((index) => gltf.size(gltf.item('accessors', index, place).count, place));
  if (counts.some((count) => count !== counts[0]))
    throw gltf.error('the attributes of its instances differ in count', place);
  return counts[0] ?? 1;
}

export async function readInstances(gltf: GltfFile, accessors: Accessors, placement: Placement): Promise<Instances> {
  const { instances, matrix, place } = placement;
  if (!instances || PARTS.every(({ name }) => instances[name] === undefined))
    return { count: 1, matrixAt: () => matrix };
  const attributes = await Promise.all(
    PARTS.map(async ({ name, fallback }) =>
      instances[name] === undefined ? undefined : accessors.read(instances[name], [fallback.length], place),
    ),
  );
  return {
    count: countInstances(gltf, placement),
    matrixAt(instance): Matrix {
      const parts = PARTS.map(({ fallback }, part) =>
        fallback.map((value, i) => attributes[part]?.values[instance * fallback.length + i] ?? value),
      );
      return multiply(
        matrix,
        MathUtils.compose(...([...parts, [...IDENTITY]] as Parameters<typeof MathUtils.compose>)),
      );
    },
  };
}
