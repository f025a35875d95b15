import type { ReactiveControllerHost } from 'lit';
import type { Vec3 } from '../../core/geometry/types.js';
import { clamp, distance, type BoundingSphere } from '../../core/math.js';
import { CameraRig } from '../../core/scene/camera-rig.js';
import { aimOf, axesOf, eyeOf, framingPose, isInPicture, poseFrom, type CameraPose } from '../../core/scene/camera.js';
import { emit } from '../dom.js';
import type { Settings } from './params.js';
import type { Room } from './room.js';
import type { Stage } from './stage.js';
import type { Surroundings } from './surroundings.js';

export interface CameraHost extends Element, ReactiveControllerHost {
  readonly settings: Settings;
  readonly values: Record<string, unknown>;
  readonly content?: object;
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly painter: { readonly room?: Room };
  readonly playback: { readonly time: number; readonly running: boolean };
  redraw(): void;
  notify(): void;
}

/** Takes the camera to named views. */
export interface Director {
  readonly gliding: boolean;
  /** The pose of the present view, given the viewer's own. */
  aim(own: CameraPose): CameraPose;
  /** Where the camera is on its way there. */
  travel(goal: CameraPose): CameraPose;
  stop(): void;
}

/** Frames axes tightly, with room for their text and for legends. */
export interface Composer {
  /** Improves on the automatic pose for `sphere`, in a picture of that shape. It keeps a pitch that it is given. */
  compose(own: CameraPose, sphere: BoundingSphere, aspect: number, room?: Room, pitch?: number): CameraPose;
  /** Has the frame round a viewer's steps hold the figure as it stands now. */
  takeIn(isFirst: boolean): void;
}

/** One camera and the viewers that look through it. */
class Link {
  readonly rig = new CameraRig();
  readonly members = new Set<CameraController>();
  /** Whose attributes and content place the camera until a reader moves it. */
  owner?: CameraController;
  /** Whose clock turns it. */
  turner?: CameraController;
  /** Degrees that auto-rotate has added. */
  turned = 0;
  glidedAt = 0;
}

const links = new Map<string, Link>();

const samePose = (a: CameraPose, b: CameraPose): boolean =>
  distance(eyeOf(a), eyeOf(b)) + distance(aimOf(a), aimOf(b)) + distance(axesOf(a).up, axesOf(b).up) * a.distance <
  a.distance * 1e-9;

/** Drops the dust that angles leave on a coordinate, so that what was set reads back as it was. */
const tidy = (value: number): number => Number(Number(value.toPrecision(13)).toFixed(12)) + 0;

/** Places a viewer's camera: from its attributes, round its content, or with the viewers that it is linked to. */
export class CameraController {
  /** Set on a viewer that uses named views. */
  director?: Director;
  composer?: Composer;
  /** Set while the camera walks: where a reader's move ends. */
  restrain?: (from: CameraPose, to: CameraPose, isFirstMove: boolean) => CameraPose;
  /** Rises whenever `view` is set, also to what it was: the reader may have left that view since. */
  viewRequests = 0;
  readonly #viewer: CameraHost;
  #link = new Link();
  #name?: string | null;
  #lastTime = 0;
  #announced?: CameraPose;
  #offersReset = false;

  constructor(viewer: CameraHost) {
    this.#viewer = viewer;
    viewer.addController(this);
    this.relink();
  }

  hostConnected(): void {
    this.relink();
  }

  hostDisconnected(): void {
    this.relink();
  }

  get gliding(): boolean {
    return this.#link.rig.gliding || !!this.director?.gliding;
  }

  /** A preset viewer's `up` is its model's, and turns that to y. */
  get zUp(): boolean {
    return !this.#viewer.content && this.#viewer.values.up === 'z';
  }

  /** Whether a reader has taken the camera away from where the attributes put it. */
  get moved(): boolean {
    return this.#link.rig.moved;
  }

