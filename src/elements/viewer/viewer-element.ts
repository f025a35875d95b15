import type { PropertyValues } from 'lit';
import { render } from 'lit/html.js';
import type { Stats } from '../../gl/frame.js';
import { hasLackedSwatch } from '../css-colors.js';
import type { PickResult } from '../events.js';
import type { PictureOptions, VideoOptions } from '../export/options.js';
import { ParamElement, withParams } from '../param-element.js';
import { CameraController } from './camera-controller.js';
import { Features } from './features.js';
import { finish } from './finish.js';
import { KeyInput } from './key-input.js';
import { toMarkup } from './markup.js';
import { Painter } from './painter.js';
import { viewerParams, type Settings } from './params.js';
import { Playback } from './playback.js';
import { PointerInput } from './pointer-input.js';
import { Scheduler } from './scheduler.js';
import { Stage } from './stage.js';
import type { Storyteller } from './storyteller.js';
import { viewerStyles } from './styles.js';
import { Surroundings } from './surroundings.js';
import { viewerTemplate } from './template.js';

/** What every viewer is: a scene, a camera and a canvas. The work is done by the controllers that it holds. */
export class ViewerElement extends withParams(ParamElement, viewerParams) {
  /** @internal */
  static styles = viewerStyles;
  /** @internal */
  readonly settings = this.values as Settings;
  /** @internal */
  readonly stage: Stage = new Stage(this);
  /** @internal */
  readonly surroundings: Surroundings = new Surroundings(this);
  /** @internal */
  readonly playback: Playback = new Playback(this);
  /** @internal */
  readonly painter: Painter = new Painter(this);
  /** @internal */
  readonly scheduler: Scheduler = new Scheduler(this);
  /** @internal */
  readonly cameraController: CameraController = new CameraController(this);
  /** @internal */
  readonly pointer: PointerInput = new PointerInput(this);
  /** @internal */
  readonly keys: KeyInput = new KeyInput(this);
  /** @internal */
  readonly features: Features = new Features(this);
  /** @internal Set while it has steps. */
  story?: Storyteller;
  /** @internal */
  canvas?: HTMLCanvasElement;
  /** @internal */
  swatch?: HTMLElement;

  /** What the last frame drew. */
  get stats(): Stats {
    return structuredClone(this.painter.stats);
  }

  /** Resolves once everything set so far is drawn, even off screen. Rejects if a file or a shader failed. */
  async rendered(): Promise<void> {
    await finish(this, true);
    if (this.failure) throw this.failure;
  }

  /** A PNG, JPEG or SVG of the figure, at its own size or at another. */
  async toBlob(options?: PictureOptions): Promise<Blob> {
    return (await import('../export/export-picture.js')).exportPicture(this, options);
  }

  /** An MP4 or WebM, made frame by frame from the clock. */
  async toVideo(options?: VideoOptions): Promise<Blob> {
    return (await import('../export/export-video.js')).exportVideo(this, options);
  }

  /** What is shown, in its present pose: in world units or, from a mesh-viewer, in the model's own. USDZ is in metres. */
  async toModel(format: 'glb' | 'stl' | 'usdz'): Promise<Blob> {
    return (await import('../export/export-model.js')).exportModel(this, format);
  }

  /** Markup that reproduces the present state, camera included, leaving out defaults. */
  toHTML(): string {
    return toMarkup(this);
  }

  /** What is at a point, given in CSS pixels from the top left corner. */
  async pick(x: number, y: number): Promise<PickResult | null> {
    const { pick } = await import('../../gl/pick.js');
    const view = await finish(this);
    const [width, height] = this.surroundings.size;
    const hit = x >= 0 && y >= 0 && x < width && y < height && pick(view, [x / width, y / height]);
    if (!hit) return null;
    const { node, copy, position, normal, part, modelPosition } = hit;
    const { tag, host, rows } = this.stage.contentOf(node)!;
    return {
      element: tag,
      position,
      normal,
      part,
      modelPosition,
      values: { ...host.namesOf?.(copy), ...rows?.valuesAt(position) },
    };
  }

  /** Back to the attributes' camera. */
  resetCamera(): void {
    this.cameraController.reset();
  }

  override focus(options?: FocusOptions): void {
    this.canvas?.focus(options);
  }

  override blur(): void {
    (this.shadowRoot?.activeElement as HTMLElement | null)?.blur();
  }

  /** @internal For an editor: draws a line round what a tag shows, or round nothing. */
  async outline(tag?: Element): Promise<void> {
    (await import('../features/outline/outline.js')).outline(this, tag);
  }

  /** @internal */
  get failure(): Error | undefined {
    return this.painter.error ?? [...this.stage.loads.failed][0]?.error;
  }

  /** @internal */
  get hasBuiltInLight(): boolean {
    return !!this.content || !this.stage.hasLights;
  }

  /** @internal A reader's way back: the camera, the view, and whatever they have dragged. */
  resetFigure(): void {
    for (const [host, name] of this.stage.dragged) host.undoEdits([name]);
    this.stage.dragged.clear();
    this.undoEdits(['view']);
    this.resetCamera();
    this.requestUpdate();
  }

  /** @internal */
  rewind(): void {
    this.playback.time = 0;
    this.redraw();
  }

  /** @internal */
  redraw(): void {
    this.scheduler.invalidate();
  }

  /** @internal */
  override adoptedCallback(): void {
    this.features.restart();
    super.adoptedCallback();
  }

  /** @internal */
  protected override passOn(name: string, isNew: boolean): void {
    if (!(name in viewerParams)) return super.passOn(name, isNew);
    if (!isNew) return;
    this.playback.update();
    this.redraw();
    this.requestUpdate();
  }

  /** @internal */
  sceneChanged(): void {
    this.redraw();
    this.features.update();
    if (this.surroundings.reducedMotion) this.requestUpdate();
  }

  /** @internal */
  surroundingsChanged(): void {
    this.playback.update();
    this.scheduler.resume();
    this.requestUpdate();
  }

  /** @internal */
  protected override willUpdate(): void {
    if (this.settings.loading === 'eager' || this.surroundings.near || this.surroundings.visible)
      this.stage.loads.allow();
    // The template shows the loads that this starts; after it, they would cost a second update.
    this.stage.flush();
  }

  /** @internal */
  protected override update(changed: PropertyValues): void {
    render(viewerTemplate(this), this.renderRoot);
    super.update(changed);
  }

  /** @internal */
  protected override firstUpdated(): void {
    const canvas = (this.canvas = this.renderRoot.querySelector('canvas')!);
    this.swatch = this.renderRoot.querySelector<HTMLElement>('#swatch')!;
    this.pointer.listenTo(canvas);
    this.keys.listenTo(canvas);
    canvas.addEventListener('contextrestored', () => this.redraw());
    if (hasLackedSwatch) this.stage.touchAll();
    this.redraw();
  }
}
