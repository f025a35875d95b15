import type { Vec3 } from '../../../core/geometry/types.js';
import { transformPoint } from '../../../core/math.js';
import type { Camera } from '../../../core/scene/camera.js';
import { isCut } from '../../../core/scene/drawables.js';
import type { Content } from '../../content/content.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { DimensionContent } from '../../tags/parts/dimension-content.js';
import type { Point } from '../../viewer/pointer-input.js';
import type { Stage } from '../../viewer/stage.js';
import type { Surroundings } from '../../viewer/surroundings.js';
import { addOverlay, type Feature } from '../feature.js';
import { SVG } from '../label.js';
import { DimensionLine } from './dimension-line.js';
import { Ruler, type RulerHost } from './ruler.js';
import { SectionHandle } from './section-handle.js';
import { formatLength, project, projectLine, type DraftingSheet } from './sheet.js';
import { styles } from './styles.js';

export interface DraftingHost extends RulerHost {
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readProperty(name: string): unknown;
  redraw(): void;
}

/** How far a dimension line stands off, in CSS pixels. */
const [OFFSET, GRID_OFFSET] = [26, 8];

/** Keeps one of something for each key, and removes those of keys that have gone. */
function keep<Key, Value extends { remove(): void }>(
  kept: Map<Key, Value>,
  keys: Key[],
  create: (key: Key) => Value,
): void {
  const wanted = new Set(keys);
  for (const [key, value] of kept) if (!wanted.has(key) && kept.delete(key)) value.remove();
  for (const key of keys) if (!kept.has(key)) kept.set(key, create(key));
}

const isDimension = (content: Content): content is DimensionContent => 'endsAt' in content;

/** Draws dimensions, the size of a grid's cell, the ruler and a section's handle over the picture. */
class Drafting implements Feature, DraftingSheet {
  readonly texts: HTMLElement;
  readonly svg = document.createElementNS(SVG, 'svg');
  readonly #viewer: DraftingHost;
  readonly #removeOverlay: () => void;
  readonly #dimensions = new Map<DimensionContent, DimensionLine>();
  readonly #cells = new Map<Assembly, DimensionLine>();
  readonly #handles = new Map<Assembly, SectionHandle>();
  #ruler?: Ruler;

  constructor(viewer: DraftingHost) {
    this.#viewer = viewer;
    ({ element: this.texts, remove: this.#removeOverlay } = addOverlay(viewer, 'features', styles));
    this.texts.className = 'layer drafting';
    this.svg.classList.add('layer');
    this.svg.ariaHidden = 'true';
    this.texts.append(this.svg);
    // Over the labels and under the panel, whichever came first.
    this.texts.parentElement!.querySelector('#panel')?.before(this.texts);
    viewer.painter.watchers.add(this.#show);
    this.update();
    viewer.redraw();
  }

  get size(): Point {
    return this.#viewer.surroundings.size;
  }

  get free(): Point {
    return this.size.map((side, axis) => side * (this.#viewer.painter.viewport?.[axis] ?? 1)) as Point;
  }

  get camera(): Camera {
    return this.#viewer.painter.view!.camera;
  }

  update(): void {
    const viewer = this.#viewer;
    const { drafted } = viewer.stage.summarize();
    const assemblies = drafted
      .flatMap((content) => (isDimension(content) ? [] : [(content as Content & { assembly: Assembly }).assembly]))
      .filter(({ content }) => content.node.isShown());
    const isHandled = ({ model, values, content }: Assembly): boolean =>
      !!model && isCut(values) && !content.host.formulas?.has('section') && !!viewer.readProperty('panel');
    keep(
      this.#dimensions,
      drafted.filter(isDimension),
      () => new DimensionLine(this, { part: 'dimension' }, { part: 'dimension-line' }),
    );
    keep(
      this.#cells,
      assemblies.filter(({ grid }) => grid),
      () => new DimensionLine(this, { part: 'grid-size' }, { part: 'dimension-line' }),
    );
    keep(
      this.#handles,
      assemblies.filter(isHandled),
      (assembly) => new SectionHandle(assembly, this, () => viewer.stage.markDragged(assembly.content.host, 'section')),
    );

    const ruled = assemblies.filter(({ values }) => values.ruler);
    if (ruled.length) (this.#ruler ??= new Ruler(viewer, this)).follow(ruled);
    else this.#ruler = void this.#ruler?.dispose();
  }

  dispose(): void {
    this.#viewer.painter.watchers.delete(this.#show);
    this.#ruler?.dispose();
    this.#removeOverlay();
  }

  readonly #show = (): void => {
    const { time, view } = this.#viewer.painter;
    const centreOf = (assembly?: Assembly): Point | undefined =>
      project(
        this,
        assembly?.model ? transformPoint(assembly.placing, assembly.model.sphere.centre) : view!.list.extent.centre,
      );
    for (const [content, line] of this.#dimensions) {
      const { assembly, host, length } = content;
      const words = (host.values.label as string | null) ?? formatLength(length, assembly?.units ?? '');
      this.#showLine(line, content.endsAt(time), words, OFFSET, centreOf(assembly));
    }
    for (const [assembly, line] of this.#cells) {
      const { grid, placing, units } = assembly;
      const cells = grid!.rimCells.map((cell) => cell.map((end) => transformPoint(placing, end)));
      const [nearest] = cells.sort((a, b) => this.camera.depthOf(a[0]) - this.camera.depthOf(b[0]));
      const middle = project(this, transformPoint(placing, grid!.sphere.centre));
      this.#showLine(line, nearest, formatLength(grid!.cell, units), GRID_OFFSET, middle);
    }
    for (const handle of this.#handles.values()) handle.show(this);
    this.#ruler?.show();
  };

  #showLine(line: DimensionLine, ends: Vec3[] | undefined, words: string, offset: number, centre?: Point): void {
    const points = ends && projectLine(this, ends);
    const isOutside = this.size.some(
      (side, axis) => points?.every((at) => at[axis] < 0) || points?.every((at) => at[axis] > side),
    );
    if (points && !isOutside) line.show(this, points, words, { offset, centre });
    else line.hide();
  }
}

export const attach = (viewer: DraftingHost): Feature => new Drafting(viewer);