  get #aspect(): number {
    const [width, height] = this.#viewer.surroundings.size;
    return width && height ? width / height : 1;
  }

  get #isPlaced(): boolean {
    return !!(this.#viewer.settings.cameraPosition ?? this.#viewer.settings.cameraTarget ?? this.#viewer.settings.view);
  }

  /** Degrees a second. */
  get #turnRate(): number {
    return this.#viewer.settings.autoRotate ? this.#viewer.settings.rotateSpeed : 0;
  }

  /** Brings the camera up to date with the attributes and the content, and says where it is. */
  currentPose(): CameraPose {
    const { rig, owner, turned } = this.#link;
    if (!rig.moved) {
      const sphere = owner!.#frame();
      const home = owner!.#homeOnScreen(sphere);
      rig.frameAt = (pitch) => {
        const tipped = owner!.#homeOnScreen(sphere, pitch);
        return { ...tipped, distance: Math.max(home.distance, tipped.distance) };
      };
      const goal = { ...home, yaw: home.yaw + turned };
      const pose = owner!.director?.travel(goal) ?? goal;
      if (!samePose(pose, rig.pose)) rig.jumpTo(pose);
    }
    return rig.pose;
  }

  ends(): Record<'position' | 'target', Vec3> {
    const pose = this.currentPose();
    return { position: eyeOf(pose).map(tidy) as Vec3, target: aimOf(pose).map(tidy) as Vec3 };
  }

  /** One end has a new attribute. Where the reader has put the other, it stays. */
  moveEnd(end: 'position' | 'target'): void {
    const { cameraPosition: position, cameraTarget: target } = this.#viewer.settings;
    const point = { position, target }[end];
    if (!point || !this.moved) return this.goHome();
    const ends = { ...this.ends(), [end]: point };
    this.#link.rig.jumpTo(poseFrom(ends.position, ends.target, this.zUp));
    this.#redrawAll();
  }

  /** Unset, they keep the camera within sight of the content. */
  zoomLimits(): [nearest: number, farthest: number] {
    const { settings, stage } = this.#viewer;
    const { radius } = stage.summarize().extent;
    return [settings.minDistance ?? radius / 100, settings.maxDistance ?? radius * 200];
  }

  /** For a picture of another shape: a camera that frames the content does so again. */
  poseFor(aspect: number): CameraPose {
    const pose = this.currentPose();
    const { rig, members } = this.#link;
    if (rig.moved || members.size > 1) return pose;
    const sphere = this.#frame();
    const [onScreen, { distance, shift }] = [this.#homeOnScreen(sphere), this.#home(sphere, aspect)];
    // On its way to a view, it stays as far from there as it is on the screen.
    const gliding = [0, 1].map(
      (axis) => (pose.shift?.[axis] ?? 0) - (onScreen.shift?.[axis] ?? 0) + (shift?.[axis] ?? 0),
    );
    return { ...pose, distance: distance * (pose.distance / onScreen.distance), shift: gliding as [number, number] };
  }

  /** The attributes that would bring this camera back at that time; nothing where the present ones do. */
  attributesAt(time: number): { cameraPosition: Vec3; cameraTarget: Vec3; view: null } | undefined {
    const { rig, turned, owner } = this.#link;
    const pose = this.currentPose();
    const running = this.#turnRate && !this.#viewer.settings.paused;
    const start = { ...pose, yaw: pose.yaw - (running && !rig.moved ? turned : this.#turnRate * time) };
    // A copy would sweep the clock with the variables as they are now.
    const sweepsAnew =
      this.#viewer.stage.framing.swept && this.#viewer.stage.framing.isPinned && !this.#viewer.settings.cameraPosition;
    if (owner === this && !sweepsAnew && samePose(start, this.#homeOnScreen(this.#viewer.stage.summarize().extent)))
      return undefined;
    const digits = Math.max(0, Math.ceil(4 - Math.log10(pose.distance)));
    const round = (point: Vec3): Vec3 => point.map((value) => Number(value.toFixed(digits))) as Vec3;
    return { cameraPosition: round(eyeOf(start)), cameraTarget: round(aimOf(start)), view: null };
  }

  /** Back to this viewer's attributes. */
  reset(): void {
    this.#viewer.stage.reframe();
    this.director?.stop();
    this.goHome();
  }

  /** Gives the camera back to this viewer's attributes, and keeps the framing. */
  goHome(): void {
    const link = this.#link;
    this.#lastTime = this.#viewer.playback.time;
    link.owner = this;
    link.rig.moved = false;
    link.turned = this.#turnRate * this.#lastTime;
    link.rig.jumpTo(link.rig.pose);
    this.#redrawAll();
  }

  /** A reader's move. */
  steer(move: (rig: CameraRig) => void, atOnce = false): void {
    this.currentPose();
    this.#link.owner!.director?.stop();
    this.#glide();
    const { rig } = this.#link;
    const { pose, moved } = rig;
    move(rig);
    if (atOnce || this.restrain || this.#viewer.surroundings.reducedMotion) rig.glide(Infinity);
    if (this.restrain) rig.jumpTo(this.restrain(pose, rig.pose, !moved));
    this.#redrawAll();
  }

  /** Moves the camera on to the present, before a picture. */
  advance(time: number): void {
    const link = this.#link;
    const { turner } = link;
    const mayTurn =
      !turner || turner === this || !link.members.has(turner) || !turner.#turnRate || !turner.#viewer.playback.running;
    if (this.#turnRate && mayTurn) {
      const degrees = this.#turnRate * (time - this.#lastTime);
      link.turner = this;
      link.turned += degrees;
      if (degrees) link.rig.spin(degrees);
    }
    this.#lastTime = time;
    this.#glide();
  }

  /** Says that the clock has run since the last picture without turning anything. */
  turnFromNow(): void {
    if (this.#announced) this.#lastTime = this.#viewer.playback.time;
  }

  /** Tells the page, and the linked viewers, if the picture just drawn had a new camera. */
  announce(pose: CameraPose): void {
    const before = this.#announced;
    this.#announced = pose;
    for (const member of this.#link.members) {
      if (member.#announced && !samePose(member.#announced, pose)) member.#viewer.redraw();
    }
    if (!before || samePose(before, pose)) return;
    this.#viewer.notify();
    emit(this.#viewer, 'camera-change', { position: eyeOf(pose), target: [...aimOf(pose)] });
  }

  relink(): void {
    const name = (this.#viewer.isConnected && this.#viewer.settings.cameraLink) || null;
    if (name === this.#name) return;
    const old = this.#link;
    old.members.delete(this);
    if (old.owner === this) [old.owner] = old.members;
    if (!old.members.size) links.delete(this.#name!);

    const link = (name && links.get(name)) || new Link();
    if (!link.members.size) {
      link.rig.jumpTo(old.rig.pose);
      link.rig.moved = old.rig.moved;
      link.turned = old.turned;
    }
    if (name) links.set(name, link);
    if (!link.owner || (this.#isPlaced && !link.owner.#isPlaced)) link.owner = this;
    link.members.add(this);
    [this.#link, this.#name] = [link, name];
    if (name || this.#announced) this.#redrawAll();
  }

  #glide(): void {
    const link = this.#link;
    const now = performance.now();
    if (link.rig.gliding) link.rig.glide((now - link.glidedAt) / 1000);
    link.glidedAt = now;
  }

  #redrawAll(): void {
    for (const member of this.#link.members) {
      member.#viewer.redraw();
      // Its reset button comes and goes.
      if (member.#offersReset !== this.moved) member.#viewer.requestUpdate();
      member.#offersReset = this.moved;
    }
  }

  #frame(): BoundingSphere {
    const { stage, settings } = this.#viewer;
    const { extent } = stage.summarize();
    // Until a picture has been shown, there is nothing to hold on to.
    if (!this.#announced) stage.framing.changed('arrangement');
    const isInSight = (framed: BoundingSphere): boolean =>
      isInPicture(this.#homeOnScreen(framed), settings, this.#aspect, extent);
    // A camera that the page has placed stays where it is.
    return stage.framing.follow(extent, settings.cameraPosition ? () => true : isInSight, stage.loads.isComputing);
  }

  #homeOnScreen(sphere: BoundingSphere, pitch?: number): CameraPose {
    return this.#home(sphere, this.#aspect, this.#viewer.painter.room, pitch);
  }

  #home(sphere: BoundingSphere, aspect: number, room?: Room, pitch?: number): CameraPose {
    const { settings } = this.#viewer;
    const { zUp, composer, director } = this;
    const target = settings.cameraTarget ?? sphere.centre;
    const framed = (pitch?: number): CameraPose => {
      const plain = { ...framingPose(sphere, target, settings, aspect), zUp };
      const pose = composer?.compose(plain, sphere, aspect, room, pitch) ?? plain;
      return { ...pose, distance: clamp(pose.distance, settings.minDistance ?? 0, settings.maxDistance ?? Infinity) };
    };
    const own = settings.cameraPosition ? poseFrom(settings.cameraPosition, target, zUp) : framed(pitch);
    const aimed = director?.aim(own) ?? own;
    // A view from above or from the side needs a frame of its own.
    if (!aimed.shift || aimed.pitch === own.pitch) return aimed;
    const { distance, shift } = framed(pitch ?? aimed.pitch);
    return { ...aimed, distance, shift };
  }
}
