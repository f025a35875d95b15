import type { DrawConfig } from 'regl';
import { CORNERS } from '../core/geometry/topology.js';
import type { Indices } from '../core/geometry/types.js';
import type { Batch } from '../core/scene/draw-list.js';
import type { Material } from '../core/scene/material.js';
import light from '../shaders/light.glsl';
import frag from '../shaders/surface.frag.glsl';
import vert from '../shaders/surface.vert.glsl';
import { forBatch, PLACE } from './batch-shader.js';
import { streamAttribute, uploadsOf } from './buffers.js';
import { draftPoints, isCloudInOrder } from './draft-points.js';
import type { DrawCall } from './draw-call.js';
import type { Frame } from './frame.js';
import type { Chunk, Variant } from './shader.js';
import { MIRRORED, STEP_BACK } from './states.js';

const CHUNKS: Chunk[] = [PLACE, { name: 'light', frag: light }, { name: 'surface', vert, frag, order: 9 }];

/** A pixel fainter than this would round to nothing. */
const FAINTEST = 0.002;

export function eachLight(count: number, first = 0): string {
  let calls = '';
  for (let index = first; index < count; index++) calls += `add(${index}) `;
  return calls;
}

export function surfaceVariant(material: Omit<Material, 'linearColor'>, lights: number, points = false): Variant {
  const { shading, blended, hooks } = material;
  return {
    chunks: CHUNKS,
    defines: {
      LIGHTS: lights,
      'EACH_LIGHT(add)': eachLight(lights),
      SHOW: 'mlEncode',
      [shading.toUpperCase()]: !(points && shading === 'flat'),
      POINTS: points,
      SRGB_COLORS: material.srgbVertexColors,
      CUTOFF: blended || material.alphaCutoff !== undefined,
      BLEND: blended,
      SHADE: !!hooks?.fragment,
    },
    hooks,
  };
}

/** Fewer triangles than the mesh has, where those give the same picture, or fewer points for a draft. */
function coarserIndices(frame: Frame, batch: Batch): Indices | undefined {
  const { drawable, nodes, instances: rows, sphere } = batch;
  if (drawable.part!.primitive === 'points') return draftPoints(frame, batch);
  if (!drawable.detail || nodes.length > 1) return undefined;
  const { camera, height } = frame.view;
  const nearest = camera.orthographic ? 1 : Math.max(camera.depthOf(sphere.centre) - sphere.radius, 0);
  const pixelsPerUnit = (camera.focal * height) / 2 / nearest;
  const pixels = [0, 1, 2].map((axis) => Math.hypot(rows[axis], rows[4 + axis], rows[8 + axis]) * pixelsPerUnit);
  return drawable.detail.indicesFor(pixels, drawable.coloring);
}

function ownElements(frame: Frame, batch: Batch): DrawCall['elements'] {
  const { mesh } = batch.drawable;
  if (isCloudInOrder(batch)) return null;
  return uploadsOf(frame, mesh).elements('indices', mesh.versionOf('indices'), () => mesh.data.indices);
}

/** The call that draws a batch's triangles or points. */
export function surfaceCall(frame: Frame, batch: Batch): DrawCall {
  const { mesh, part, material } = batch.drawable;
  const { primitive, start, count } = part!;
  const { chunks, defines, hooks } = surfaceVariant(material, frame.view.lights.length, primitive === 'points');
  const coarser = coarserIndices(frame, batch) ?? frame.overrides.culler?.indicesOf(frame, batch);
  return forBatch(frame, batch, {
    chunks,
    defines,
    hooks,
    attributes: {
      mlPosition: streamAttribute(frame, mesh, 'positions'),
      mlNormal: streamAttribute(frame, mesh, 'normals'),
      mlUv: streamAttribute(frame, mesh, 'texCoords'),
      mlVertexColor: material.vertexColors && streamAttribute(frame, mesh, 'colors'),
    },
    uniforms: { mlCutoff: material.alphaCutoff ?? FAINTEST },
    elements: coarser ? uploadsOf(frame, coarser).elements('indices', 0, () => coarser) : ownElements(frame, batch),
    primitive,
    offset: coarser ? 0 : start,
    count: coarser?.length ?? count,
  });
}

/** The states that all of a batch's faces are drawn in. */
export function faceStates({ view }: Frame, { mirrored }: Batch): DrawConfig[] {
  const states = mirrored ? [MIRRORED] : [];
  return view.list.widestEdge ? [...states, STEP_BACK] : states;
}

export function countPrimitives(frame: Frame, batch: Batch, instances = batch.nodes.length): void {
  const { primitive, count } = batch.drawable.part!;
  frame.stats[primitive] += ((coarserIndices(frame, batch)?.length ?? count) / CORNERS[primitive]) * instances;
}
