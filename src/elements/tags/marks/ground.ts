import { CORNERS } from '../../../core/geometry/topology.js';
import type { ModelMesh, Vec3 } from '../../../core/geometry/types.js';
import { clamp, distance, identity, invert, multiply, transformPoint, type Mat4 } from '../../../core/math.js';
import { onLevel, onParametric, type Levels } from '../../../core/plot/exact-place.js';
import { XYZ } from '../../../core/plot/lattice.js';
import { ownBounds } from '../../../core/plot/node-bounds.js';
import type { PlotMesh } from '../../../core/plot/plot-mesh.js';
import type { PlotSource } from '../../../core/plot/sampled.js';
import type { StrokesNode } from '../../../core/plot/strokes-node.js';
import { ancestorsOf, type SceneNode } from '../../../core/scene/node.js';
import type { ShownModel } from '../../../core/scene/placed-model.js';
import type { Sight } from '../../../core/scene/point-moves.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import { Track, type Facets, type Spot } from '../../../core/scene/track.js';
import type { Content } from '../../content/content.js';

type Target = Content<SurfaceNode<ShownModel> & Partial<StrokesNode>> & { plot?: PlotMesh };

/** The true surfaces of the round solids, whose triangles lie a little inside them. */
const SOLIDS: Record<string, ((size: Record<string, number>) => Levels) | undefined> = {
  sphere:
    ({ radius }) =>
    (place) => [Math.hypot(...place) - radius],
  torus:
    ({ radius, tube }) =>
    ([x, y, z]) => [Math.hypot(Math.hypot(x, z) - radius, y) - tube],
  cylinder:
    ({ radius, height }) =>
    ([x, y, z]) => [Math.hypot(x, z) - radius, Math.abs(y) - height / 2],
  cone:
    ({ radius, height }) =>
    ([x, y, z]) => [Math.hypot(x, z) - radius * (0.5 - y / height), y + height / 2],
};
/** A solid of fewer segments is meant to have flat faces. */
const ROUND = 16;

const facetsOfMesh = ({ streams: { positions }, indices, parts }: ModelMesh, matrix: Mat4): Facets[] =>
  parts
    .filter(({ primitive }) => primitive !== 'points')
    .map(({ primitive, start, count }) => ({
      positions,
      indices: indices.subarray(start, start + count),
      corners: CORNERS[primitive],
      matrix,
    }));

/** `matrix` takes the target's own space to that of the result. */
function facetsOf({ node }: Target, matrix: Mat4): Facets[] {
  const { marks, strokes, model, mesh } = node;
  if (marks) {
    const runs = strokes?.runs ?? marks.map(({ points, closed }) => (closed ? [...points, points[0]] : points));
    let first = 0;
    const indices = runs.flatMap(({ length }) => {
      first += length;
      return Array.from({ length: Math.max(length - 1, 0) * 2 }, (_, at) => first - length + ((at + 1) >> 1));
    });
    return [{ positions: runs.flat(2), indices, corners: 2, matrix }];
  }
  if (!model) return mesh ? facetsOfMesh(mesh.data, multiply(matrix, node.shape)) : [];
  const { meshes, placements } = model.frozen;
  return placements.flatMap((each) =>
    facetsOfMesh(meshes[each.mesh].data, multiply(multiply(matrix, node.shape), each.matrix)),
  );
}

/** From one node's space to another's. It goes only as far up the tree as it must, since axes above may be stretching. */
export function matrixBetween(from: SceneNode, to: SceneNode): Mat4 {
  const [own, other] = [ancestorsOf(from), ancestorsOf(to)];
  const [up, down] = [own.filter((node) => !other.includes(node)), other.filter((node) => !own.includes(node))].map(
    (nodes) => nodes.reduce((matrix, node) => multiply(node.localMatrix(0), matrix), identity()),
  );
  return multiply(invert(down), up);
}

/** What a point stands on, as it is now. Places are in the space of the point's parent. */
export class Ground {
  /** Where it is a height over two coordinates, the third. */
  readonly heightAxis?: number;
  readonly #target: Target;
  readonly #toParent: Mat4;
  readonly #source?: PlotSource;
  #track?: Track;
  #inWorld?: { key: string; track: Track };

