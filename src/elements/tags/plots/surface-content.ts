import type { Measurements } from '../../../core/geometry/measure.js';
import type { Values } from '../../../core/params/param.js';
import type { Bounded } from '../../../core/plot/node-bounds.js';
import type { PlotMesh } from '../../../core/plot/plot-mesh.js';
import { heightAxis, isEquation, surfaceOver } from '../../../core/plot/surface.js';
import type { SurfaceSettings } from '../../../core/scene/drawables.js';
import { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { ContentHost } from '../../content/content.js';
import { SurfaceContent } from '../../content/surface.js';
import { hasTable } from '../../content/table-script.js';
import type { SurfacePlot } from '../tables/surface-plot.js';
import { logOf } from './axes-of.js';
import { ColorChannel, sourceOf } from './color-channel.js';
import type { surfacePlotParams } from './params.js';
import { Plotter, type PlotKind } from './plotter.js';
import { tableSlot } from './table-slot.js';
import { upAxisOf } from './up-axis.js';

export class SurfacePlotContent extends SurfaceContent<Values<typeof surfacePlotParams>, SurfaceNode & Bounded> {
  override colors: ColorChannel = new ColorChannel(this);
  override readonly annotated = true;
  readonly #plotter = new Plotter<PlotMesh>(this);
  readonly #implicit = this.slot<PlotKind<PlotMesh>['build']>();
  readonly #tablePlot = tableSlot(this, async () => (await import('../tables/surface-plot.js')).SurfacePlot);
  #table?: SurfacePlot;
  plot?: PlotMesh;

  constructor(host: ContentHost) {
    super(host, Object.assign(new SurfaceNode(), { bounds: undefined }));
  }

  override valueNames(): string[] {
    return this.rows ? this.#table!.names : Object.keys(this.plot?.columns ?? {});
  }

  override measure(): Measurements {
    this.stage?.finishPlots();
    return this.plot?.measure() ?? super.measure();
  }

  protected updateShape(): Partial<SurfaceSettings> {
    const { node } = this;
    const table = (this.#table = this.#tablePlot());
    this.plot = table?.update(this.url('src'));
    if (hasTable(this.tag)) this.#plotter.rest();
    const coloring = hasTable(this.tag) ? table?.coloring : this.#plotFormula();
    const { plot } = this;
    node.mesh = plot?.mesh;
    node.bounds = table?.selection?.scale.bounds ?? (plot?.indices.length ? plot.bounds : undefined);
    if (plot) [node.shape, node.sphere] = [plot.shape, plot.sphere];
    return { coloring, detail: plot?.detail };
  }

  #plotFormula(): SurfaceSettings['coloring'] {
    const plotter = this.#plotter;
    const isImplicit = !this.values.range?.trim() && isEquation(this.values.of ?? '');
    plotter.readRange(isImplicit ? 'x: -2..2; y: -2..2; z: -2..2' : 'x: -pi..pi; y: -pi..pi');
    const { names } = plotter;
    const height = heightAxis(names);
    const implicit = this.#implicit.want(
      names.length === 3 || undefined,
      async () => (await import('../../../core/plot/implicit.js')).implicitSurface,
    );
    const plot = (this.plot = plotter.update({
      // A height may be written as z = f(x, y).
      alsoFree: height && new RegExp(`^\\s*${height}\\s*=`).test(this.values.of ?? '') ? [height] : [],
      segments: names.length === 3 ? 48 : 64,
      build: names.length === 3 ? implicit : surfaceOver,
    }));
    return this.colors.update(plot && sourceOf(plot, height ?? upAxisOf(this), logOf(this.node)));
  }
}
