import { evenSubset } from '../../geometry/even-subset.js';
import { modelOf } from '../../geometry/model.js';
import type { Bounds, Model, Vec3 } from '../../geometry/types.js';
import { valueStream } from '../../geometry/values.js';
import { counted, type ModelFile } from '../model-file.js';
import { modelOfOneMesh, pointCloud, type RawMesh, type RawModel } from '../raw-model.js';
import { readRecords, type Header } from './header.js';
import { boundsOfSteps, placeInPlace, placingOf, type Placing } from './placing.js';
import { Points } from './points.js';

/** In milliseconds. A file that is read sooner than the first has no preview. */
const [FIRST_PREVIEW, NEXT_PREVIEW] = [50, 1000];
const PREVIEW_POINTS = 50_000;

type Streams = RawMesh['streams'] & { colors?: Uint8Array };

function picked<Numbers extends Int32Array | Float32Array | Float64Array | Uint8Array>(
  numbers: Numbers,
  rows: Uint32Array,
  width = 1,
): Numbers {
  const some = numbers.slice(0, rows.length * width) as Numbers;
  for (let at = 0; at < some.length; at++) some[at] = numbers[rows[Math.floor(at / width)] * width + (at % width)];
  return some;
}

/** Gathers a file's points, shows some of them from time to time, and makes the model of them all. */
export class Scan {
  readonly points: Points;
  readonly #preview?: (model: Model) => void;
  #previewAt = Date.now() + FIRST_PREVIEW;

  constructor(
    readonly header: Header,
    preview?: (model: Model) => void,
  ) {
    this.points = new Points(header);
    this.#preview = preview;
  }

  add(view: DataView, start: number, count: number, stride = this.header.stride): void {
    const { points } = this;
    points.add(view, start, count, stride);
    if (!this.#preview || !points.length || !points.missing || Date.now() < this.#previewAt) return;
    this.#preview(this.#soFar());
    this.#previewAt = Date.now() + NEXT_PREVIEW;
  }

  /** `extended` are the file's bytes from its extended records on. */
  finish(file: ModelFile, extended: Uint8Array): RawModel {
    const { header, points } = this;
    const records = new Map([...header.records, ...readRecords(extended, header.extended.count, true)]);
    const placing = placingOf(header, records, points.steps, boundsOfSteps(header, points.steps));
    if (placing.warning) file.warn(placing.warning);
    if (points.length < header.count)
      file.warn(`its ${counted(header.count, 'point')} are thinned evenly to the limit of 20 million`);
    const mesh = {
      positions: placeInPlace(points.steps, placing),
      origin: placing.origin,
      streams: this.#streams(),
      ...pointCloud(points.length),
    };
    return { ...modelOfOneMesh(mesh), ...this.#traits(placing) };
  }

  #traits({ units, heightScale }: Placing): Pick<Model, 'up' | 'scan' | 'units'> {
    const { classes } = this.points;
    return { up: 'z', units, scan: { classes: [...classes.keys()].filter((code) => classes[code]), heightScale } };
  }

  /** Of these rows, or of all. Colours that are all zero were never set. */
  #streams(rows?: Uint32Array): Streams {
    const { colors, colorBits, intensity, classification, returnNumber, time } = this.points;
    const streams: Streams = colorBits ? { colors: rows ? picked(colors!, rows, 3) : colors } : {};
    const values = { intensity, classification, return_number: returnNumber, gps_time: time };
    for (const [name, numbers] of Object.entries(values))
      if (numbers) streams[valueStream(name)] = rows ? picked(numbers, rows) : numbers;
    return streams;
  }

  #soFar(): Model {
    const { header, points } = this;
    const rows = evenSubset(points.length, Math.min(points.length, PREVIEW_POINTS));
    const steps = picked(points.steps, rows, 3);
    const { scale, offset } = header;
    // The box that the header states holds the framing still while it fills.
    const own = boundsOfSteps(header, steps);
    const isTrue = scale.every(
      (step, axis) =>
        own.min[axis] >= header.bounds.min[axis] - step && own.max[axis] <= header.bounds.max[axis] + step,
    );
    const box = isTrue ? header.bounds : own;
    const placing = placingOf(header, header.records, steps, box);
    const place = (corner: Vec3): Vec3 =>
      corner.map((at, axis) => ((at - offset[axis]) / scale[axis]) * placing.scale[axis] + placing.shift[axis]) as Vec3;
    const bounds: Bounds = { min: place(box.min), max: place(box.max) };
    const streams = { ...this.#streams(rows), positions: placeInPlace(steps, placing) };
    const model = modelOf({ streams, origin: placing.origin, bounds, ...pointCloud(rows.length) });
    return { ...model, bounds, ...this.#traits(placing) };
  }
}
