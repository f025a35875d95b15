import { emptyBounds, middleOf } from '../geometry/bounds.js';
import { unionOf } from '../geometry/model-bounds.js';
import { worldMatrices, type Placement } from '../geometry/placements.js';
import type { Bounds, ModelNode, Vec3 } from '../geometry/types.js';
import { oncePer } from '../identity.js';
import {
  along,
  distance,
  identity,
  invert,
  multiply,
  subtract,
  transformPoint,
  translation,
  type BoundingSphere,
  type Mat4,
} from '../math.js';
import { transformBounds } from '../plot/node-bounds.js';
import { NO_TRANSFORM, SceneNode } from '../scene/node.js';
import type { ShownModel } from '../scene/placed-model.js';
import type { Arrangement } from './arrangement.js';
import type { Move } from './linkage.js';

const worldsOf = oncePer<ModelNode[], Mat4[]>(worldMatrices);

/** How `explode` and the parts' own positions and rotations move a model's nodes. All is measured from its origin. */
export class Motion {
  readonly #model: ShownModel;
  readonly #matrices = new Map<Move, Mat4>();

  constructor(
    model: ShownModel,
    readonly arrangement: Arrangement,
    readonly explode: number,
  ) {
    this.#model = model;
  }

  get isStill(): boolean {
    return !this.explode && !this.arrangement.moves;
  }

  /** From the rest pose to that of the clip. It comes before all else. */
  poseOf(node: number): Mat4 {
    const { nodes, model, origin } = this.#model;
    if (nodes === model.nodes) return identity();
    const change = multiply(worldsOf(nodes)[node], invert(worldsOf(model.nodes)[node]));
    return multiply(multiply(translation(subtract([0, 0, 0], origin)), change), translation(origin));
  }

  /** What its rules do to a node, after `explode`. */
  ofStyle(node: number): Mat4 {
    return this.#matrixOf(this.arrangement.styles[node].move);
  }

  #matrixOf(move?: Move): Mat4 {
    if (!move) return identity();
    if (this.#matrices.has(move)) return this.#matrices.get(move)!;
    const { position = NO_TRANSFORM.position, rotation = NO_TRANSFORM.rotation, carrier } = move;
    const pivot = this.#pivotOf(move);
    const transform = { ...NO_TRANSFORM, position: along(pivot, position, 1), rotation };
    const turn = Object.assign(new SceneNode(), { transform }).localMatrix(0);
    const own = multiply(turn, translation(subtract([0, 0, 0], pivot)));
    return this.#matrices.set(move, carrier ? multiply(this.#matrixOf(carrier.move), own) : own).get(move)!;
  }

  /** It goes with its part through a clip and `explode`. */
  #pivotOf({ pivot, centre }: Move): Vec3 {
    if (centre === undefined) return NO_TRANSFORM.position;
    const { tree } = this.arrangement;
    const atRest = pivot ? subtract(pivot, this.#model.origin) : middleOf(tree.wholeBoxes[centre]!);
    return along(transformPoint(this.poseOf(centre), atRest), tree.directions[centre], this.explode);
  }

  /** All that moves a posed node, applied after `matrix`. */
  of(node: number, matrix = identity()): Mat4 {
    const { styles, tree } = this.arrangement;
    const moved = matrix.slice();
    for (let axis = 0; axis < 3; axis++) moved[12 + axis] += tree.directions[node][axis] * this.explode;
    return styles[node].move ? multiply(this.ofStyle(node), moved) : moved;
  }

  /** Without its ranges, which tells a pick that it is this node and no other. */
  place({ node, mesh, matrix }: Placement): Placement {
    return { node, mesh, matrix: this.of(node, matrix) };
  }

  /** Round the model, hidden parts too, so that hiding one leaves the camera where it is. */
  extent(): { bounds: Bounds; sphere: BoundingSphere } {
    const { bounds, sphere, duration } = this.#model;
    if (this.isStill) return { bounds, sphere };
    const { styles, tree } = this.arrangement;
    const { explode } = this;
    const { min, max } = emptyBounds();
    let [farthest, longestMove] = [0, 0];
    tree.boxes.forEach((own, node) => {
      const isStyled = styles[node].move;
      const box = isStyled ? transformBounds(this.of(node), own)! : own!;
      const direction = tree.directions[node];
      let [reach, move] = [0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const shift = isStyled ? 0 : direction[axis] * explode;
        const low = box.min[axis] + shift;
        const high = box.max[axis] + shift;
        min[axis] = Math.min(min[axis], low);
        max[axis] = Math.max(max[axis], high);
        reach += Math.max(high - sphere.centre[axis], sphere.centre[axis] - low) ** 2;
        move += Math.max(Math.abs(low - own!.min[axis]), Math.abs(high - own!.max[axis])) ** 2;
      }
      farthest = Math.max(farthest, reach);
      longestMove = Math.max(longestMove, move);
    });
    // Boxes alone would make the sphere jump as the first part starts to move.
    const radius = Math.min(
      sphere.radius + Math.sqrt(longestMove),
      duration ? Infinity : Math.max(Math.sqrt(farthest), sphere.radius),
    );
    return {
      bounds: unionOf([{ min, max }, ...(duration ? [bounds] : [])]),
      sphere: { centre: sphere.centre, radius },
    };
  }

  /** Round a node and all below it, where they now are. */
  sphereOf(node: number): BoundingSphere {
    const { tree } = this.arrangement;
    const box = unionOf(
      tree.familyOf(node).flatMap((each) => transformBounds(this.of(each, this.poseOf(each)), tree.boxes[each]) ?? []),
    );
    return { centre: middleOf(box), radius: distance(box.min, box.max) / 2 };
  }
}
