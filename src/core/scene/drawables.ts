import { toLinear, type Rgba } from '../color.js';
import type { Mesh } from '../geometry/mesh.js';
import type { Indices, Part } from '../geometry/types.js';
import { idOf } from '../identity.js';
import type { Mat4 } from '../math.js';
import type { Coloring } from '../plot/coloring.js';
import { resolveMaterial, type MapImages, type Material, type MaterialSettings } from './material.js';

/** Knows fewer triangles for a mesh, which give the same picture where it is drawn small. */
export interface Detail {
  /** `pixels` are the most that one unit of the vertices' x, y and z covers. Nothing, if all the triangles are needed. */
  indicesFor(pixels: number[], coloring?: Coloring): Indices | undefined;
}

/** What a tag says of how its surface is drawn. */
export interface SurfaceSettings extends MaterialSettings {
  wireframe?: boolean;
  edges?: boolean;
  edgeAngle?: number | null;
  showNormals?: boolean;
  lineWidth: number;
  lineColor?: Rgba;
  pointSize?: number;
  /** `[nx, ny, nz, d]` in the node's own space. */
  section?: number[] | null;
  coloring?: Coloring;
  detail?: Detail;
}

/** The joints and morph weights of a mesh. Each new pose is a new object. */
export interface DrawnPose {
  /** The same from one pose to the next. */
  holder: object;
  joints?: Mat4[];
  weights: number[];
}

/** A part of a mesh with its material: all that a draw needs but a place. */
export interface Drawable {
  mesh: Mesh;
  /** Left out: the whole mesh. */
  part?: Part;
  material: Material;
  /** Which of its lines are drawn, in place of its faces. */
  lines?: 'part' | 'edges' | 'wireframe' | 'normals' | 'guide';
  /** Of the edges or the wireframe, only borders, silhouettes and edges sharper than this are drawn. */
  edgeAngle?: number;
  /** Of lines or points, in CSS pixels. */
  width?: number;
  /** Mesh to the space that `displace` works in. Only with that hook; else it is part of each instance's matrix. */
  shape?: Mat4;
  pose?: DrawnPose;
  /** Each vertex moves by `amount` times its three numbers of `directions`. */
  explode?: { directions: Float32Array; amount: number };
  /** A cap is hatched one way or the other, and an inside that has no cap is darker. */
  cutFace?: 'rising' | 'falling' | 'inside';
  /** Only the outside of it can be seen from outside. */
  convex?: boolean;
  coloring?: Coloring;
  detail?: Detail;
  /** Those with the same key are instances of one draw. */
  key?: string;
  /** Nothing in it is its own node's, so another node with the same geometry and settings may draw it too. */
  suitsTwins?: boolean;
}

/** What a node knows of a mesh, beyond its settings. */
export interface MeshContext {
  owner: object;
  shape: Mat4;
  convex?: boolean;
  images?: MapImages;
}

/** In place of an angle: the mesh's own `borders`. */
export const FACE_BORDERS = -2;

const EDGE_COLOR: Rgba = [0.05, 0.09, 0.18, 0.7];
const NORMAL_COLOR: Rgba = [0.95, 0.45, 0.1, 1];

export const isCut = ({ section }: Pick<SurfaceSettings, 'section'>): boolean => !!section?.slice(0, 3).some(Boolean);

/** Everything but the colour, which each instance has of its own. */
function batchKey({ mesh, part, material, ...plain }: Drawable, owner?: object): string {
  const maps = material.maps && Object.values(material.maps).map(({ image, wrap }) => [idOf(image), wrap]);
  const shared = { ...material, linearColor: undefined, maps, hooks: idOf(material.hooks) };
  return JSON.stringify([idOf(mesh), part?.start, idOf(owner), shared, plain]);
}

/** The faces, lines and points that show a mesh, or some of its parts. */
export function drawablesOf(
  mesh: Mesh,
  settings: SurfaceSettings,
  context: MeshContext,
  parts = mesh.data.parts,
): Drawable[] {
  const { data } = mesh;
  const { hooks, wireframe } = settings;
  const shape = hooks?.vertex ? context.shape : undefined;
  const lineColor = settings.lineColor && toLinear(settings.lineColor);
  const drawables: Drawable[] = [];
  const addLines = (lines: Drawable['lines'], linearColor: Rgba, part?: Part, vertexColors?: boolean): void => {
    const material: Material = { linearColor, shading: 'unlit', blended: true, vertexColors, hooks };
    const usual = lines === 'edges' && data.borders ? FACE_BORDERS : undefined;
    const edgeAngle = lines === 'edges' || lines === 'wireframe' ? (settings.edgeAngle ?? usual) : undefined;
    drawables.push({ mesh, part, material, shape, lines, edgeAngle, width: settings.lineWidth });
  };

  let hasFaces = false;
  for (const part of parts) {
    const material = resolveMaterial(data, part, settings, context.images);
    if (part.primitive === 'points') drawables.push({ mesh, part, material, shape, width: settings.pointSize });
    else if (part.primitive === 'triangles' && !wireframe) {
      const detail = hooks?.vertex ? undefined : settings.detail;
      drawables.push({ mesh, part, material, shape, convex: context.convex && !hooks, detail });
      hasFaces = true;
    } else {
      // A textured surface is white underneath, which would not show on a white page.
      const other =
        lineColor ?? (material.maps?.color && !settings.color ? toLinear(settings.defaultColor) : undefined);
      const color: Rgba = other ? [other[0], other[1], other[2], other[3] * settings.opacity] : material.linearColor;
      addLines(part.primitive === 'lines' ? 'part' : 'wireframe', color, part, material.vertexColors && !lineColor);
    }
  }
  if (settings.edges && hasFaces) addLines('edges', lineColor ?? toLinear(EDGE_COLOR));
  if (settings.showNormals && data.streams.normals) addLines('normals', lineColor ?? toLinear(NORMAL_COLOR));

  // What is transparent takes its own place in the order of depth, and what is cut has its own plane. Thick glass
  // absorbs by its own model's units.
  const transparent = drawables.some(({ material, lines }) => material.blended && !lines);
  for (const drawable of drawables) {
    if (!drawable.lines || !lineColor) drawable.coloring = settings.coloring;
    const apart =
      isCut(settings) || drawable.material.physical?.thickness || (transparent && drawable.material.blended);
    drawable.key = batchKey(drawable, apart ? context.owner : undefined);
    drawable.suitsTwins = !apart && !shape;
  }
  return drawables;
}
