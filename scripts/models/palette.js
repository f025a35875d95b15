import { rgb } from './image.js';
import { print, scale } from './math.js';

const COLORS = {
  gap: 0x232933,
  dark: 0x3d4655,
  deck: 0x6a7484,
  steel: 0x939eae,
  hull: 0xcdd4dc,
  orange: 0xf08a2c,
  yellow: 0xf5c93b,
  red: 0xe8503f,
  screen: 0x14466b,
  cyan: 0x63ecff,
  lamp: 0xffffff,
};

/** An MTL file. Its colours are sRGB. */
export function materialLibrary(names) {
  return [...names].map((name) => `newmtl ${name}\nKd ${print(scale(rgb(COLORS[name]), 1 / 255), 3)}\n`).join('\n');
}
