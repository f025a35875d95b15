import { paint, rgb } from './image.js';

const UNIT = 64;

const within = (pixel, from, to) => pixel >= from * UNIT && pixel < to * UNIT;

/** Sweden's flag: fields of 5, 2 and 9 from the pole outwards, and 4, 2 and 4 along it. */
const colorAt = (outwards, along) => rgb(within(outwards, 5, 7) || within(along, 4, 6) ? 0xfecc02 : 0x006aa7);

export const flag = () => paint(16 * UNIT, 10 * UNIT, colorAt);

/** With the pole's side at the top of the image, which is the edge that a cloth pins. */
export const hoistedFlag = () => paint(10 * UNIT, 16 * UNIT, (x, y) => colorAt(y, x));
