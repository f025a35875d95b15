import { sliceOf } from '../cells/slice.js';
import { toLinear, type Rgba } from '../color.js';
import { Mesh } from '../geometry/mesh.js';
import type { Placement } from '../geometry/placements.js';
import { sharedPlane } from '../geometry/shared-shapes.js';
import type { Bounds } from '../geometry/types.js';
import {
  along,
  distance,
  dot,
  identity,
  invert,
  isMirroring,
  multiply,
  perpendiculars,
  transformSphere,
  translation,
  unit,
  type BoundingSphere,
  type Mat4,
} from '../math.js';
import { Batch, type Draw, type DrawList } from '../scene/draw-list.js';
import { drawablesOf, type Drawable, type SurfaceSettings } from '../scene/drawables.js';
import { tightSphereOf } from '../scene/fit.js';
import { resolveMaterial, type Material } from '../scene/material.js';
import type { SurfaceNode } from '../scene/surface-node.js';
import { finishOf, type Finish } from './arrangement.js';
import type { AssembledModel } from './assembled-model.js';
import { bodiesOf, facesOf, solidsOf, splitByMaterial, type Body } from './bodies.js';
import { traceCut } from './cut-outline.js';
import { guideLines } from './guides.js';
import { displaces } from './linkage.js';
import { afterHook, drawnForm } from './pieces.js';

const OUTLINE_COLOR: Rgba = [0.05, 0.09, 0.18, 0.9];
const OUTLINE_WIDTH = 1.5;

/** The face that closes a cut solid, wherever the plane is inside `solid`. */
export interface CapDraw extends Draw {
  solid: Batch[];
  /** A square in the plane, large enough to cover it. */
  face: Batch;
  /** Where the solid is one part. */
  placements: Placement[];
}

/** A cap, before its node is placed in the world. */
interface Cap {
  faces: { drawable: Drawable; matrix: Mat4 }[];
  face: Drawable;
  placements: Placement[];
  size: number;
}

/** A plane as it is before `matrix` has moved the points. */
const planeBefore = (matrix: Mat4, plane: number[]): number[] =>
  [0, 4, 8, 12].map((at) => plane.reduce((sum, value, row) => sum + value * matrix[at + row], 0));

function crosses(plane: number[], { min, max }: Bounds): boolean {
  const extreme = (pick: (a: number, b: number) => number): number =>
    min.reduce((sum, low, axis) => sum + pick(plane[axis] * low, plane[axis] * max[axis]), plane[3]);
  return extreme(Math.min) <= 0 && extreme(Math.max) > 0;
}

/** The section of one node, for as long as its model and its settings stay as they are. */
export class Cut {
  readonly #node: SurfaceNode<AssembledModel>;
  readonly #settings: SurfaceSettings;
  readonly #color?: Rgba;
  /** In the node's own space, and in that which its pieces are placed in. */
  readonly #plane: number[];
  readonly #inPieces: number[];
  readonly #caps: Cap[];
  readonly #outline: Drawable[];
  /** The cut through solid cells, which takes the place of the caps. */
  readonly #slice?: Drawable[];
  /** Those with faces that no cap closes. */
  readonly #openMeshes: Set<Mesh>;

