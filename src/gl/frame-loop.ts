/** Draws one picture at a fraction of full resolution; true if it wants another frame. */
export type Painter = (scale: number) => boolean;

const SCALES = [1, 0.8, 0.64, 0.5];
const SLOW_MS = 45;
const FAST_MS = 19;
/** Frames in a row that must be slow, or fast, before the resolution changes. */
const [SLOW_RUN, FAST_RUN] = [4, 45];
/** The same, before drafts leave out detail, or have all of it. */
const [HURRY_RUN, LEISURE_RUN] = [2, 10];
const REST_MS = 150;

const waiting = new Set<Painter>();
/** Those whose last picture was drawn at less than full resolution. */
const blurred = new Set<Painter>();
let paintedLast = new Set<Painter>();
let handle = 0;
let lastTime = 0;
let level = 0;
let run = 0;
let hurried = true;
let restTimer: ReturnType<typeof setTimeout> | undefined;

/** Whether drafts should leave out detail. They do until frames have proved to be fast. */
export const isHurried = (): boolean => hurried;

/** Says that this frame drew nothing, so that its speed proves nothing. */
export function discountFrame(): void {
  run = 0;
}

/** Gives the page a turn. With no delay at all, Chromium would run this before the timers that are overdue. */
export const afterTimers = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 1));

function adaptResolution(interval: number): void {
  run = interval > SLOW_MS ? Math.max(run, 0) + 1 : interval < FAST_MS ? Math.min(run, 0) - 1 : 0;
  hurried = run >= HURRY_RUN || (hurried && run > -LEISURE_RUN);
  const step = run >= SLOW_RUN ? 1 : run <= -FAST_RUN ? -1 : 0;
  if (!step) return;
  run = 0;
  if (SCALES[level + step]) level += step;
}

function sharpenResting(): void {
  restTimer = undefined;
  for (const painter of blurred) if (!paintedLast.has(painter)) requestFrame(painter);
}

function runFrame(now: number): void {
  const painters = new Set(waiting);
  waiting.clear();
  // One frame more than is asked for, or a script that changes the scene in every frame would be drawn in every other.
  handle = painters.size ? requestAnimationFrame(runFrame) : 0;
  if (paintedLast.size) adaptResolution(now - lastTime);
  if (!painters.size) level = run = 0;
  lastTime = now;
  for (const painter of painters) {
    const scale = paintedLast.has(painter) ? SCALES[level] : 1;
    blurred[scale < 1 ? 'add' : 'delete'](painter);
    if (painter(scale)) waiting.add(painter);
  }
  paintedLast = painters;
  if (blurred.size) restTimer ??= setTimeout(sharpenResting, REST_MS);
}

/** The page's one loop. It runs only while somebody has asked for a frame. */
export function requestFrame(painter: Painter): void {
  waiting.add(painter);
  handle ||= requestAnimationFrame(runFrame);
}

export function cancelFrame(painter: Painter): void {
  waiting.delete(painter);
  blurred.delete(painter);
}
