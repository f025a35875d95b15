// One second of a 64 × 64 cloth swinging down from a pinned edge. That is the peer's best case: from two corners, the
// whole weight hangs on a few links and it needs far more passes.
import { ClothTimeline } from '../../src/core/scene/cloth/timeline.js';
import { VerletCloth } from './verlet.js';

const SIZE = 2;
const SEGMENTS = 64;
const GRAVITY = -9.81;
const FRAMES = 60;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** What `fewestIterations()` returns. Run it again when the solver changes. */
const PEER_ITERATIONS = 117;

export function ours() {
  const cloth = new ClothTimeline(
    { width: SIZE, depth: SIZE, segments: SEGMENTS, pins: 'edge' },
    { gravity: [0, GRAVITY, 0], wind: [0, 0, 0], stiffness: 1, bending: 0.1, friction: 0.5 },
    () => ({ matrix: IDENTITY, colliders: [] }),
  );
  return simulate(
    (frame) => cloth.advanceTo(frame / FRAMES, Infinity),
    () => cloth.positions,
  );
}

export function peer(iterations = PEER_ITERATIONS) {
  const cloth = new VerletCloth({ size: SIZE, segments: SEGMENTS, gravity: GRAVITY, damping: 3, iterations });
  return simulate(
    () => cloth.step(),
    () => cloth.particles.flatMap(({ x, y, z }) => [x, y, z]),
  );
}

/** The fewest passes with which the peer stretches no more than we do, by doubling and then bisection. */
export function fewestIterations() {
  const { stretch } = ours();
  let tooFew = 0;
  let enough = 32;
  while (peer(enough).stretch > stretch) [tooFew, enough] = [enough, enough * 2];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (peer(middle).stretch > stretch) tooFew = middle;
    else enough = middle;
  }
  return enough;
}

/** Times the steps alone. `stretch` is that of the worst edge in the worst frame, as a share of its rest length. */
function simulate(step, positions) {
  let milliseconds = 0;
  let stretch = 0;
  for (let frame = 1; frame <= FRAMES; frame++) {
    const start = performance.now();
    step(frame);
    milliseconds += performance.now() - start;
    stretch = Math.max(stretch, worstStretch(positions()));
  }
  return { milliseconds, stretch };
}

function worstStretch(p) {
  const side = SEGMENTS + 1;
  const cell = SIZE / SEGMENTS;
  const length = (a, b) => Math.hypot(p[a * 3] - p[b * 3], p[a * 3 + 1] - p[b * 3 + 1], p[a * 3 + 2] - p[b * 3 + 2]);
  let longest = 0;
  for (let i = 0; i < side * side; i++) {
    const hasRight = i % side < SEGMENTS;
    const hasFront = i < side * SEGMENTS;
    if (hasRight) longest = Math.max(longest, length(i, i + 1));
    if (hasFront) longest = Math.max(longest, length(i, i + side));
    if (hasRight && hasFront) longest = Math.max(longest, length(i + 1, i + side) / Math.SQRT2);
  }
  return longest / cell - 1;
}
