import { forEachTriangle } from '../../core/geometry/edges.js';
import type { Mesh } from '../../core/geometry/mesh.js';
import { idOf, oncePer } from '../../core/identity.js';
import { along } from '../../core/math.js';
import type { Coloring } from '../../core/plot/coloring.js';
import type { Vec3 } from '../../core/geometry/types.js';
import frag from '../../shaders/colormap.frag.glsl';
import vert from '../../shaders/colormap.vert.glsl';
import { uploadsOf, type Layout, type Streamed } from '../buffers.js';
import type { Inputs } from '../draw-call.js';
import { isDepthOnly, type Frame } from '../frame.js';
import type { Feature } from '../registry.js';

/** sRGB. A grey that only the map `gray` and the middle of `coolwarm` come near. */
const GRAY_FOR_NO_VALUE = [0.6, 0.6, 0.6];
const PINK_FOR_NO_VALUE = [0.85, 0.3, 0.6];
/** In CSS pixels. */
const CONTOUR_WIDTH = 1;
const NO_STOPS = new Uint8Array(3);
/** The viewer's own `ambient`, and what takes its place so that a colour can be matched to the legend from any side. */
const [USUAL_AMBIENT, SOFT_AMBIENT] = [0.1, 0.62];

export const COLORMAP_FRAG = { name: 'colormap-frag', frag, order: 1 };
const CHUNKS = [{ name: 'colormap-vert', vert }, COLORMAP_FRAG];

/** A colour that is not one of the map's. */
function colorOfNoValue(stops: Uint8Array): number[] {
  const isGray = (at: number): boolean =>
    Math.max(...stops.subarray(at, at + 3)) - Math.min(...stops.subarray(at, at + 3)) < 10;
  return isGray(0) && isGray(stops.length - 3) ? PINK_FOR_NO_VALUE : GRAY_FOR_NO_VALUE;
}

export function colormapUniforms(
  frame: Frame,
  { stops = NO_STOPS, scale: [start, length], contourStep }: Coloring,
  hasPlateau = false,
): Inputs {
  const width = stops.length / 3;
  const options = { data: stops, width, height: 1, format: 'rgb', mag: 'linear', min: 'linear' } as const;
  return {
    mlStops: frame.use(stops, () => frame.device.regl.texture(options)),
    mlStopScale: [1 - 1 / width, 0.5 / width, stops === NO_STOPS ? 0 : 1],
    mlNoValue: colorOfNoValue(stops),
    mlContours: contourStep
      ? [length / contourStep, (start / contourStep) % 1, CONTOUR_WIDTH * frame.view.pixelRatio, Number(hasPlateau)]
      : [0, 0, 0, 0],
  };
}

/** Softens the built-in light, unless the page lights the scene itself. */
function softLight({ view: { lights, list, ambient }, uniforms }: Frame): Inputs {
  const isBuiltIn = lights.length === 1 && !list.lights.length && ambient === USUAL_AMBIENT;
  const fraction = (1 - SOFT_AMBIENT) / (1 - USUAL_AMBIENT);
  const power = uniforms['mlLightPower[0]'] as Vec3;
  return isBuiltIn ? { mlAmbient: SOFT_AMBIENT, 'mlLightPower[0]': along([0, 0, 0], power, fraction) } : {};
}

/** Of a line's four corners, two have the level of its start and two that of its end. */
function atCorners(levels: Float32Array, layout: Layout): Float32Array {
  const [starts, ends] = [layout, layout.end!].map(({ arrange }) => arrange(levels, 2) as Float32Array);
  return starts.map((level, at) => (at & 4 ? ends[at] : level));
}

/** Whether some triangle of a mesh lies flat on a level line, as is common where heights are whole numbers. */
const plateausOf = oncePer(({ contourStep, valuesOf }: Coloring<Mesh>) =>
  oncePer((mesh: Mesh): boolean => {
    if (!contourStep) return false;
    const values = valuesOf(mesh);
    let found = false;
    forEachTriangle(mesh.data, (a, b, c) => {
      if (values[a] !== values[b] || values[a] !== values[c]) return;
      const count = values[a] / contourStep;
      found ||= Math.abs(count - Math.round(count)) < 1e-4;
    });
    return found;
  }),
);

/** Past this many points, a cloud's levels take half the memory, if none lies beyond the range or makes level lines. */
const LARGE_CLOUD = 1_000_000;
const POINTS_IN_A_PART = 2 ** 18;

function fitsShorts({ vertexCount, mode }: Mesh, { extremes, range, contourStep }: Coloring<Mesh>): boolean {
  return (
    mode === 'points' && vertexCount > LARGE_CLOUD && !contourStep && extremes[0] >= range[0] && extremes[1] <= range[1]
  );
}

/** As `levelsOf`, in fractions of 65,535. */
function shortLevels({ valuesOf, scale: [start, length] }: Coloring<Mesh>, mesh: Mesh): Streamed {
  const values = valuesOf(mesh);
  const scale = 0xffff / length;
  const part = new Uint16Array(POINTS_IN_A_PART * 2);
  function partFrom(first: number): Uint16Array {
    const count = Math.min(POINTS_IN_A_PART, values.length - first);
    for (let i = 0; i < count; i++) {
      const level = (values[first + i] - start) * scale + 0.5;
      part[i * 2] = level < 0 ? 0 : level > 0xffff ? 0xffff : level;
      part[i * 2 + 1] = Number.isNaN(level) ? 0 : 0xffff;
    }
    return part.subarray(0, count * 2);
  }
  function* parts(): Generator<Uint16Array> {
    for (let first = 0; first < values.length; first += POINTS_IN_A_PART) yield partFrom(first);
  }
  return { type: 'uint16', byteLength: values.length * 4, parts: parts() };
}

const colormap: Feature = (frame, { drawable: { mesh, lines, coloring: given } }, layout) => {
  const coloring = given as Coloring<Mesh> | undefined;
  if (!coloring || lines === 'edges' || lines === 'normals' || isDepthOnly(frame.overrides)) return undefined;
  // The buffers go when their colouring does. Lines have their own, with a vertex for each corner of a quad.
  const name = `${idOf(mesh)} ${idOf(layout?.uploads)}`;
  const normalized = !layout && fitsShorts(mesh, coloring);
  const buffer = uploadsOf(frame, coloring).buffer(name, layout?.version, () => {
    if (normalized) return shortLevels(coloring, mesh);
    const levels = coloring.levelsOf(mesh);
    return layout ? atCorners(levels, layout) : levels;
  });
  return {
    chunks: CHUNKS,
    defines: { COLORMAP: true },
    attributes: { mlVertexLevel: { buffer, size: 2, normalized } },
    uniforms: {
      ...colormapUniforms(frame, coloring, !lines && plateausOf(coloring)(mesh)),
      ...(coloring.stops && softLight(frame)),
    },
  };
};

export const features = [colormap];
