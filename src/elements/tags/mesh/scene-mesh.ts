import type { Measurements } from '../../../core/geometry/measure.js';
import type { Mesh } from '../../../core/geometry/mesh.js';
import type { ModelPart } from '../../../core/geometry/model-parts.js';
import type { Model } from '../../../core/geometry/types.js';
import type { ModelAnimation } from '../../../core/scene/loaded-model.js';
import { MeshContent } from './content.js';
import { withParams } from '../../param-element.js';
import { SpatialElement } from '../spatial-element.js';
import { fitParams, meshParams } from './params.js';

/** A model from a file or from code, in its own units. */
export class SceneMesh extends withParams(SpatialElement, { ...meshParams, ...fitParams }) {
  /** @internal */
  override readonly content: MeshContent = new MeshContent(this);

  /** A `Mesh`, or the `Model` that `parseModel` returns. If `src` is set too, whichever was set last is shown. */
  get mesh(): Mesh | Model | null {
    this.takeEarlyValues();
    return this.content.mesh;
  }

  set mesh(mesh: Mesh | Model | null | undefined) {
    this.takeEarlyValues();
    this.content.mesh = mesh;
  }

  /** Each placed piece of the model that has geometry: a glTF node, an OBJ object or group, or an STL solid. */
  get parts(): ModelPart[] {
    return this.content.parts;
  }

  /** The names of the model's materials, any of which the `material` of a `<scene-part>` may name. */
  get materials(): string[] {
    return this.content.file?.materials ?? [];
  }

  /** The clips of the model, any of which `animation` may name. */
  get animations(): ModelAnimation[] {
    return this.content.file?.animations ?? [];
  }

  /** The names of the model's material variants. */
  get variants(): string[] {
    return this.content.file?.variants ?? [];
  }

  /** Counts, bounds, area and volume of the geometry in its own units and its present pose, before any transform. */
  measure(): Measurements {
    return this.content.measure();
  }
}
