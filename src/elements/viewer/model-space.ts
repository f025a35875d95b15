import { oncePer } from '../../core/identity.js';
import { invert, multiply, subtract, translation, type BoundingSphere, type Mat4 } from '../../core/math.js';
import { SceneNode } from '../../core/scene/node.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';

/** Stands between a tag with `space="model"` and its parent, and has the model's own units and axes. */
export class ModelSpace extends SceneNode {
  mesh!: SurfaceNode;
  /** Of the `<scene-part>` that the tag is in, which carries it. */
  part?: { carrying(time: number): Mat4 | undefined };

  /** Until the model has come, nothing can be placed by it. */
  get #isReady(): boolean {
    return !!(this.mesh.model ?? this.mesh.mesh);
  }

  override worldMatrix(time: number): Mat4 {
    const { mesh, part } = this;
    const placing = part?.carrying(time) ?? multiply(mesh.worldMatrix(time), mesh.shape);
    return multiply(placing, translation(subtract([0, 0, 0], (mesh.model ?? mesh.mesh)?.origin ?? [0, 0, 0])));
  }

  override localMatrix(time: number): Mat4 {
    return multiply(invert(this.parent!.worldMatrix(time)), this.worldMatrix(time));
  }

  override extent(): BoundingSphere | undefined {
    return this.#isReady ? super.extent() : undefined;
  }

  override isShown(): boolean {
    return this.#isReady && super.isShown();
  }

  override visit(visitor: (node: SceneNode) => void): void {
    if (this.#isReady) super.visit(visitor);
  }
}

export const modelSpaceOf = oncePer<SceneNode, ModelSpace>(() => new ModelSpace());
