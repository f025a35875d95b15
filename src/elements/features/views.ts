import type { Vec3 } from '../../core/geometry/types.js';
import { RADIANS } from '../../core/math.js';
import { between, poseFrom, type CameraPose } from '../../core/scene/camera.js';
import { didYouMean, nearest } from '../../core/suggest.js';
import type { Tag } from '../content/content.js';
import { about } from '../problems.js';
import type { CameraController, Director } from '../viewer/camera-controller.js';
import { STANDARD_VIEWS, type Settings } from '../viewer/params.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';

export interface ViewsHost extends Tag {
  readonly settings: Settings;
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

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/** Glides the camera to the view that the attribute names, and back to its own when there is none. */
class Views implements Feature, Director {
  readonly #viewer: ViewsHost;
  #heeded?: number;
  /** The view that the camera is at, or bound for. */
  #name: string | null = null;
  #children: Tag[] = [];
  #glide?: { from: CameraPose; start: number };

  constructor(viewer: ViewsHost) {
    this.#viewer = viewer;
    viewer.cameraController.director = this;
    this.update();
  }

  get gliding(): boolean {
    return !!this.#glide && performance.now() - this.#glide.start < GLIDE_MS;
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
    this.#glide = !painter.view || surroundings.reducedMotion ? undefined : { from, start: performance.now() };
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
      const { cameraPosition, cameraTarget } = child.values as Record<string, Vec3 | null>;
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
    const { from, start } = this.#glide;
    const fraction = (performance.now() - start) / GLIDE_MS;
    if (fraction >= 1) return goal;
    // Also after the last frame of the glide, which falls short of its end.
    this.#viewer.redraw();
    const shortWay = from.yaw + Math.round((goal.yaw - from.yaw) / 360) * 360;
    return between({ ...from, yaw: shortWay }, goal, ease(fraction));
  }

  stop(): void {
    this.#glide = undefined;
  }

  #warnIfUnknown(): void {
    const viewer = this.#viewer;
    const name = viewer.settings.view?.trim() ?? '';
    const names = [...this.#children.map(({ values }) => values.name as string).filter(Boolean), ...STANDARD_VIEWS];
    const isKnown = !name || names.includes(name) || STANDARD_VIEWS.includes(name.toLowerCase());
    if (viewer.ownerDocument.readyState === 'loading' || viewer.cameraController.director !== this) return;
    const message =
      !isKnown && `view="${name.slice(0, 80)}" is none of ${names.join(', ')}.${didYouMean(nearest(name, names))}`;
    viewer.stage.loads.setWarnings(undefined, 'view', about('view', message));
  }
}

export const attach = (viewer: ViewsHost): Feature => new Views(viewer);
