import { middleOf } from '../../../core/geometry/bounds.js';
import type { Measurements } from '../../../core/geometry/measure.js';
import type { Vec3 } from '../../../core/geometry/types.js';
import { distance, identity } from '../../../core/math.js';
import type { Histogram } from '../../../core/params/control.js';
import type { Values } from '../../../core/params/param.js';
import { transformBounds } from '../../../core/plot/node-bounds.js';
import type { PlotMesh } from '../../../core/plot/plot-mesh.js';
import { isCut, type SurfaceSettings } from '../../../core/scene/drawables.js';
import { NO_TRANSFORM } from '../../../core/scene/node.js';
import {
  boundsOfField,
  boxOf,
  frameOf,
  framesIn,
  keptInside,
  middleOfField,
  valueIn,
} from '../../../core/volume/field.js';
import { occupiedSphere } from '../../../core/volume/occupied.js';
import type { VolumeFile } from '../../../core/volume/read/read-volume.js';
import { VolumeNode } from '../../../core/volume/volume-node.js';
import { volumeOf, type Volume } from '../../../core/volume/volume.js';
import { openVolume } from '../../../load/volumes.js';
import { Content, type ContentHost } from '../../content/content.js';
import { SurfaceContent } from '../../content/surface.js';
import { warn } from '../plots/warn.js';
import { VolumeColors } from './colors.js';
import type { FormulaSource } from './formula-source.js';
import type { volumeParams } from './params.js';
import { SlicePoint } from './slice-point.js';
import type * as SurfaceTools from './surface-tools.js';

export class VolumeContent extends SurfaceContent<Values<typeof volumeParams>, VolumeNode> {
  override colors: VolumeColors = new VolumeColors(this);
  override readonly annotated = true;
  readonly #file = this.slot<VolumeFile>('src');
  readonly #formulaCode = this.slot<typeof FormulaSource>();
  readonly #surfaceCode = this.slot<typeof SurfaceTools>();
  readonly #refusal = this.slot<never>();
  readonly #point = new SlicePoint(this, this.node.grip, (point) => keptInside(this.#volume!.field, point));
  #formula?: FormulaSource;
  #surfaceColors?: SurfaceTools.ColorChannel;
  #volume?: Volume;
  /** What the defaults come from. For a file it is the first frame, so that they hold still from frame to frame. */
  #usual?: Volume;
  #frame?: { file: VolumeFile; index: number; volume: Volume };
  #surface?: SurfaceTools.LevelSurfaces;
  /** The values that the level's slider spans. They stay while a variable changes a formula's. */
  #levels?: { source: unknown; extremes: [number, number] };

  constructor(host: ContentHost) {
    super(host, new VolumeNode());
  }

  get frames(): number {
    return this.#file.value ? framesIn(this.#file.value.field) : 1;
  }

  get level(): number | undefined {
    return this.values.level ?? this.#usual?.survey.level;
  }

  get slice(): Vec3 | undefined {
    const field = this.#volume?.field;
    return field && keptInside(field, this.values.slice ?? middleOfField(field));
  }

  override get lit(): boolean {
    return this.values.mode === 'surface';
  }

