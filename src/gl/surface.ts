import type { DrawConfig } from 'regl';
import { CORNERS } from '../core/geometry/topology.js';
import type { Batch } from '../core/scene/draw-list.js';
import type { Material } from '../core/scene/material.js';
import light from '../shaders/light.glsl';
import frag from '../shaders/surface.frag.glsl';
import vert from '../shaders/surface.vert.glsl';
import { forBatch, PLACE } from './batch-shader.js';
import { streamAttribute, uploadsOf } from './buffers.js';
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

/** The call that draws a batch's triangles or points. */
export function surfaceCall(frame: Frame, batch: Batch): DrawCall {
  const { mesh, part, material } = batch.drawable;
  const { primitive, start, count } = part!;
  const { chunks, defines, hooks } = surfaceVariant(material, frame.view.lights.length, primitive === 'points');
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
    elements: uploadsOf(frame, mesh).elements('indices', mesh.versionOf('indices'), () => mesh.data.indices),
    primitive,
    offset: start,
    count,
  });
}

/** The states that all of a batch's faces are drawn in. */
export function faceStates({ view }: Frame, { mirrored }: Batch): DrawConfig[] {
  const states = mirrored ? [MIRRORED] : [];
  return view.list.widestEdge ? [...states, STEP_BACK] : states;
}

export function countPrimitives(frame: Frame, { drawable, nodes }: Batch, instances = nodes.length): void {
  const { primitive, count } = drawable.part!;
  frame.stats[primitive] += (count / CORNERS[primitive]) * instances;
}
