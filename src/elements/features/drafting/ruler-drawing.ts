import type { Vec3 } from '../../../core/geometry/types.js';
import { along, cross, multiply, perpendiculars, subtract, transformPoint, unit } from '../../../core/math.js';
import { across, lengthOf, sample, type Circle } from '../../../core/measuring/fit.js';
import { spanBetween, type Measurement, type Seat, type Target } from '../../../core/measuring/readings.js';
import type { Assembly } from '../../tags/mesh/assembly.js';
import type { Point } from '../../viewer/pointer-input.js';
import { SVG } from '../label.js';
import { DimensionLine } from './dimension-line.js';
import { formatLength, projectLine, type DraftingSheet } from './sheet.js';
import { worldOf } from './seat.js';

const CIRCLE_STEPS = 72;
const MOST_SIDES = 4000;

export const sizeOf = ({ model }: Assembly): number => model!.boundingSphere.radius * 2;

function sidesOf({ centre, axis, radius }: Circle): Vec3[][] {
  const [u, v] = perpendiculars(axis);
  const pointAt = (step: number): Vec3 => {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    return along(along(centre, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  };
  return Array.from({ length: CIRCLE_STEPS }, (_, step) => [pointAt(step), pointAt(step + 1)]);
}

/** A fit to a file's rounded numbers is good to four digits. A large length still shows its hundredths. */
const fitted = (length: number): number => Number(length < 100 ? length.toPrecision(4) : length.toFixed(2));

function wordsFor(assembly: Assembly, reading: Measurement, isGap: boolean): string {
  const [size, { units }] = [sizeOf(assembly), assembly];
  let lines: string[];
  if (reading.kind === 'diameter') {
    lines = [`Ø ${fitted(reading.diameter)} ${units}`.trim(), `Radius ${fitted(reading.diameter / 2)}`];
  } else if (reading.kind === 'angle') {
    const degrees = (angle: number): string => `${Number(angle.toFixed(2))}°`;
    const [outer, inner] = [reading.angle, 180 - reading.angle].map(degrees);
    lines = [outer];
    if (outer !== inner) lines.push([outer, inner].includes('0°') ? 'Parallel' : `${inner} between the faces`);
  } else {
    const parts = subtract(reading.to, reading.from).map(
      (part, axis) => `Δ${'xyz'[axis]} ${formatLength(Math.abs(part), '', size)}`,
    );
    lines = [formatLength(reading.distance, units, size), isGap ? 'Gap' : parts.join('  ')];
  }
  // A screen reader may skip the sign, so the word is there too.
  return reading.approximate ? `≈ ${lines.join('\n')}\nApproximate` : lines.join('\n');
}

/** What the ruler shows: its line and reading, and the circles and faces that it has fitted. */
export class RulerDrawing {
  readonly #sheet: DraftingSheet;
  readonly #line: DimensionLine;
  readonly #fit = document.createElementNS(SVG, 'g');

  constructor(sheet: DraftingSheet) {
    this.#sheet = sheet;
    sheet.svg.appendChild(this.#fit).setAttribute('part', 'ruler-fit');
    for (const name of ['halo', 'lines'])
      this.#fit.appendChild(document.createElementNS(SVG, 'path')).classList.add(name);
    this.#line = new DimensionLine(sheet, { part: 'ruler-reading' }, { part: 'ruler-line' });
  }

  hide(): void {
    this.#line.hide();
    this.#outline('');
  }

  show(assembly: Assembly, targets: Target[], reading: Measurement | undefined, isFinal: boolean): void {
    const [first, last] = [targets[0], targets.at(-1)!];
    const span = reading?.kind === 'distance' ? spanBetween(first, last, sizeOf(assembly)) : undefined;
    let seats: Seat[] = span?.ends ?? [first, last];
    if (reading?.kind === 'diameter') {
      const { centre, axis, radius } = first.circle!;
      const outwards = across(subtract(first.point, centre), axis);
      const direction = unit(lengthOf(outwards) ? outwards : cross(axis, perpendiculars(axis)[0]));
      seats = [-radius, radius].map((amount) => ({ node: first.node, point: along(centre, direction, amount) }));
    }
    const ends = projectLine(
      this.#sheet,
      seats.map((seat) => worldOf(assembly, seat)),
    );
    if (!ends) return this.hide();
    // Only a finished measurement is read out.
    this.#line.text.role = isFinal ? 'status' : null;
    const showsFaces = assembly.values.rulerTool === 'angle' || span?.isGap;
    const lines = targets.flatMap(({ node, circle, face }) => {
      const matrix = multiply(assembly.placing, assembly.model!.motion.of(node));
      const sides = circle ? sidesOf(circle) : face && showsFaces ? sample(face.outline, MOST_SIDES) : [];
      return sides.map((side) =>
        projectLine(
          this.#sheet,
          side.map((end) => transformPoint(matrix, end)),
        ),
      );
    });
    // The reading would hide a small hole.
    const clear = reading?.kind === 'diameter' ? lines.flatMap((line) => line ?? []) : [];
    this.#line.show(this.#sheet, ends, reading ? wordsFor(assembly, reading, !!span?.isGap) : '', { clear });
    this.#outline(lines.map((line) => (line ? `M${line.join('L')}` : '')).join(''));
  }

  /** Says why there is nothing to measure at a point of the screen. */
  say(words: string, at: Point): void {
    this.hide();
    this.#line.text.role = 'status';
    this.#line.show(this.#sheet, [at, at], words);
  }

  remove(): void {
    this.#line.remove();
    this.#fit.remove();
  }

  #outline(data: string): void {
    for (const path of this.#fit.children) path.setAttribute('d', data);
  }
}
