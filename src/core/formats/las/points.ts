import { MAX_SCAN_POINTS } from '../limits.js';
import type { Header } from './header.js';

/** By point format, where a point has its time and its colour, or 0. */
const TIME_AT = [0, 20, 0, 20, 20, 20, 22, 22, 22, 22, 22];
const COLOR_AT = [0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30];

/** The fields of the points that have been read so far, each in an array. */
export class Points {
  /** How many have been read, and how many of those are kept. */
  seen = 0;
  length = 0;
  /** In the file's whole steps. */
  readonly steps: Int32Array<ArrayBuffer>;
  readonly intensity: Float32Array;
  readonly classification: Uint8Array;
  readonly returnNumber: Uint8Array;
  readonly time?: Float64Array;
  readonly colors?: Uint8Array;
  /** One for each class that occurs. */
  readonly classes = new Uint8Array(256);
  /** All the bits that any colour has set. */
  colorBits = 0;
  readonly #header: Header;
  /** Thins evenly, as a line is drawn on a grid: a point is kept each time that this passes the file's count. */
  #due = 0;

  constructor(header: Header, most = MAX_SCAN_POINTS) {
    this.#header = header;
    const room = Math.min(header.count, most);
    this.steps = new Int32Array(room * 3);
    this.intensity = new Float32Array(room);
    [this.classification, this.returnNumber] = [new Uint8Array(room), new Uint8Array(room)];
    if (TIME_AT[header.format]) this.time = new Float64Array(room);
    if (COLOR_AT[header.format]) this.colors = new Uint8Array(room * 3);
  }

  get missing(): number {
    return this.#header.count - this.seen;
  }

  /** Reads `count` points that lie `stride` bytes apart. */
  add(view: DataView, start: number, count: number, stride: number): void {
    const { steps, intensity, classification, returnNumber, time, colors, classes } = this;
    const { format, count: total } = this.#header;
    const [timeAt, colorAt, room] = [TIME_AT[format], COLOR_AT[format], intensity.length];
    const [returnMask, classAt, classMask] = format < 6 ? [7, 15, 31] : [15, 16, 255];
    let [i, due, bits] = [this.length, this.#due, this.colorBits];
    for (let at = start, end = start + count * stride; at < end; at += stride) {
      if ((due += room) < total) continue;
      due -= total;
      steps[i * 3] = view.getInt32(at, true);
      steps[i * 3 + 1] = view.getInt32(at + 4, true);
      steps[i * 3 + 2] = view.getInt32(at + 8, true);
      intensity[i] = view.getUint16(at + 12, true);
      returnNumber[i] = view.getUint8(at + 14) & returnMask;
      classes[(classification[i] = view.getUint8(at + classAt) & classMask)] = 1;
      if (time) time[i] = view.getFloat64(at + timeAt, true);
      if (colors) {
        const red = view.getUint16(at + colorAt, true);
        const green = view.getUint16(at + colorAt + 2, true);
        const blue = view.getUint16(at + colorAt + 4, true);
        // Many writers put 8 bits in the 16. The first larger number shows that those before it were all but black.
        if (bits < 256 && (red | green | blue) > 255) colors.fill(0, 0, i * 3);
        const shift = (bits |= red | green | blue) > 255 ? 8 : 0;
        colors[i * 3] = red >> shift;
        colors[i * 3 + 1] = green >> shift;
        colors[i * 3 + 2] = blue >> shift;
      }
      i++;
    }
    [this.length, this.#due, this.colorBits] = [i, due, bits];
    this.seen += count;
  }
}
