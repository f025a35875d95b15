import { encloseSpheres, type BoundingSphere } from '../../../core/math.js';
import { ease, mix } from '../../../core/steps/mix.js';
import { formulas, touchFormulas } from '../../formulas/link.js';
import type { ParamElement } from '../../param-element.js';
import type { CameraController } from '../../viewer/camera-controller.js';
import type { Stage } from '../../viewer/stage.js';
import type { ClockHost } from '../../formulas/engine.js';
import { fade, Overrides, ValueTable } from './overrides.js';
import { CAMERA, type Script } from './script.js';
import type { Track } from './track.js';

export interface PerformerHost extends ParamElement, Pick<ClockHost, 'playback' | 'redraw'> {
  readonly stage: Stage;
  readonly cameraController: CameraController;
}

/** The longest chain of entries that read each other. */
const MAX_ROUNDS = 16;
/** At each step of a survey, a plot has no more cells than a surface has by default. */
const SURVEY_CELLS = 64 ** 2;

/** Gives the tags their values at a step, or on the way to one. */
export class Performer {
  step = 1;
  /** How much of the glide's time has passed. */
  fraction = 1;
  /** The step as formulas read it, which glides. */
  position = 1;
  /** True while the scene changes because of the steps. */
  isActing = false;
  readonly #viewer: PerformerHost;
  readonly #script: Script;
  readonly #overrides = new Overrides();
  /** As they were when the glide began. That of `hidden` is how much showed. */
  #starts = new Map<Track, unknown>();
  #startPosition = 1;
  #isOutdated = false;
  /** How much shows of the tags that are fading. */
  #fades = new Map<ParamElement, number>();

  constructor(viewer: PerformerHost, script: Script) {
    [this.#viewer, this.#script] = [viewer, script];
  }

  /** Starts from whatever shows now, which may be the middle of another glide. The reader's edits end here. */
  setOut(step: number): void {
    const { tracks } = this.#script;
    const startOf = ({ element, name, param }: Track): unknown =>
      name === 'hidden'
        ? (this.#fades.get(element) ?? Number(!element.values.hidden))
        : param.declares
          ? element.readProperty(name)
          : element.values[name];
    this.#starts = new Map(tracks.map((track) => [track, startOf(track)]));
    for (const track of tracks) track.edited = undefined;
    [this.step, this.fraction, this.#startPosition] = [step, 0, this.position];
  }

  show(): void {
    if (this.isActing) this.#isOutdated = true;
    else this.#settle(() => this.#showMoment());
  }

  /** An entry's formula may read what other entries set, and then gives a new value while those are laid. */
  #settle(lay: () => void): void {
    for (let round = 0; round < MAX_ROUNDS && (!round || this.#isOutdated); round++) {
      this.#isOutdated = false;
      lay();
    }
  }

  #showMoment(): void {
    const values = new ValueTable();
    const fades = new Map<ParamElement, number>();
    const { step } = this;
    const eased = ease(this.fraction);
    for (const track of this.#script.tracks) {
      const { element, name } = track;
      const start = this.#starts.get(track);
      // The camera has its own way between two places.
      const switches = start === undefined || this.#isCamera(track) || name === 'hidden';
      values.put(element, name, switches ? track.valueAt(step) : track.between(start, step, eased));
      const seen = name === 'hidden' && eased < 1 && mix(start, Number(!track.goalAt(step)), eased);
      if (seen !== false && start !== Number(!track.goalAt(step)) && track.edited === undefined)
        fades.set(element, seen);
    }
    this.#lay(values, fades, mix(this.#startPosition, step, eased));
  }

  /** Takes the scene through every step, so that one camera can frame them all. */
  survey(count: number): void {
    const viewer = this.#viewer;
    const { stage, cameraController } = viewer;
    const visit = (index: number): (BoundingSphere | undefined)[] => {
      this.#settle(() => this.#lay(this.#valuesToFrame(index + 1), new Map(), index + 1));
      this.#act(() => {
        stage.reframe();
        formulas?.tick(viewer, 0);
      });
      cameraController.composer?.takeIn(!index);
      return [stage.root.extent(), stage.framing.swept];
    };
    const visitAll = (): ReturnType<typeof visit>[] => {
      // The frame must not depend on which plots happen to be whole by now.
      this.#act(() => stage.summarize().annotated.forEach((content) => content.changed()));
      return Array.from({ length: count }, (_, index) => visit(index));
    };
    const spheres = formulas?.roughly(SURVEY_CELLS, true, visitAll) ?? visitAll();
    stage.framing.toured = encloseSpheres(spheres.flat().filter((sphere) => !!sphere));
    this.show();
  }

  dispose(): void {
    this.#viewer.stage.framing.toured = undefined;
    this.#lay(new ValueTable(), new Map(), 1);
  }

  #valuesToFrame(step: number): ValueTable {
    const values = new ValueTable();
    for (const track of this.#script.tracks) {
      const { element, name, param } = track;
      // These keep the value that they have: a file would only start to load, and a clock would be sought.
      const isLeft = param.url ?? param.ofViewer;
      values.put(element, name, isLeft ? this.#overrides.laid.get(element)?.get(name) : track.keyframeAt(step)?.value);
    }
    return values;
  }

  #isCamera({ element, name }: Track): boolean {
    return element === this.#viewer && (CAMERA as readonly string[]).includes(name);
  }

  #lay(values: ValueTable, fades: Map<ParamElement, number>, position: number): void {
    const viewer = this.#viewer;
    const before = this.#fades;
    this.#fades = fades;
    fade(values, fades);
    this.#act(() => {
      for (const element of new Set([...before.keys(), ...fades.keys()])) {
        if (!element.content) continue;
        element.content.node.fade = fades.get(element) ?? 1;
        element.content.stage?.touch(element.content);
      }
      if (position !== this.position) touchFormulas(viewer);
      this.position = position;
      this.#overrides.lay(values);
    });
  }

  #act(change: () => void): void {
    const wasActing = this.isActing;
    this.isActing = true;
    change();
    this.#viewer.stage.flush();
    this.isActing = wasActing;
  }
}