  override sliders(): Record<string, [number, number]> {
    return { frame: [0, Math.max(this.frames - 1, 1)], ...(this.#levels && { level: this.#levels.extremes }) };
  }

  override histogram(): Histogram | undefined {
    const { level, colors } = this;
    if (!this.#volume) return undefined;
    const { survey, texels } = this.#volume;
    const range = colors.coloring?.range.map((end) => (colors.coloring!.kind === 'log' ? 10 ** end : end));
    const marked = this.node.look ? range! : [level!, texels.extremes[1]];
    return { counts: survey.histogram, extremes: texels.extremes, range: marked };
  }

  override valueNames(): string[] {
    return ['x', 'y', 'z'];
  }

  override valueAt(point: Vec3): number | null {
    this.stage?.summarize();
    return this.#volume ? valueIn(this.#volume.field, [point[0], point[1], point[2]]) : null;
  }

  override readingAt(point: Vec3): [string, number, number] | undefined {
    if (!this.#volume) return undefined;
    const { field, texels } = this.#volume;
    const value = this.node.look ? valueIn(field, keptInside(field, point))! : this.level!;
    const name = this.node.look || !this.values.colorBy ? this.colors.title : this.colors.name;
    return [name, value, texels.extremes[1] - texels.extremes[0]];
  }

  override measure(): Measurements {
    this.stage?.finishPlots();
    const nothing = Content.prototype.measure.call(this);
    if (this.values.mode === 'surface') return this.#surface?.plot?.measure() ?? nothing;
    return { ...nothing, ...(this.#volume && boundsOfField(this.#volume.field)) };
  }

  protected updateShape(): Partial<SurfaceSettings> {
    const { node, colors } = this;
    const { mode, density, opacity, section } = this.values;
    const hadVolume = !!this.#volume;
    const before = this.#usual;
    const volume = (this.#volume = this.#read());
    const plot = this.#levelSurface(mode === 'surface' ? volume : undefined);
    const bounds = (node.bounds = volume && transformBounds(volume.field.affine, boxOf(volume.field)));
    node.sphere = bounds && { centre: middleOf(bounds), radius: distance(bounds.min, bounds.max) / 2 };
    node.occupied = this.#file.value && mode !== 'slices' ? occupiedSphere(this.#file.value.first) : undefined;
    node.mesh = plot?.mesh;
    node.shape = plot?.shape ?? identity();
    node.units = volume?.field.units;
    node.section = isCut({ section }) ? section! : undefined;
    colors.name = volume?.field.name ?? 'value';
    const tools = this.#surfaceCode.value;
    if (tools) this.#surfaceColors ??= new tools.ColorChannel(this);
    const coloring = (colors.coloring = this.#surfaceColors?.update(plot && tools!.sourceOf(plot, 'z', [])));
    const { slice } = this;
    node.look = undefined;
    if (volume && mode !== 'surface') {
      const coloring = colors.ofVoxels(volume, this.#usual!.survey.range);
      node.look = { volume, mode, density, opacity, coloring, slice: slice! };
      node.grip.transform = { ...NO_TRANSFORM, position: slice! };
    } else warn(this, 'color-by', '', false, 'voxels');
    this.movable = node.look?.mode === 'slices' ? this.#point : undefined;
    const isNew = volume && (!hadVolume || (this.#file.value && before !== this.#usual));
    if (isNew && !this.stage?.framing.isPinned) this.stage?.reframe();
    return { coloring, section: node.section };
  }

  #read(): Volume | undefined {
    const { of, frame } = this.values;
    const url = this.url('src');
    const file = this.#file.want(url, openVolume);
    const Source = this.#formulaCode.want(
      (!url && !!of?.trim()) || undefined,
      async () => (await import('./formula-source.js')).FormulaSource,
    );
    if (!Source) this.#formula?.rest();
    const first = (this.#usual = Source ? (this.#formula ??= new Source(this)).sample() : file?.first);
    const source = file ?? of;
    if (first && source !== this.#levels?.source) this.#levels = { source, extremes: first.texels.extremes };

    const index = Math.min(frame, this.frames - 1);
    warn(this, 'frame', `${frame}`, file && index < frame && `the file’s last frame is ${index}, which is shown.`);
    if (!file || !index) return ((this.#frame = undefined), first);
    if (file !== this.#frame?.file || index !== this.#frame.index)
      this.#frame = { file, index, volume: volumeOf(frameOf(file.field, index)) };
    return this.#frame.volume;
  }

  #levelSurface(volume?: Volume): PlotMesh | undefined {
    const tools = this.#surfaceCode.want(
      this.values.mode === 'surface' || undefined,
      () => import('./surface-tools.js'),
    );
    const level = this.level!;
    if (tools) this.#surface ??= new tools.LevelSurfaces(this);
    this.#surface?.update(volume, level);
    this.#refusal.want(this.#surface?.fault, (message) => Promise.reject(new RangeError(message)));
    const [least, greatest] = volume?.texels.extremes ?? [];
    // A slider, a step or a frame may empty a surface for a while, which is no mistake.
    const isMistake = this.#file.value && this.frames === 1 && (level < least! || level > greatest!);
    warn(
      this,
      'level',
      `${level}`,
      isMistake && `the values run from ${least} to ${greatest}, so there is no surface.`,
    );
    return this.#surface?.plot;
  }
}