  /** Without a `color`, each cap has its part's, and is hatched. */
  constructor(node: SurfaceNode<AssembledModel>, color?: Rgba) {
    const settings = (this.#settings = node.settings!);
    const [x, y, z, d] = settings.section!;
    [this.#node, this.#color, this.#plane] = [node, color, [x, y, z, -d]];
    this.#inPieces = settings.hooks?.vertex ? this.#plane : planeBefore(node.shape, this.#plane);

    const { bodies, solids } = this.#findSolids();
    this.#slice = this.#sliceCells();
    const capped = new Set(this.#slice ? bodies : solids.flat());
    this.#openMeshes = new Set(bodies.filter((body) => !capped.has(body)).map(({ mesh }) => mesh));
    const ends: number[] = [];
    const crossed = new Set(
      bodies.filter((body) => {
        if (this.#isHidden(body) || this.#settingsOf(body).wireframe) return false;
        // Where a hook or a skin puts the vertices, only the GPU knows.
        if (this.#facesOf(body).some(({ shape, pose }) => shape ?? pose)) return true;
        const matrix = this.#matrixOf(body);
        const plane = planeBefore(matrix, this.#inPieces);
        if (crosses(plane, body.bounds)) traceCut(body, plane, matrix, ends);
        return crosses(plane, body.bounds);
      }),
    );
    this.#outline = guideLines(ends, settings.lineColor ?? OUTLINE_COLOR, OUTLINE_WIDTH * settings.lineWidth);
    // The first cap at a pixel stays, so a bolt shows within the plate that it overlaps.
    this.#caps = (this.#slice ? [] : solids)
      .filter((solid) => solid.some((body) => crossed.has(body)))
      .map((solid) => this.#capOf(solid))
      .sort((a, b) => a.size - b.size);
  }

  collect(list: DrawList, batches: Batch[], sphere: BoundingSphere): void {
    const node = this.#node;
    const inWorld = planeBefore(multiply(invert(node.world), translation(list.origin)), this.#plane);
    for (const batch of new Set(batches)) {
      const { drawable, placements, nodes, blended } = batch;
      batch.section = nodes.length > 1 ? inWorld : planeBefore(placements[0]?.matrix ?? identity(), this.#inPieces);
      const showsInside = !blended && drawable.part?.primitive === 'triangles' && this.#openMeshes.has(drawable.mesh);
      drawable.cutFace = showsInside ? 'inside' : undefined;
    }

    const placing = this.#settings.hooks?.vertex ? node.world : multiply(node.world, node.shape);
    const square = multiply(node.world, this.#square());
    for (const { faces, face, placements } of this.#caps) {
      const solid = faces.map(({ drawable, matrix }) => {
        const world = multiply(placing, matrix);
        const batch = new Batch(drawable, isMirroring(world)).add(node, world, sphere, list.origin);
        return Object.assign(batch, { section: planeBefore(matrix, this.#inPieces) });
      });
      const cap: CapDraw = {
        kind: 'cap',
        blended: false,
        sphere,
        nodes: [node],
        solid,
        placements,
        face: Object.assign(new Batch(face).add(node, square, sphere, list.origin), { clip: list.clipFor?.(node) }),
      };
      list.draws.push(cap);
    }
    for (const drawable of this.#slice ?? []) list.addInstance(drawable, node, placing, sphere);
    for (const lines of this.#outline) {
      list.addInstance(lines, node, placing, sphere);
      list.widestEdge = Math.max(list.widestEdge, lines.width!);
    }
  }

  /** Shows the field inside a simulation, or the edges of its cells. */
  #sliceCells(): Drawable[] | undefined {
    const [{ model, shape }, settings] = [this.#node, this.#settings];
    const { coloring, edges, wireframe, hooks } = settings;
    if (!model?.model.grid || !model.arrangement.changesNothing || this.#color || wireframe || hooks?.vertex)
      return undefined;
    if (!coloring && !edges) return undefined;
    const slice = sliceOf(model.model.grid, this.#inPieces, model.origin);
    const own = {
      ...settings,
      section: null,
      showNormals: false,
      edges: edges && typeof settings.edgeAngle !== 'number',
    };
    return slice ? drawablesOf(Mesh.of(slice), own, { owner: this, shape }) : [];
  }

  #findSolids(): { bodies: Body[]; solids: Body[][] } {
    const { model, mesh } = this.#node;
    if (!model) {
      const body = { ...facesOf(mesh!, {}), mesh: mesh!, placement: { node: 0, mesh: 0, matrix: identity() } };
      return { bodies: [body], solids: body.closed ? [[body]] : [] };
    }
    const { styles } = model.arrangement;
    // Materials that are styled apart are capped apart, unless only together they enclose a volume.
    const bodies = bodiesOf(drawnForm(model.base, this.#settings)).flatMap((body) => {
      if (!styles[body.placement.node].finishes) return body;
      const own = splitByMaterial(body);
      const standApart = own.every(({ closed, hollow }) => closed && !hollow);
      return standApart || own.some((each) => this.#isHidden(each)) ? own : body;
    });
    const takenApart = (body: Body): boolean =>
      !!model.motion.explode || this.#isHidden(body) || displaces(styles[body.placement.node].move);
    return { bodies, solids: solidsOf(model.base, bodies, takenApart) };
  }

  #finishOf({ placement, parts }: Body): Finish {
    const style = this.#node.model?.arrangement.styles[placement.node];
    return style ? finishOf(style, parts[0]) : {};
  }

  #isHidden(body: Body): boolean {
    return !!this.#finishOf(body).hidden;
  }

  #settingsOf(body: Body): SurfaceSettings {
    const { look } = this.#finishOf(body);
    return look ? { ...this.#settings, ...look } : this.#settings;
  }

  #matrixOf({ placement: { node, matrix } }: Body): Mat4 {
    return afterHook(this.#node.model?.motion.of(node, matrix) ?? matrix, this.#settings, this.#node.shape);
  }

  /** They are only counted, so they need no material. */
  #facesOf({ mesh, parts, placement }: Body): Drawable[] {
    const { model, shape } = this.#node;
    const { hooks } = this.#settings;
    const material: Material = {
      linearColor: [0, 0, 0, 1],
      shading: 'unlit',
      hooks: hooks?.vertex ? hooks : undefined,
    };
    const drawables = parts.map((part) => ({ mesh, part, material, shape: material.hooks && shape }));
    return (
      (model && drawnForm(model.base, this.#settings).deformed?.(drawables, placement.node, this.#node)) ?? drawables
    );
  }

  #capOf(solid: Body[]): Cap {
    const [first] = solid;
    const settings = this.#settingsOf(first);
    const own = resolveMaterial(first.mesh.data, first.parts[0], settings, this.#node.images);
    const isPatterned = own.vertexColors || (own.maps?.color && !settings.color);
    const plain = this.#color ?? (isPatterned ? settings.defaultColor : undefined);
    const linearColor: Rgba = plain
      ? toLinear([plain[0], plain[1], plain[2], plain[3] * own.linearColor[3]])
      : own.linearColor;
    const material = { linearColor, shading: own.shading, blended: linearColor[3] < 1, noShadow: own.noShadow };
    const mesh = sharedPlane(1);
    const { placement, bounds } = first;
    const cutFace = this.#color ? undefined : placement.node % 2 ? 'falling' : 'rising';
    const radius = distance(bounds.min, bounds.max);
    return {
      faces: solid.flatMap((body) =>
        this.#facesOf(body).map((drawable) => ({ drawable, matrix: this.#matrixOf(body) })),
      ),
      face: { mesh, part: mesh.data.parts[0], material, cutFace },
      placements: solid.length > 1 ? [] : [{ ...placement, ranges: undefined }],
      size:
        solid.length > 1 ? Number.MAX_VALUE : transformSphere(placement.matrix, { centre: bounds.min, radius }).radius,
    };
  }

  /** The same for every cap, so that those which overlap have just the same depth. */
  #square(): Mat4 {
    const { model, mesh, shape } = this.#node;
    const extent = transformSphere(shape, model?.sphere ?? tightSphereOf(mesh!.data));
    const [x, y, z, d] = this.#settings.section!;
    const normal = unit([x, y, z]);
    const centre = along(extent.centre, normal, d / Math.hypot(x, y, z) - dot(normal, extent.centre));
    const side = extent.radius * (this.#settings.hooks?.vertex ? 8 : 2);
    const [across, down] = perpendiculars(normal).map((axis) => along([0, 0, 0], axis, side));
    return [...across, 0, ...along([0, 0, 0], normal, side), 0, ...down, 0, ...centre, 1];
  }
}
