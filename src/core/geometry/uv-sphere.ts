import type { Mesh } from './mesh.js';
import { checkRange, generatedMesh, scaled } from './shape.js';
import { indexArray } from './topology.js';
import type { Indices } from './types.js';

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
  const indices = indexArray(6 * segments * (rings - 1), vertexCount);
  const equator = meridians(segments, stride, 0);
  const pole = meridians(segments, segments, 0.5);
  const firstOf = (ring: number): number => (ring ? ring * stride - 1 : 0);

  // A row to a call: small functions are optimised while the first sphere is still being built.
  for (let ring = 0; ring <= rings; ring++) {
    const isPole = ring === 0 || ring === rings;
    const angle = (ring / rings) * Math.PI;
    const width = isPole ? 0 : Math.sin(angle);
    writeRing(normals, texCoords, firstOf(ring), isPole ? pole : equator, width, Math.cos(angle), 1 - ring / rings);
  }
  for (let ring = 1; ring < rings - 1; ring++) writeBand(indices, (6 * ring - 3) * segments, firstOf(ring), segments);
  const [lastRing, south] = [firstOf(rings - 1), firstOf(rings)];
  for (let segment = 0; segment < segments; segment++) {
    indices.set([segment, segments + segment, segments + segment + 1], 3 * segment);
    indices.set(
      [lastRing + segment, south + segment, lastRing + segment + 1],
      indices.length - 3 * (segments - segment),
    );
  }
  return generatedMesh(scaled(normals, radius), normals, texCoords, indices);
}

/** The x, z and u of each vertex round a ring of radius 1. */
function meridians(segments: number, count: number, shift: number): Float64Array {
  const table = new Float64Array(count * 3);
  for (let segment = 0; segment < count; segment++) {
    const longitude = ((segment % segments) / segments - 0.5) * 2 * Math.PI;
    table[segment * 3] = Math.sin(longitude);
    table[segment * 3 + 1] = Math.cos(longitude);
    table[segment * 3 + 2] = (segment + shift) / segments;
  }
  return table;
}

function writeRing(
  normals: Float32Array,
  texCoords: Float32Array,
  first: number,
  table: Float64Array,
  width: number,
  y: number,
  v: number,
): void {
  for (let from = 0, normal = first * 3, uv = first * 2; from < table.length; from += 3, normal += 3, uv += 2) {
    normals[normal] = table[from] * width;
    normals[normal + 1] = y;
    normals[normal + 2] = table[from + 1] * width;
    texCoords[uv] = table[from + 2];
    texCoords[uv + 1] = v;
  }
}

/** Two triangles a segment, between the ring that starts at `first` and the next. */
function writeBand(indices: Indices, at: number, first: number, segments: number): void {
  for (let above = first, below = first + segments + 1; above < first + segments; above++, below++, at += 6) {
    indices[at] = indices[at + 3] = above;
    indices[at + 1] = below;
    indices[at + 2] = indices[at + 4] = below + 1;
    indices[at + 5] = above + 1;
  }
}
