import type { Mesh } from './mesh.js';
import { checkRange, generatedMesh, scaled } from './shape.js';
import { indexArray } from './topology.js';

export interface UvSphereOptions {
  segments?: number;
  rings?: number;
  radius?: number;
}

/**
 * Poles on y; the middle of the map faces +z. The seam has its vertices twice, and each pole one for every segment,
 * since they differ in u.
 */
export function uvSphere({ segments = 20, rings = 20, radius = 1 }: UvSphereOptions = {}): Mesh {
  checkRange('segments', segments, 3, 2048);
  checkRange('rings', rings, 2, 2048);
  const stride = segments + 1;
  const vertexCount = stride * (rings - 1) + 2 * segments;
  const normals = new Float32Array(vertexCount * 3);
  const texCoords = new Float32Array(vertexCount * 2);
  const longitude = (segment: number): number => ((segment % segments) / segments - 0.5) * 2 * Math.PI;
  const sines = Float64Array.from({ length: stride }, (_, segment) => Math.sin(longitude(segment)));
  const cosines = Float64Array.from({ length: stride }, (_, segment) => Math.cos(longitude(segment)));

  for (let ring = 0, vertex = 0; ring <= rings; ring++) {
    const pole = ring === 0 || ring === rings;
    const width = pole ? 0 : Math.sin((ring / rings) * Math.PI);
    const y = Math.cos((ring / rings) * Math.PI);
    const v = 1 - ring / rings;
    const shift = pole ? 0.5 : 0;
    for (let segment = 0, end = pole ? segments : stride; segment < end; segment++, vertex++) {
      normals[vertex * 3] = sines[segment] * width;
      normals[vertex * 3 + 1] = y;
      normals[vertex * 3 + 2] = cosines[segment] * width;
      texCoords[vertex * 2] = (segment + shift) / segments;
      texCoords[vertex * 2 + 1] = v;
    }
  }

  const indices = indexArray(6 * segments * (rings - 1), vertexCount);
  for (let ring = 0, at = 0; ring < rings; ring++) {
    let above = ring ? ring * stride - 1 : 0;
    let below = (ring + 1) * stride - 1;
    const atSouthPole = ring === rings - 1;
    for (let segment = 0; segment < segments; segment++, above++, below++) {
      if (!atSouthPole) {
        indices[at++] = above;
        indices[at++] = below;
        indices[at++] = below + 1;
      }
      if (ring > 0) {
        indices[at++] = above;
        indices[at++] = atSouthPole ? below : below + 1;
        indices[at++] = above + 1;
      }
    }
  }
  return generatedMesh(scaled(normals, radius), normals, texCoords, indices);
}
