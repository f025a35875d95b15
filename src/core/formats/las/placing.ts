import { emptyBounds, middleOf } from '../../geometry/bounds.js';
import type { Bounds, Vec3 } from '../../geometry/types.js';
import type { Header, Records } from './header.js';
import { metresPerDegree, symbolOf, unitsOf } from './units.js';

const SAMPLES = 1001;
/** Up to this many steps from zero, 32 bits hold a coordinate to a sixteenth of a step. */
const NEAR = 2 ** 20;

/** How the file's whole steps become positions: `step * scale + shift`, measured from `origin`. */
export interface Placing {
  scale: number[];
  shift: number[];
  origin: Vec3;
  units?: string;
  heightScale?: number;
  /** What a reader must know in order to trust the picture. */
  warning?: string;
}

/** The box round some points, in the file's coordinates. */
export function boundsOfSteps({ scale, offset }: Header, steps: Int32Array): Bounds {
  const bounds = emptyBounds();
  for (let axis = 0; axis < 3; axis++) {
    let [least, most] = [steps[axis], steps[axis]];
    for (let at = axis; at < steps.length; at += 3) {
      if (steps[at] < least) least = steps[at];
      if (steps[at] > most) most = steps[at];
    }
    const ends = [least, most].map((step) => step * scale[axis] + offset[axis]);
    [bounds.min[axis], bounds.max[axis]] = [Math.min(...ends), Math.max(...ends)];
  }
  return bounds;
}

/** Unlike the middle of the box, this stays among the points when a stray one lies far away. */
function medianOf(steps: Int32Array, axis: number): number {
  const count = steps.length / 3;
  const sample = new Int32Array(SAMPLES).map((_, i) => steps[Math.floor((i * count) / SAMPLES) * 3 + axis]);
  return sample.sort()[SAMPLES >> 1];
}

export function placingOf(header: Header, records: Records, steps: Int32Array, bounds: Bounds): Placing {
  const { scale, offset } = header;
  const { inDegrees, across, height } = unitsOf(header, records, bounds);
  if (inDegrees) {
    const [longitude, latitude] = middleOf(bounds);
    const factors = [...metresPerDegree(latitude), height ?? 1];
    return {
      scale: scale.map((step, axis) => step * factors[axis]),
      shift: [longitude, latitude, 0].map((zero, axis) => (offset[axis] - zero) * factors[axis]),
      origin: [0, 0, 0],
      units: 'm',
      warning:
        `its x and y are in degrees, so they are shown as metres east and north of longitude ${longitude.toFixed(6)}, ` +
        `latitude ${latitude.toFixed(6)}${height ? '' : '. Its heights are taken to be in metres'}`,
    };
  }
  const median = scale.map((step, axis) => medianOf(steps, axis) * step + offset[axis]);
  const origin = median.map((at, axis) => (Math.abs(at / scale[axis]) > NEAR ? Math.round(at) : 0)) as Vec3;
  const placing = { scale, shift: offset.map((at, axis) => at - origin[axis]), origin };
  const ratio = across && height ? height / across : 1;
  if (Math.abs(ratio - 1) < 1e-4) return { ...placing, units: symbolOf(across) };
  const [flat, upright] = [across, height].map((unit) => symbolOf(unit) ?? `units of ${unit} m`);
  return {
    ...placing,
    units: symbolOf(across),
    heightScale: ratio,
    warning:
      `it gives x and y in ${flat} but heights in ${upright}. It is drawn in true proportion, and the ruler and the ` +
      `exports use ${flat} throughout. Other values of z are the file’s own`,
  };
}

/** Writes the positions over the steps, which saves a quarter of a large scan's memory. */
export function placeInPlace(steps: Int32Array<ArrayBuffer>, { scale, shift }: Placing): Float32Array {
  const positions = new Float32Array(steps.buffer, 0, steps.length);
  for (let at = 0; at < steps.length; at += 3)
    for (let axis = 0; axis < 3; axis++) positions[at + axis] = steps[at + axis] * scale[axis] + shift[axis];
  return positions;
}
