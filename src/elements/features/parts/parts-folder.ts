import type { PartTree } from '../../../core/assembly/part-tree.js';
import { dot, RADIANS, subtract, transformSphere } from '../../../core/math.js';
import { axesOf } from '../../../core/scene/camera.js';
import { pick } from '../../../gl/pick.js';
import { PartList, type PartsModel } from '../../../panel/part-list.js';
import { listen } from '../../dom.js';
import { assemblyOf, type Assembly, type MeshOwner } from '../../tags/mesh/assembly.js';
import type { CameraController } from '../../viewer/camera-controller.js';
import type { Painter } from '../../viewer/painter.js';
import type { Stage } from '../../viewer/stage.js';
import { seatOf } from '../drafting/seat.js';
import { PartEdits } from './part-edits.js';

export interface PartsHost extends Element {
  readonly stage: Stage;
  readonly painter: Painter;
  readonly settings: { readonly fov: number };
  readonly cameraController: Pick<CameraController, 'steer'>;
}

/** A part that is framed has this much room round it. */
const MARGIN = 1.4;

/** Ties the panel's list of parts to a mesh tag and to the picture. */
export class PartsFolder implements PartsModel {
  readonly list: PartList = new PartList(this);
  readonly #viewer: PartsHost;
  readonly #assembly: Assembly;
  readonly #edits: PartEdits;
  readonly #stop: () => void;

  constructor(viewer: PartsHost, content: MeshOwner) {
    this.#viewer = viewer;
    this.#assembly = assemblyOf(content);
    this.#edits = new PartEdits(this.#assembly, () => viewer.stage.flush());
    this.#assembly.resets.add(this.#undo);
    this.#stop = listen(viewer, 'pick', ({ detail }: CustomEvent<{ position: [number, number, number] } | null>) => {
      const { view } = viewer.painter;
      const spot = detail && view?.camera.project(detail.position);
      const hit = spot && pick(view!, spot);
      const seat = hit && hit.node === content.node && seatOf(this.#assembly, hit);
      if (seat) this.list.reveal(seat.node);
    });
  }

  get tree(): PartTree | undefined {
    return this.#assembly.model?.arrangement.tree;
  }

  get shown(): boolean[] {
    return this.#assembly.model?.arrangement.shownNodes ?? [];
  }

  highlight(node: number | undefined): void {
    this.#assembly.highlight(node);
  }

  setHidden(node: number, hidden: boolean): void {
    this.#edits.setHidden(this.tree!, node, hidden);
  }

  isolate(node: number): void {
    this.#edits.isolate(this.tree!, node);
  }

  showAll(): void {
    this.#edits.showAll(this.tree!);
  }

  frame(node: number): void {
    const { cameraController, painter, settings } = this.#viewer;
    const { model, placing } = this.#assembly;
    const { centre, radius } = transformSphere(placing, model!.motion.sphereOf(node));
    const slope = Math.tan((settings.fov * RADIANS) / 2) * Math.min(painter.aspect, 1);
    cameraController.steer((rig) => {
      const { pose } = rig;
      const { right, up, back } = axesOf(pose);
      const direction = subtract(centre, pose.target);
      rig.jumpTo(pose);
      rig.shift(dot(direction, right), dot(direction, up), dot(direction, back));
      if (radius) rig.zoom((radius * MARGIN) / Math.sin(Math.atan(slope)) / pose.distance, [0, Infinity]);
    });
  }

  dispose(): void {
    this.highlight(undefined);
    this.#assembly.resets.delete(this.#undo);
    this.#stop();
  }

  readonly #undo = (): void => this.#edits.undo();
}
