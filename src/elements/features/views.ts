import type { Vec3 } from '../../core/geometry/types.js';
import { identity, RADIANS, transformPoint } from '../../core/math.js';
import { poseFrom, type CameraPose } from '../../core/scene/camera.js';
import { swing } from '../../core/scene/swing.js';
import { ease } from '../../core/steps/mix.js';
import type { Tag } from '../content/content.js';
import type { CameraController, Director } from '../viewer/camera-controller.js';
import { STANDARD_VIEWS, type Settings } from '../viewer/params.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';
import { viewProblems } from './view-names.js';

export interface ViewsHost extends Tag {
  readonly settings: Settings;
  readonly layers: { isOverridden(name: string): boolean };
  readonly stage: Stage;
  readonly surroundings: { readonly reducedMotion: boolean };
  readonly painter: { readonly view?: object };
  readonly cameraController: CameraController;
  redraw(): void;
}

const GLIDE_MS = 700;
/** Time for a `<scene-view>` to arrive. */
const PATIENCE_MS = 300;
/** Yaw and pitch, in the order of `STANDARD_VIEWS`. */
const ANGLES = [
  [0, 0],
  [180, 0],
  [-90, 0],
  [90, 0],
  [0, 90],
  [0, -90],
  [45, Math.atan(Math.SQRT1_2) / RADIANS],
];

/** Glides the camera to the view that the attribute names, and back to its own when there is none. */
export class Views implements Feature, Director {
  readonly #viewer: ViewsHost;
  #heeded?: number;
  /** The view that the camera is at, or bound for. */
  #name: string | null = null;
  #children: Tag[] = [];
  #glide?: { from: CameraPose; progress: () => number; isTimed?: boolean };

  constructor(viewer: ViewsHost) {
    this.#viewer = viewer;
    viewer.cameraController.director = this;
    this.update();
  }

  get gliding(): boolean {
    return !!this.#glide?.isTimed && this.#glide.progress() < 1;
  }

  update(): void {
    const { cameraController, settings, stage, surroundings, painter } = this.#viewer;
    this.#children = [...stage.contents].map(({ tag }) => tag).filter(({ localName }) => localName === 'scene-view');
    if (cameraController.viewRequests === this.#heeded) return;
    this.#heeded = cameraController.viewRequests;
    const name = settings.view?.trim() || null;
    // A scroll handler sets the same view again and again, which must not start the glide afresh.
    if (name === this.#name && !cameraController.moved) return;
    const from = cameraController.currentPose();
    this.#name = name;
    // The view that a figure is written with is where it starts.
    const start = performance.now();
    const progress = (): number => (performance.now() - start) / GLIDE_MS;
    this.#glide = !painter.view || surroundings.reducedMotion ? undefined : { from, progress, isTimed: true };
    cameraController.goHome();
    setTimeout(() => this.#warnIfUnknown(), PATIENCE_MS);
  }

  layOut(): void {
    this.#warnIfUnknown();
  }

  dispose(): void {
    this.#viewer.cameraController.director = undefined;
    this.#viewer.stage.loads.setWarnings(undefined, 'view', []);
  }

  aim(own: CameraPose): CameraPose {
    const child = this.#children.find(({ values }) => values.name === this.#name && this.#name);
    if (child) {
      const { parent } = child.content!.node;
      const toWorld = child.values.space === 'model' && parent ? parent.worldMatrix(0) : identity();
      const [cameraPosition, cameraTarget] = [child.values.cameraPosition, child.values.cameraTarget].map(
        (point) => point && transformPoint(toWorld, point as Vec3),
      ) as (Vec3 | null)[];
      const target = cameraTarget ?? own.target;
      return cameraPosition
        ? poseFrom(cameraPosition, target, own.zUp)
        : { ...own, target, shift: cameraTarget ? undefined : own.shift };
    }
    const angles = ANGLES[STANDARD_VIEWS.indexOf(this.#name?.toLowerCase() ?? '')] as number[] | undefined;
    return angles ? { ...own, yaw: angles[0], pitch: angles[1] } : own;
  }

  travel(goal: CameraPose): CameraPose {
    if (!this.#glide) return goal;
    const fraction = this.#glide.progress();
    if (fraction >= 1) return goal;
    // Also after the last frame of the glide, which falls short of its end.
    if (this.#glide.isTimed) this.#viewer.redraw();
    return swing(this.#glide.from, goal, ease(fraction), this.#viewer.stage.summarize().extent);
  }

  /** Makes a change, and glides from where the camera was to where it then belongs, as `progress` goes from 0 to 1. */
  glideWith(progress: () => number, change: () => void): void {
    const { cameraController, settings } = this.#viewer;
    const from = cameraController.currentPose();
    change();
    [this.#heeded, this.#name] = [cameraController.viewRequests, settings.view?.trim() || null];
    this.#glide = { from, progress };
    cameraController.goHome();
  }

  stop(): void {
    this.#glide = undefined;
  }

  #warnIfUnknown(): void {
    const viewer = this.#viewer;
    if (viewer.cameraController.director !== this) return;
    // A step says so itself.
    const name = viewer.layers.isOverridden('view') ? null : viewer.settings.view;
    viewer.stage.loads.setWarnings(undefined, 'view', viewProblems(viewer, name));
  }
}

export const viewsOf = (viewer: ViewsHost): Views =>
  (viewer.cameraController.director as Views | undefined) ?? new Views(viewer);

export const attach: (viewer: ViewsHost) => Feature = viewsOf;