  constructor(target: Content, toParent: Mat4) {
    const { plot, node } = (this.#target = target as Target);
    this.#toParent = toParent;
    const source = (this.#source = plot?.source ?? node.strokes?.source);
    if (plot && source?.parameters && !source.sampler.givesVector)
      this.heightAxis = XYZ.findIndex((name) => !source.sampler.variables.has(name));
  }

  /** Nothing while the target has nothing to stand on. */
  nearest(wish: Vec3): Vec3 | undefined {
    const toOwn = invert(this.#toParent);
    const over = this.heightAxis === undefined ? undefined : this.#over(transformPoint(toOwn, wish));
    const spot = over ? undefined : this.spotAt(wish);
    const own = over ?? (spot && this.#exact(spot, transformPoint(toOwn, spot.point), wish));
    return own && transformPoint(this.#toParent, own);
  }

  spotAt(place: Vec3): Spot | undefined {
    return (this.#track ??= new Track(facetsOf(this.#target, this.#toParent))).nearest(place);
  }

  /** The place that a pointer means. The sight is in the world, where distances are as the reader sees them. */
  under(sight: Sight, last: Vec3, toWorld: Mat4): Vec3 | undefined {
    const key = toWorld.join();
    if (key !== this.#inWorld?.key)
      this.#inWorld = { key, track: new Track(facetsOf(this.#target, multiply(toWorld, this.#toParent))) };
    const spot = this.#inWorld.track.under(sight, transformPoint(toWorld, last));
    return spot && transformPoint(invert(toWorld), spot.point);
  }

  /** On a height, the place with the same two coordinates or, beyond the surface's rim, with the nearest. */
  #over(own: Vec3): Vec3 | undefined {
    const { sampler, spans } = this.#source!;
    const wanted = spans.map(({ name }) => own[XYZ.indexOf(name)]);
    const at = (inputs: number[], outputs = sampler.outputs): number[] =>
      sampler
        .at(
          inputs.map((input) => Float64Array.of(input)),
          outputs,
        )
        .map(([value]) => value);
    const inputs = spans.map(({ from, to }, index) => clamp(wanted[index], from, to));
    spans.forEach(({ name, ends }, index) => {
      const [low, high] = ends
        ? [0, 1].map((end) => at(inputs.with(index, end), [sampler.variables.get(name)!])[0])
        : [];
      if (ends) inputs[index] = clamp((wanted[index] - low) / (high - low) || 0, 0, 1);
    });
    const place = at(inputs).slice(0, 3) as Vec3;
    const { min, max } = this.#target.plot!.bounds;
    const height = this.heightAxis!;
    // Near a pole the formula goes on, but the surface does not.
    const isShown =
      Math.abs(place[height] - (min[height] + max[height]) / 2) <= (max[height] - min[height]) * 0.55 + 1e-12;
    if (isShown) return place;
    const flatten = identity().with(height * 5, 0);
    const spot = new Track(facetsOf(this.#target, flatten)).nearest(transformPoint(flatten, own));
    return spot && onParametric(this.#source!, spot, (each) => distance(transformPoint(flatten, each), spot.point));
  }

  #exact(spot: Spot, start: Vec3, wish: Vec3): Vec3 {
    const source = this.#source;
    const cost = (own: Vec3): number => distance(transformPoint(this.#toParent, own), wish);
    if (source?.parameters) return onParametric(source, spot, cost) ?? start;
    const { tag, host, node } = this.#target;
    const size = host.values as Record<string, number>;
    const levels: Levels | undefined = source
      ? (own) => source.sampler.at(own.map((at) => Float64Array.of(at))).map(([value]) => value)
      : size.segments >= ROUND
        ? SOLIDS[tag.localName.replace(/^scene-|-viewer$/, '')]?.(size)
        : undefined;
    if (!levels) return start;
    const { min, max } = ownBounds(node)!;
    const place = onLevel(levels, start, transformPoint(invert(this.#toParent), wish), distance(min, max) / 16, cost);
    const isInRange =
      source?.spans.every(
        ({ from, to }, axis) => place && Math.abs(place[axis] - (from + to) / 2) <= (to - from) * 0.500001,
      ) ?? true;
    return (isInRange && place) || start;
  }
}
