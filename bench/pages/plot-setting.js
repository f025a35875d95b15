// What both sides of the rows on plots draw.
export const REDS = ['#600000', '#ff3020'];
export const GROUP_REDS = ['#a00000', '#c00000', '#e01010', '#ff3020'];

/** Calls `move` in every frame with a new value near 1, so that the picture covers about the same whenever it stops. */
export function slide(move) {
  let frame = 0;
  requestAnimationFrame(function next() {
    requestAnimationFrame(next);
    move(1 + 0.02 * Math.sin(++frame / 7));
  });
}
