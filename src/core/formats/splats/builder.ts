import { GAUSSIAN_TEXELS, HARMONIC_TEXELS, HARMONICS } from '../../geometry/splats.js';
import { clamp } from '../../math.js';
import { coreOf } from '../../splats/core.js';
import { counted, type ModelFile } from '../model-file.js';
import { modelOfOneMesh, pointCloud, type RawModel } from '../raw-model.js';

const MAX_SPLATS = 10_000_000;
/** Of a coordinate or a variance. Its square must fit in 32 bits. */
const LARGEST = 1e18;
/** What half a turn about x does to each harmonic. */
const TURNED = [-1, -1, 1, -1, 1, 1, -1, 1, -1, 1, -1, -1, 1, -1, 1];

/** The constant spherical harmonic, by which a splat's first coefficients give its colour. */
export const CONSTANT_HARMONIC = 0.5 / Math.sqrt(Math.PI);

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

function halfBits(value: number): number {
  const size = Math.abs(value);
  if (!(size > 2 ** -14)) return 0;
  float[0] = Math.min(size, 65504);
  return (value < 0 ? 0x8000 : 0) | (((floatBits[0] + 0x1000) >> 13) - (112 << 10));
}

/** Twelve bits, from −3 to 5: harmonics may bring a colour that is out of range back into it. */
const colorSteps = (value: number): number => clamp(Math.round((value + 3) * 510), 0, 4095);

/** Fills in the part of a unit quaternion that a file leaves out as the largest. */
export function completeRotation(rotation: Float64Array, largest: number): void {
  rotation[largest] = 0;
  const sum = rotation[0] ** 2 + rotation[1] ** 2 + rotation[2] ** 2 + rotation[3] ** 2;
  rotation[largest] = Math.sqrt(Math.max(1 - sum, 0));
}

/** Makes a model of a file's splats. A reader sets the fields for each one, and then calls `add`. */
export class SplatBuilder {
  readonly position = new Float64Array(3);
  /** Standard deviations. */
  readonly scale = new Float64Array(3);
  /** w, x, y and z, of any length. */
  readonly rotation = new Float64Array(4);
  /** sRGB and opacity, from 0 to 1. */
  readonly color = new Float64Array(4);
  /** All of red, then of green, then of blue. */
  readonly harmonics: Float64Array;
  readonly #file: ModelFile;
  readonly #degree: number;
  readonly #turn: number;
  readonly #positions: Float32Array;
  readonly #colors: Uint8ClampedArray;
  readonly #gaussians: Float32Array;
  readonly #halves: Uint16Array;
  #count = 0;
  #dropped = 0;

  static checkCount(file: ModelFile, count: number): void {
    if (!count) throw file.error('the model is empty: it has no splats');
    if (count > MAX_SPLATS) throw file.error(`it has ${counted(count, 'splat')}, more than the limit of 10 million`);
  }

  /** A capture whose y runs down is stood upright, by half a turn about x. */
  constructor(file: ModelFile, count: number, degree: number, yRuns: 'up' | 'down') {
    SplatBuilder.checkCount(file, count);
    this.#file = file;
    this.#degree = degree;
    this.#turn = yRuns === 'up' ? 1 : -1;
    this.harmonics = new Float64Array(HARMONICS[degree] * 3);
    this.#positions = new Float32Array(count * 3);
    this.#colors = new Uint8ClampedArray(count * 4);
    this.#gaussians = new Float32Array(count * GAUSSIAN_TEXELS * 4);
    this.#halves = new Uint16Array(count * HARMONIC_TEXELS[degree] * 12);
  }

  add(): void {
    const { position, color } = this;
    const gaussians = this.#gaussians;
    const index = this.#count;
    const at = index * GAUSSIAN_TEXELS * 4;
    this.#writeCovariance(at + 4);
    let size = gaussians[at + 4] + gaussians[at + 7] + gaussians[at + 9] + Math.abs(color[3]);
    for (let axis = 0; axis < 3; axis++) {
      size += Math.abs(position[axis]) + Math.abs(color[axis]);
      this.#positions[index * 3 + axis] = gaussians[at + axis] = axis ? position[axis] * this.#turn + 0 : position[0];
    }
    if (!(size < LARGEST)) return void this.#dropped++;
    gaussians[at + 3] = color[3];
    gaussians[at + 10] = colorSteps(color[0]) * 4096 + colorSteps(color[1]);
    gaussians[at + 11] = color[2];
    for (let channel = 0; channel < 4; channel++) this.#colors[index * 4 + channel] = color[channel] * 255;
    if (this.#degree) this.#writeHarmonics(index);
    this.#count++;
  }

  finish(antialiased = false): RawModel {
    const [count, degree] = [this.#count, this.#degree];
    if (!count)
      throw this.#file.error('nothing can be shown, because its splats are not numbers (NaN) or are infinite');
    if (this.#dropped)
      this.#file.warn(`it leaves out ${counted(this.#dropped, 'splat')} with values that are NaN or infinite`);
    const kept = <Numbers extends Float32Array | Uint8Array>(all: Numbers, each: number): Numbers =>
      this.#dropped ? (all.slice(0, count * each) as Numbers) : all;
    const gaussians = this.#gaussians;
    return {
      ...modelOfOneMesh({
        positions: kept(this.#positions, 3),
        streams: { colors: kept(new Uint8Array(this.#colors.buffer), 4) },
        ...pointCloud(count),
      }),
      splats: { count, gaussians, degree, harmonics: this.#halves, antialiased, core: coreOf(gaussians, count) },
    };
  }

  /** R S² Rᵀ, as xx, xy, xz, yy, yz and zz. */
  #writeCovariance(at: number): void {
    const { rotation, scale } = this;
    const { 0: w, 1: x, 2: y, 3: z } = rotation;
    const k = 2 / (w * w + x * x + y * y + z * z || 1);
    const ax = scale[0] * (1 - k * (y * y + z * z));
    const ay = scale[0] * k * (x * y + w * z);
    const az = scale[0] * k * (x * z - w * y);
    const bx = scale[1] * k * (x * y - w * z);
    const by = scale[1] * (1 - k * (x * x + z * z));
    const bz = scale[1] * k * (y * z + w * x);
    const cx = scale[2] * k * (x * z + w * y);
    const cy = scale[2] * k * (y * z - w * x);
    const cz = scale[2] * (1 - k * (x * x + y * y));
    const to = this.#gaussians;
    to[at] = ax * ax + bx * bx + cx * cx;
    to[at + 1] = (ax * ay + bx * by + cx * cy) * this.#turn;
    to[at + 2] = (ax * az + bx * bz + cx * cz) * this.#turn;
    to[at + 3] = ay * ay + by * by + cy * cy;
    to[at + 4] = ay * az + by * bz + cy * cz;
    to[at + 5] = az * az + bz * bz + cz * cz;
  }

  #writeHarmonics(index: number): void {
    const each = HARMONICS[this.#degree];
    const room = HARMONIC_TEXELS[this.#degree] * 4;
    for (let channel = 0; channel < 3; channel++) {
      for (let i = 0; i < each; i++) {
        const value = this.harmonics[channel * each + i];
        this.#halves[(index * 3 + channel) * room + i] = halfBits(this.#turn < 0 ? value * TURNED[i] : value);
      }
    }
  }
}
