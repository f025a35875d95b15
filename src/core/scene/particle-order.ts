import type { Vec3 } from '../geometry/types.js';
import { column, dot, RADIANS } from '../math.js';
import { risingOrder } from './depth-order.js';
import { BLOCK_SIZE, blockTable, CHANCE_WIDTH, slotTable } from './particle-chance.js';
import type { Emitter, ParticlesDraw } from './particles-node.js';

/** What does not change while the clock runs. */
interface Swarm {
  key: string;
  /** Four for each particle: those of its slot plus those of its block. */
  chances: Float32Array;
  /** In the space of the launch. */
  velocities: Float32Array;
}

const swarms = new WeakMap<object, Swarm>();
/** Made once, since a slider on the speed makes a swarm in every frame. */
let sharedSlots: Float32Array | undefined;

/** As particle.glsl has them. */
function swarmOf(owner: object, { count, seed, spread, speed, variation }: Emitter): Swarm {
  const key = [count, seed, spread, speed, variation].join();
  if (swarms.get(owner)?.key === key) return swarms.get(owner)!;
  const [slots, blocks] = [(sharedSlots ??= slotTable()), blockTable(count, seed)];
  const [chances, velocities] = [new Float32Array(count * 4), new Float32Array(count * 3)];
  const deepest = 1 - Math.cos(spread * RADIANS);
  for (let i = 0; i < count; i++) {
    const slot = (i % BLOCK_SIZE) * CHANCE_WIDTH;
    const block = Math.floor(i / BLOCK_SIZE) * CHANCE_WIDTH;
    for (let part = 0; part < 4; part++) chances[i * 4 + part] = slots[slot + part] + blocks[block + part];
    const drop = (chances[i * 4] % 1) * deepest;
    const turn = chances[i * 4 + 1] * 2 * Math.PI;
    const pace = speed * (1 - variation * (chances[i * 4 + 2] % 1));
    const outward = Math.sqrt(drop * (2 - drop)) * pace;
    velocities[i * 3] = Math.cos(turn) * outward;
    velocities[i * 3 + 1] = (1 - drop) * pace;
    velocities[i * 3 + 2] = Math.sin(turn) * outward;
  }
  swarms.set(owner, { key, chances, velocities });
  return swarms.get(owner)!;
}

/** Whether the picture depends on which particle is drawn first. Sprites of one colour cover each other alike. */
export const needsOrder = ({
  emitter,
  blended,
  bodies,
  texture,
  linearColors: [birth, death],
}: ParticlesDraw): boolean =>
  blended && emitter.blend === 'normal' && !!(bodies ?? texture ?? birth.some((at, i) => i < 3 && at !== death[i]));

/** A table of slots that holds all the particles, farthest first, for one block whose chances are zero. */
export function slotsByDepth(
  { emitter, launch, gravity, nodes }: ParticlesDraw,
  time: number,
  back: Vec3,
): Float32Array {
  const { count, lifetime } = emitter;
  const stagger = emitter.stagger ?? lifetime;
  const { chances, velocities } = swarmOf(nodes[0], emitter);
  const [x, y, z] = [0, 1, 2].map((axis) => dot(column(launch, axis), back));
  const fall = dot(gravity, back) / 2;
  const nearness = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const lives = Math.max(time - (chances[i * 4 + 3] % 1) * stagger, 0) / lifetime;
    const age = (lives - Math.floor(lives)) * lifetime;
    nearness[i] = (velocities[i * 3] * x + velocities[i * 3 + 1] * y + velocities[i * 3 + 2] * z + fall * age) * age;
  }
  const order = risingOrder(nearness);
  const slots = new Float32Array(count * CHANCE_WIDTH);
  for (let i = 0; i < count; i++)
    for (let part = 0; part < 4; part++) slots[i * CHANCE_WIDTH + part] = chances[order[i] * 4 + part];
  return slots;
}
